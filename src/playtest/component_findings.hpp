#pragma once

#include "playtest/playtest.hpp"

namespace playproof::playtest {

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

/// Only of stock. A kind of token is used once any is put down.
std::vector<Unused> find_unused(const Game& game, const Playtest& playtest);
/// Those of that component that never held a card or a token.
std::vector<const Space*> unused_spaces(const Game& game, const Deck& board,
                                        const CardFates& spaces);
/// `unused-component`, for dice and spaces too.
void report_unused(const Game& game, const Playtest& playtest, Diagnostics& diagnostics);
/// Adds a `Playtest::doubt` to a finding about what never happened.
void mark_doubt(Diagnostic& finding, const std::string& doubt);

} // namespace playproof::playtest
