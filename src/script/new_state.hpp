#pragma once

#include "script/arena.hpp"

#include <lua.hpp>

namespace playproof::script {

/// A Lua state in the arena, which hashes texts alike in every process. Lua would seed its hash
/// from the clock, and that decides where a table keeps its items, and so what `#` gives for a
/// table with gaps. Throws std::bad_alloc.
lua_State* new_state(Arena& arena);

} // namespace playproof::script
