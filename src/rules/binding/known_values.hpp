#pragma once

#include "rules/engine.hpp"

// The finding `unknown-value`: the rules look for a value that nothing printed has, and something
// has one much like it. A value counts as known if any variant has it, or a card of count 0. Only a
// plain misspelling of the script's own is a warning; the rest may be meant, and are notes.

namespace playproof::rules {

/// Of the comparisons that the text of the rules shows to be wrong.
inline constexpr std::size_t most_comparisons_told = 10;

/// Whether a card, face or space has that field in any version of the game.
bool is_printed_field(Engine& engine, std::string_view name);
/// For a test of that field for the value at a stack index.
void check_tested_value(lua_State* lua, std::string_view field, int value);
/// For each comparison such as `card.kind == "gold"` in the text of the rules.
void check_compared_values(Engine& engine);

} // namespace playproof::rules
