#pragma once

#include "base/value.hpp"
#include "script/sandbox.hpp"

namespace playproof::script {

/// A map's keys that are whole numbers become numbers, and can still be asked for as text.
void push_value(lua_State* lua, const Value& value);
/// Fails for a function, or for tables nested too deeply to be data.
Value to_value(lua_State* lua, int index);

inline void push_string(lua_State* lua, std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
}

/// Of a string; it lasts as long as that does.
inline std::string_view string_at(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* bytes = lua_tolstring(lua, index, &size);
    return {bytes, size};
}

/// In the table at the top of the stack, below any upvalues.
inline void set_function(lua_State* lua, const char* name, lua_CFunction function,
                         int upvalues = 0) {
    lua_pushcclosure(lua, function, upvalues);
    lua_setfield(lua, -2, name);
}

/// Likewise: has `read_missing` answer for the keys that the table lacks.
void set_fallback(lua_State* lua, lua_CFunction read_missing, int upvalues = 0);

/// The keys of a table that are texts, sorted.
std::vector<std::string> text_keys(lua_State* lua, int table);

} // namespace playproof::script
