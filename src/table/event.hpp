#pragma once

#include "table/match_state.hpp"

namespace playproof::table {

/// Something that has just happened. Each kind fills only the members that name it.
struct Event {
    enum class Kind : std::uint8_t {
        round,    ///< number
        rule,     ///< text
        moved,    ///< card, from, to; `seen_by` saw its face
        shown,    ///< card, to `seen_by`
        shuffled, ///< from
        drawn,    ///< card, from: chance fixed its place in a shuffled zone, unseen
        rolled,   ///< number, of `sides`; with `die`, the face of that number from 1
        picked,   ///< option `number` of `options`
        chose,    ///< option `number` of `MatchState::decision()`
        revealed, ///< all have made their simultaneous choices
        tokens,   ///< `number` of `token` put on `holder`, or taken if negative
        note,     ///< text, from `game:log` or `print`
        fault,    ///< the last of `MatchState::faults()`
        finished,
        counter, ///< `counter` went from `before` to `number`, which differ
        team,    ///< team `number` of `Result::teams` is new or changed; see `Team::known_to`
    };

    Kind kind = Kind::note;
    Seats seen_by = Seats::everyone();
    CardId card{};
    ZoneId from{}, to{};
    std::int64_t number = 0;
    std::int64_t sides = 0;
    std::uint32_t token = 0;
    Holder holder;
    const Options* options = nullptr;
    std::string_view text;
    CounterId counter{};
    std::int64_t before = 0;
    const DieSpec* die = nullptr;
};

class Listener {
public:
    virtual ~Listener() = default;
    /// It is called from inside the rules, so it may only read the match.
    virtual void on(const Event& event, const MatchState& match) = 0;
};

/// Who hears of a game, and who decides its chance in place of the seed.
struct Observers {
    Chance* chance = nullptr;
    std::vector<Listener*> listeners;
};

} // namespace playproof::table
