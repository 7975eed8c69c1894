#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace playproof {

/// What a word in a heading may mean.
enum class Words : std::uint8_t {
    copies,      ///< can only mean how many cards
    count,       ///< how many of something
    amount,      ///< how much of something, or another meaning in some language
    maybe_count, ///< too short or vague to rely on
    filler,      ///< may stand beside a count's name without changing it
    statistic,   ///< a number of the game, never of copies
    title,
    text,
    other_heading,
    total,
    summary, ///< a figure worked out from the cards
    players,
    not_a_deck, ///< a worksheet's name
    miscount,   ///< a key of a card that was probably meant to be "count"
    // The parts of a card that the `auto` layout fills, each with its likeliest word first.
    shown_title,
    shown_cost,
    shown_type,
    shown_text,
    shown_flavour,
    shown_icon,
    shown_value,
};

/// In lower case, from the common European languages and a few others.
const std::map<Words, std::vector<std::string>>& heading_words();

} // namespace playproof
