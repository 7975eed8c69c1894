#pragma once

#include "rules/engine.hpp"

// How scenarios name cards: by name, by id or by their fields.

namespace playproof::rules {

/// `put` and `find_card`.
int put_cards(lua_State* lua);
int find_card(lua_State* lua);

/// Whether it has each of those values. Texts are compared exactly.
bool has_fields(const Fields& fields, std::string_view id, const Value::Map& wanted);

/// Says so if no card of the game has that value, with the nearest that one has as the hint.
std::optional<Mistake> missing_value(const Catalogue& catalogue, std::string_view field,
                                     const Value& value);
/// Likewise for a text that is no card's name or id.
std::optional<Mistake> missing_card(const Catalogue& catalogue, std::string_view name);

} // namespace playproof::rules
