#pragma once

#include "kit/settings.hpp"
#include "layout/composer.hpp"
#include "pdf/document.hpp"

namespace playproof::kit {

/// What every part of the kit is made from.
struct Kit {
    const Game& game;
    const Settings& settings;
    layout::Composer& composer;
    Diagnostics& diagnostics;
    /// `--lang`. Without it, cards are in the game's own language, and aids and rulebooks in all.
    std::string only_language;

    const std::string& language() const;
    std::vector<std::string> languages() const;
    std::string game_name(std::string_view language) const;
    std::string credit(std::string_view language) const;
    std::string about(std::string_view language) const;
    std::string deck_name(const Deck& deck) const;
    /// The version, and any variants and settings: what tells this print from another.
    std::string edition() const;
    /// The game's name and edition.
    std::string title() const;
    /// For pages of text: the paper, or A4 if that is smaller than A5.
    Size paper() const;
};

/// One PDF of the kit.
struct KitPart {
    std::string name;  ///< of its file, less ".pdf"
    std::string title; ///< for people
    std::vector<pdf::Page> pages;
    std::vector<pdf::Bookmark> bookmarks;
    sheet::Sides sides = sheet::Sides::fronts;
    /// How many cards or tiles it holds.
    int pieces = 0;
    /// For the cover: what to print it on, and what to do then.
    std::string advice;
    /// False for what repeats another part, or is printed only once for each printer.
    bool in_combined = true;

    std::string file_name() const { return name + ".pdf"; }
};

/// "two-sided, flip on the long edge".
std::string how_to_print(sheet::Sides sides, sheet::Flip flip);

} // namespace playproof::kit
