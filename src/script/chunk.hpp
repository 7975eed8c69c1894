#pragma once

#include "script/sandbox.hpp"

#include <optional>
#include <set>

namespace playproof::script {

/// A compiled script. Compiling apart keeps the compiler's garbage out of the sandbox, all of
/// whose bytes are copied for every game.
struct Chunk {
    std::string code;
    std::optional<Mistake> mistake; ///< of syntax; then the rest is empty
    std::set<int> lines;            ///< that do something
    std::set<std::string, std::less<>> globals_read, globals_set, locals;
};

/// `name` comes back as a mistake's `chunk`.
Chunk compile(std::string_view source, std::string_view name);
/// Pushes it as a function.
void push_chunk(lua_State* lua, const Chunk& chunk);

/// Makes reading a global that has no value a mistake, unless one of the chunks sets it somewhere.
/// They must outlive the state.
void forbid_unknown_globals(lua_State* lua, const std::vector<const Chunk*>& chunks);

} // namespace playproof::script
