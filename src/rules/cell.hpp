#pragma once

#include "rules/engine.hpp"

namespace playproof::rules {

/// Whatever has a row of fields: a card, a die's face or a space.
struct Row {
    const Deck* deck = nullptr;
    const Card* card = nullptr;
    std::string_view label; ///< it lasts as long as the match

    static Row of(const CardFace& face) { return {face.deck, face.card, face.label}; }
};

struct Cell : Row {
    std::string field;

    Value value() const { return field == "id" ? Value(card->id) : card->value(field); }
    /// A value that another row of its kind has in that column; null if none has any.
    const Field* peer() const;
    /// Such as `the cost of Sage is "two" (cards.csv:3, cell C3)`.
    std::string to_text() const;
};

/// Of the value at that index, if it has one.
std::optional<Row> row_at(lua_State* lua, int at);
/// Every design of card, every face of a die, and then every space.
std::vector<Row> all_rows(const Catalogue& catalogue);

} // namespace playproof::rules
