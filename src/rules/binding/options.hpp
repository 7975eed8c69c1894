#pragma once

#include "rules/binding/items.hpp"

namespace playproof::rules {

/// Fails for more than `most_options`.
void expect_few_options(std::size_t count);
/// Replaces `options` with the items. Their texts stay in Lua, so the items must stay on the stack.
void read_options(lua_State* lua, const ItemList& items, Options& options);

/// The items of a plain list of texts; empty for any other value.
inline std::span<const Slot> words_at(lua_State* lua, int at) {
    const std::span<const Slot> row = Slot::at(lua, at).row();
    std::size_t count = 0;
    while (count < row.size() && row[count].type() == LUA_TSTRING) ++count;
    for (const Slot& rest : row.subspan(count)) {
        if (rest.type() != LUA_TNIL) return {};
    }
    return row.first(count <= most_options ? count : 0);
}
/// A quicker `read_options` for such a list. False if the table is anything else.
bool read_words(lua_State* lua, int table, Options& options);

/// One of the items by chance, told to the listeners.
std::size_t pick_among(lua_State* lua, ItemList& items, Seats seen_by);

} // namespace playproof::rules
