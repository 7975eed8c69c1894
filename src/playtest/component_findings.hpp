#pragma once

#include "playtest/playtest.hpp"

namespace playproof::playtest {

/// The share of games that advice on a count covers.
constexpr double share_covered = 0.999;

/// How many of a component are in use at once, at the player count that takes the most.
struct Need {
    std::int64_t usual = 0; ///< enough for `share_covered` of the games
    std::int64_t most = 0;
};

/// `component` is a position in `Game::decks`.
Need need_of(const Playtest& playtest, std::size_t component);
/// "the box has 20 damage tokens; 27 cover 99.9% of games".
std::string advise(const Deck& token, const Need& need);

/// What became of one design's copies.
struct DesignUse {
    const Card* card = nullptr;
    int unused = 0;        ///< copies that never left the box
    std::uint8_t fate = 0; ///< the CardFate bits of any copy
};

struct ComponentFates {
    std::vector<DesignUse> designs;

    /// Those that left the box, and that no player ever saw.
    std::vector<const Card*> never_seen() const;
    /// Those that left the box, and that no player ever chose. None, where no card of the
    /// component was ever offered: those are not cards that one plays.
    std::vector<const Card*> never_played() const;
};

/// As `Game::decks`.
std::vector<ComponentFates> fates_by_component(const Game& game, const CardFates& fates);

struct Unused {
    const Deck* deck = nullptr;
    std::vector<DesignUse> designs; ///< each has unused copies
};

/// Aids are exempt, and a kind of token is used once any is put down.
std::vector<Unused> find_unused(const Game& game, const Playtest& playtest);
/// `unused-component`.
void report_unused(const Game& game, const Playtest& playtest, Diagnostics& diagnostics);

} // namespace playproof::playtest
