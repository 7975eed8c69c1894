#include "script/library.hpp"
#include "script/values.hpp"

#include <algorithm>
#include <tuple>

namespace playproof::script {
namespace {

/// Numbers, then texts, false and true, the game's own objects, and tables as they were made.
bool key_goes_before(lua_State* lua, int first, int second, int /*context*/) {
    const auto rank = [lua](int key) {
        switch (lua_type(lua, key)) {
        case LUA_TNUMBER: return 0;
        case LUA_TSTRING: return 1;
        case LUA_TBOOLEAN: return 2;
        case LUA_TUSERDATA: return 3;
        case LUA_TTABLE: return 4;
        default:
            fail("a table with functions as keys has no order to go through it in",
                 "keep the functions in a list, or key them by name");
        }
    };
    const auto identity = [lua](int key) {
        const auto* object = static_cast<const Identity*>(lua_touserdata(lua, key));
        return std::tuple(object->kind, object->id);
    };
    const int kind = rank(first);
    if (kind != rank(second)) return kind < rank(second);
    if (kind == 0) return lua_compare(lua, first, second, LUA_OPLT) != 0;
    if (kind == 1) return string_at(lua, first) < string_at(lua, second);
    if (kind == 2) return lua_toboolean(lua, first) < lua_toboolean(lua, second);
    if (kind == 3) return identity(first) < identity(second);
    const Arena& arena = Sandbox::of(lua).arena();
    return arena.serial_of(lua_topointer(lua, first)) < arena.serial_of(lua_topointer(lua, second));
}

struct MergeSort {
    lua_State* lua;
    int list, spare;
    GoesBefore goes_before;
    int context;

    bool out_of_order(int earlier_table, lua_Integer earlier, lua_Integer later) const {
        lua_rawgeti(lua, list, later);
        lua_rawgeti(lua, earlier_table, earlier);
        const int top = lua_gettop(lua);
        const bool swapped = goes_before(lua, top - 1, top, context);
        lua_pop(lua, 2);
        return swapped;
    }

    void sort(lua_Integer begin, lua_Integer end) const {
        if (end - begin < 2) return;
        const lua_Integer middle = begin + (end - begin) / 2;
        sort(begin, middle);
        sort(middle, end);
        if (!out_of_order(list, middle - 1, middle)) return;
        const lua_Integer held = middle - begin;
        for (lua_Integer item = 0; item < held; ++item) {
            lua_rawgeti(lua, list, begin + item);
            lua_rawseti(lua, spare, item + 1);
        }
        for (lua_Integer left = 1, right = middle, to = begin; left <= held; ++to) {
            if (right < end && out_of_order(spare, left, right)) {
                lua_rawgeti(lua, list, right++);
            } else {
                lua_rawgeti(lua, spare, left++);
            }
            lua_rawseti(lua, list, to);
        }
    }
};

} // namespace

void stable_sort(lua_State* lua, int list, GoesBefore goes_before, int context) {
    list = lua_absindex(lua, list);
    const auto size = static_cast<lua_Integer>(lua_rawlen(lua, list));
    if (size < 2) return;
    luaL_checkstack(lua, 8, nullptr);
    lua_createtable(lua, static_cast<int>(size / 2), 0);
    MergeSort{lua, list, lua_gettop(lua), goes_before, context}.sort(1, size + 1);
    lua_pop(lua, 1);
}

void push_sorted_keys(lua_State* lua, int table) {
    table = lua_absindex(lua, table);
    lua_createtable(lua, std::max(4, static_cast<int>(lua_rawlen(lua, table))), 0);
    lua_Integer count = 0;
    for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, -3, ++count);
    }
    stable_sort(lua, -1, key_goes_before, 0);
}

int next_in_order(lua_State* lua) {
    constexpr int table = 1, after = 2, least = 3, key = 4;
    lua_settop(lua, after);
    lua_pushnil(lua);
    for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
        lua_pop(lua, 1);
        if (!lua_isnil(lua, after) && !key_goes_before(lua, after, key, 0)) continue;
        if (lua_isnil(lua, least) || key_goes_before(lua, key, least, 0)) lua_copy(lua, key, least);
    }
    if (lua_isnil(lua, least)) return 1;
    lua_pushvalue(lua, least);
    lua_rawget(lua, table);
    return 2;
}

} // namespace playproof::script
