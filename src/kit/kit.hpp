#pragma once

// The playtest kit: sheets of components, the rulebook, and the cover, box and forms that go with
// them. parts.cpp lists the parts, and print_run.hpp takes a print from preflight to the manifest.

#include "game/phrasebook.hpp"
#include "kit/settings.hpp"
#include "layout/composer.hpp"

#include <set>

namespace playproof::kit {

/// What every part of the kit is made from.
struct Kit {
    /// `flags` override `[print]`. Mistakes in them, or a language that the game lacks, are
    /// refused.
    Kit(layout::Composer& faces, const Value::Map& flags, const std::string& language,
        Diagnostics& findings);

    const Game& game;
    layout::Composer& composer;
    Diagnostics& diagnostics;
    const Settings settings;
    /// `--lang`. Without it, cards are in the game's own language, and aids and rulebooks in all.
    std::string only_language;
    /// Preflight has seen every card, so the faults of one in the rulebook are known already.
    bool has_checked_cards = false;
    int jobs = 1; ///< the most threads that convert pictures
    /// The phrases that `say` has had to leave in English.
    mutable std::set<std::string> unworded;

    /// One of the kit's own phrases, in `language()`. One that stays English there gets a note.
    std::string say(std::string_view phrase, Phrasebook::Blanks blanks = {}) const;
    const std::string& language() const;
    std::vector<std::string> languages() const;
    // In that language, or else in `language()`.
    std::string game_name(std::string_view code = {}) const;
    std::string credit(std::string_view code = {}) const;
    std::string about(std::string_view code = {}) const;
    std::string deck_name(const Deck& deck) const;
    /// The version, and any variants and settings: what tells this print from another.
    std::string edition() const;
    /// The game's name and edition.
    std::string title() const;
    /// For pages of text: the paper, or A4 if that is smaller than A5.
    Size paper() const;
};

/// What a print or an export has to say, in both forms.
struct Summary {
    std::string text;
    Value json = Value::Map{};
};

/// "3–6", or empty if the game does not say.
std::string player_range_text(PlayerRange players);
/// "two-sided, flip on the long edge".
std::string how_to_print(sheet::Sides sides, sheet::Flip flip);

} // namespace playproof::kit
