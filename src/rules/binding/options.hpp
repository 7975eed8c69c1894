#pragma once

#include "rules/binding/items.hpp"

namespace playproof::rules {

/// Fails for more than `most_options`.
void expect_few_options(std::size_t count);
/// Replaces `options` with the items. Their texts stay in Lua, so the items must stay on the stack.
void read_options(lua_State* lua, const ItemList& items, Options& options);

/// A quicker `read_options` for a short list of texts. False if the table is anything else.
bool read_words(lua_State* lua, int table, Options& options);

/// One of the items by chance, told to the listeners.
std::size_t pick_among(lua_State* lua, ItemList& items, Seats seen_by);
/// Pushes the items of a short list of texts, and returns how many; 0 for any other table.
std::size_t push_words(lua_State* lua, int table);

} // namespace playproof::rules
