#pragma once

#include "game/deck.hpp"
#include "game/rulebook.hpp"
#include "game/vocabulary.hpp"

#include <map>

namespace playproof {

/// `[words]`: what to say for each phrase of Playproof's own, or of the rules.
using Phrases = std::map<std::string, std::string, std::less<>>;

/// One `lang/<code>.toml`. Only what people read is translated: rules, and a layout's conditions,
/// always see the source values.
struct Translation {
    std::string language;
    std::optional<std::string> game_name;
    std::optional<std::string> about;
    std::optional<std::string> credit;
    std::optional<Rulebook> rulebook;
    std::map<std::string, std::string> deck_names;
    /// By "deck/card", or by a component's id for all its cards.
    std::map<std::string, Fields> cards;
    /// By field: a source value's translation wherever it appears, as `name` and `value`.
    std::map<std::string, Fields> values;
    Fields strings;
    Phrases words;
    std::vector<Keyword> keywords; ///< those that it translates
    /// `[print]`, in the order of the game's own.
    std::vector<TypedText> questions, score_rows, pitch, hooks;
    Place place;

    /// A card's field in this language, or nothing if it was not translated.
    std::optional<Field> field(const Deck& deck, const Card& card, std::string_view name) const;
};

} // namespace playproof
