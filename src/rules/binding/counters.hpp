#pragma once

#include "rules/engine.hpp"

// A counter's value is on the table, and also in the Lua table through which its player or
// `game.counters` is read. So reading one calls nothing, and only an assignment comes here.

namespace playproof::rules {

inline constexpr std::int64_t largest_counter = 1'000'000'000'000;

/// Like `make_metatable`, for an object that can have counters. `write` should call
/// `assign_counter`, which needs the upvalues that this gives it.
void make_counting_metatable(lua_State* lua, const char* name, lua_CFunction write);
/// Gives a counter to the object at the top of the stack. Fails if its name is taken there.
void attach_counter(lua_State* lua, CounterId counter);
/// The assignment in a `__newindex`. False if its key names no counter.
bool assign_counter(lua_State* lua);
/// The value at that index, for that counter. Fails if it is not of its kind.
std::int64_t counter_value_at(lua_State* lua, int at, std::string_view name, bool is_flag);
/// Of the shared counters, or of those that each player has.
std::vector<std::string> counter_names(const Catalogue& catalogue, bool owned);

} // namespace playproof::rules
