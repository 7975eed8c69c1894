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

/// The keys of a table that are texts, sorted.
std::vector<std::string> text_keys(lua_State* lua, int table);

} // namespace playproof::script
