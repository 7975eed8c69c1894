#pragma once

#include "base/modules.hpp"
#include "base/toml.hpp"
#include "game/deck.hpp"
#include "game/translation.hpp"
#include "game/variant.hpp"

namespace playproof {

/// Past any of these a game counts as endless.
struct Limits {
    std::int64_t rounds = 1'000;
    std::int64_t decisions = 20'000;
    std::int64_t instructions = 50'000'000;
};

/// A known finding that the designer lives with.
struct Acceptance {
    std::string code;
    std::string reason;
    /// Narrows it: each of "rule", "players", "deck", "card" and "field" must match the finding's.
    Value::Map only;
    Place place;
};

struct FileRef {
    fs::path path;
    Place place;
};

/// A counter as the rules declare it, for the tracks that print it.
struct CounterRange {
    std::string name;
    std::optional<std::int64_t> min, max; ///< the widest at any player count
    std::optional<std::int64_t> start;    ///< nothing for a flag
    Place place;
};

/// Everything known about a game, with the place of each thing. Never changed once loaded.
struct Game {
    std::string name;
    std::string version;
    std::string credit; ///< who made it, printed in the kit
    std::string about;
    std::string id;            ///< its folder's name, or a bare table's: names the output folder
    fs::path folder;           ///< holds the game file; "." for the current one
    Place place;               ///< of `[game]`
    PlayerRange players{0, 0}; ///< 0 if not stated, which only a game without rules may leave

    std::vector<Deck> decks; ///< components of every kind: decks, aids, tokens, boards, then dice
    std::optional<Expectation> expect;
    std::vector<Option> options;
    std::vector<Variant> variants;

    SourcePtr rules;     ///< null for a game that only prints
    SourcePtr scenarios; ///< `scenarios.lua` beside the rules, or null
    Modules modules;     ///< that the rules and the scenarios require
    std::optional<Rulebook> rulebook;
    Limits limits;
    std::vector<Acceptance> accepted;

    std::vector<std::string> languages{"en"}; ///< the first is the one it is written in
    std::vector<Translation> translations;    ///< for each of the others
    Fields strings;                           ///< `[strings]`: words for layouts, by name
    Phrases words;                            ///< `[words]`, for the first language
    Vocabulary vocabulary;

    std::map<std::string, FileRef> icons; ///< the `icons` folder and `[icons]`, by name
    std::vector<fs::path> fonts;          ///< the `fonts` folder
    Node print;                           ///< `[print]`, which the print side reads

    /// Filled in by `app`, and only if a layout draws a track: loading runs no script.
    std::optional<std::vector<CounterRange>> counters;

    /// Every file that loading read or looked for.
    std::vector<fs::path> files;
    Selection selection;
    /// The game as written, before any selection and with its cards of count 0; null if no
    /// different.
    std::shared_ptr<const Game> written;

    const Deck* deck(std::string_view deck_id) const;
    /// A rule's heading in the rulebook, or else its id.
    std::string rule_title(std::string_view rule_id) const;
    const Option* option(std::string_view option_name) const;
    /// Null for the source language.
    const Translation* translation(std::string_view language) const;
    /// Every option as a map, for that many players or in general.
    Value option_values(std::optional<int> player_count) const;
    /// The cards that count towards `expect`.
    int total() const;
};

} // namespace playproof
