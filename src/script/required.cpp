#include "script/required.hpp"

#include "script/values.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::script {

Required::Required(const Modules& modules) {
    for (const Module& module : modules) {
        files_.push_back(module.file);
        chunks_.push_back(compile(module.source->text(), module.file));
    }
}

const Mistake* Required::mistake() const {
    for (const Chunk& chunk : chunks_) {
        if (chunk.mistake) return &*chunk.mistake;
    }
    return nullptr;
}

void Required::open(lua_State* lua, std::initializer_list<const Chunk*> scripts) const {
    lua_pushlightuserdata(lua, const_cast<Required*>(this));
    lua_newtable(lua);
    lua_pushcclosure(lua, binding<require>, 2);
    lua_setglobal(lua, "require");
    std::vector<const Chunk*> all(scripts);
    for (const Chunk& chunk : chunks_) all.push_back(&chunk);
    forbid_unknown_globals(lua, all);
}

const Chunk& Required::chunk_named(std::string_view name) const {
    const auto found = std::ranges::find(files_, module_file(name));
    if (found == files_.end()) {
        fail(fmt::format("the module \"{:.80}\" is not named in so many words, so it was not read",
                         name),
             "modules are read before the script runs: write each name out, as in require "
             "\"effects\"");
    }
    return chunks_[static_cast<std::size_t>(found - files_.begin())];
}

/// Its second upvalue holds what each module returned, or false while it runs.
int Required::require(lua_State* lua) {
    if (lua_type(lua, 1) != LUA_TSTRING) {
        fail("require needs the name of a module",
             "write require \"effects\" for effects.lua; for a claim, write game:require(...)");
    }
    const auto* self = static_cast<const Required*>(lua_touserdata(lua, lua_upvalueindex(1)));
    const Chunk& chunk = self->chunk_named(string_at(lua, 1));
    const lua_Integer slot = &chunk - self->chunks_.data() + 1;
    if (lua_rawgeti(lua, lua_upvalueindex(2), slot) != LUA_TNIL) {
        if (lua_toboolean(lua, -1) != 0) return 1;
        fail(fmt::format("the module \"{}\" is required again while it is starting",
                         string_at(lua, 1)),
             "move what the files share into a module of its own");
    }
    lua_pushboolean(lua, 0);
    lua_rawseti(lua, lua_upvalueindex(2), slot);
    push_chunk(lua, chunk);
    lua_call(lua, 0, 1);
    if (lua_toboolean(lua, -1) == 0) lua_pushboolean(lua, 1);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, lua_upvalueindex(2), slot);
    return 1;
}

} // namespace playproof::script
