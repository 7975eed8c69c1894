#pragma once

#include "table/decision.hpp"

namespace playproof::table {

struct DieSpec;

/// One chance event, whose outcomes are equally likely. A shuffle is none: each card is drawn
/// only when the rules come to it.
struct Draw {
    enum class Kind : std::uint8_t { card, roll, pick };

    Kind kind = Kind::roll;
    std::uint32_t outcomes = 0;       ///< at least 2
    std::span<const CardId> cards;    ///< of `card`: one for each outcome
    const Options* options = nullptr; ///< of `pick`, also for an unsettled tie
    Seats seen_by;                    ///< of `roll` and `pick`
    const DieSpec* die = nullptr;     ///< of a `roll` of one of the game's dice
};

/// Decides chance in place of the game's seed.
class Chance {
public:
    virtual ~Chance() = default;
    /// Below `draw.outcomes`. It is called from inside the rules, so it may only read the match.
    virtual std::uint32_t draw(const Draw& draw) = 0;
};

/// All that was decided in a game. Feeding it back plays the same game.
struct Tape {
    std::vector<std::uint32_t> choices;
    std::vector<std::uint32_t> draws;
};

} // namespace playproof::table
