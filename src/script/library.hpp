#pragma once

#include "script/sandbox.hpp"

namespace playproof::script {

/// Lua's own library, less all that reaches outside, hides a fault or varies between runs.
void open_library(lua_State* lua);
/// Every name in it, for spelling hints.
const std::vector<std::string>& library_words();
bool is_library_global(std::string_view name);

/// Every userdata starts with these, which order it among a table's keys.
struct Identity {
    std::uint32_t kind = 0;
    std::uint32_t id = 0;
};

/// Sets how a userdata is written: a function from it to a text.
void set_describer(lua_State* lua, lua_CFunction describer);
/// Sets what `pairs` calls for a userdata that has a length.
void set_list_iterator(lua_State* lua, lua_CFunction iterator);
/// Pushes what `tostring` gives, which never holds an address.
std::string_view push_text(lua_State* lua, int value);

/// Pushes a list of the table's keys, in the order that `pairs` takes them.
void push_sorted_keys(lua_State* lua, int table);

/// The step of `ipairs`.
int next_item(lua_State* lua);
/// `next` for a plain table, in that order too.
int next_in_order(lua_State* lua);

/// Whether the value at one stack index goes before that at another.
using GoesBefore = bool (*)(lua_State* lua, int first, int second, int context);
/// Sorts the plain list at `list` in place. Equal items keep their order.
void stable_sort(lua_State* lua, int list, GoesBefore goes_before, int context);

} // namespace playproof::script
