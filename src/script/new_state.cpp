#include "script/new_state.hpp"

#include "base/owned.hpp"
#include "script/stack.hpp"

#include <array>
#include <cstddef>
#include <cstring>
#include <new>
#include <span>
#include <stdexcept>

namespace playproof::script {
namespace {

static_assert(LUA_VERSION_NUM == 504, "StateHead knows the layout of Lua 5.4");

/// How Lua's `global_State` begins. Its API cannot set the seed before version 5.5.
struct StateHead {
    struct Slot {
        lua_Integer value;
        unsigned char type;
    };

    lua_Alloc allocate;
    void* user_data;
    std::array<std::size_t, 4> collector;
    void* texts;
    int text_count, text_room;
    Slot registry, nil;
    unsigned seed;
};

/// Lua's first block is the state itself. By the second it has chosen a seed, and hashed nothing.
struct Birth {
    Arena& arena;
    std::span<char> state;
    bool is_seeded = false;

    static void* allocate(void* birth, void* block, std::size_t old_size, std::size_t new_size) {
        Birth& self = *static_cast<Birth*>(birth);
        if (!self.is_seeded) self.set_seed();
        void* made = Arena::allocate(&self.arena, block, old_size, new_size);
        if (made && self.state.empty()) self.state = {static_cast<char*>(made), new_size};
        return made;
    }

    void set_seed() {
        for (std::size_t at = 0; at + sizeof(StateHead) <= state.size(); at += sizeof(void*)) {
            StateHead head{};
            std::memcpy(&head, &state[at], sizeof head);
            if (head.allocate != allocate || head.user_data != this) continue;
            std::memset(&state[at + offsetof(StateHead, seed)], 0, sizeof head.seed);
            is_seeded = true;
        }
    }
};

/// Whether `Slot` reads a stack as the API does.
bool slots_agree() {
    const Owned<lua_State, lua_close> state(luaL_newstate());
    lua_State* const lua = state.get();
    if (!lua) throw std::bad_alloc();
    lua_createtable(lua, 1, 0);
    lua_pushinteger(lua, LUA_MAXINTEGER);
    lua_rawseti(lua, 1, 1);
    const void* const bare = lua_newuserdatauv(lua, 1, 0);
    const void* const with_value = lua_newuserdatauv(lua, 1, 1);
    const Slot& list = Slot::at(lua, 1);
    return Slot::count(lua) == 3 && Slot::at(lua, 2).userdata() == bare &&
           Slot::at(lua, -1).userdata() == with_value && list.address() == lua_topointer(lua, 1) &&
           list.row().size() == 1 && list.row()[0].integer() == LUA_MAXINTEGER;
}

} // namespace

lua_State* new_state(Arena& arena) {
    Birth birth{arena, {}};
    lua_State* lua = lua_newstate(Birth::allocate, &birth);
    if (!lua) throw std::bad_alloc();
    lua_setallocf(lua, Arena::allocate, &arena);
    static const bool has_known_slots = slots_agree();
    if (!birth.is_seeded || !has_known_slots)
        throw std::logic_error("this Lua is laid out unlike Lua 5.4");
    return lua;
}

} // namespace playproof::script
