#pragma once

#include "game/game.hpp"

#include <initializer_list>
#include <span>

namespace playproof {

/// What Playproof says to players, in one language. A phrase is its English self, with blanks such
/// as `{who}`. The game's `[words]` for that language come first, then those of `wording/`, and a
/// phrase that neither has stays as it is.
class Phrasebook {
public:
    using Blanks = std::initializer_list<std::pair<std::string_view, std::string_view>>;

    /// An empty language is the game's first. The game must outlive it.
    Phrasebook(const Game& game, std::string_view language);

    const std::string& language() const { return language_; }
    /// Null if nothing words that phrase.
    const std::string* find(std::string_view phrase) const;
    std::string say(std::string_view phrase, Blanks blanks = {}) const;
    /// "Ana, Ben and Cleo".
    std::string list(const std::vector<std::string>& items) const;
    /// Only the game's own.
    const Phrases& own() const { return own_; }
    /// Every phrase that is worded, for a page to say them itself.
    Phrases all() const;

private:
    std::string language_;
    const Phrases& own_;
    const Phrases& shipped_;
};

/// The names between braces, in order.
std::vector<std::string> blanks_in(std::string_view phrase);
/// What is filled in is not read again, so a name may hold braces.
std::string fill_blanks(std::string_view phrase,
                        std::span<const std::pair<std::string_view, std::string_view>> blanks);

} // namespace playproof
