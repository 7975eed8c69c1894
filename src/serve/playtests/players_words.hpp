#pragma once

#include "serve/call.hpp"
#include "serve/playtests/record.hpp"

// What players type: their names, their remarks on a moment, and their answers at the end.

namespace playproof::serve {

/// Each is trimmed and has no control characters. One that is too long throws Damaged.
std::string player_name(const Stored& typed);
std::string player_text(const Stored& typed);

/// A player's answer to the question at that position of the feedback form.
struct GivenAnswer {
    std::size_t question = 0;
    int rating = 0;
    std::string text; ///< without either, an earlier answer is taken back

    static GivenAnswer of(const Parameters& given);
};

// Each of these refuses what does not suit, and then changes nothing.
void note_flag(PlaytestRecord& record, FlaggedMoment flag);
/// `form` is the feedback form in the game's first language.
void note_answer(PlaytestRecord& record, const Value& form, int seat, const GivenAnswer& given);

/// A rating, a text or nothing.
Value answer_of(const PlaytestRecord& record, int seat, const std::string& question);

} // namespace playproof::serve
