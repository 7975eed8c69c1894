#include "script/library.hpp"

#include "base/text.hpp"
#include "script/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace playproof::script {
namespace {

constexpr const char* describer_key = "describer";
constexpr const char* iterator_key = "list iterator";

constexpr std::array library_globals = std::to_array<std::string_view>(
    {"_G",           "_VERSION", "assert",   "error",    "getmetatable", "ipairs", "math",
     "next",         "pairs",    "rawequal", "rawget",   "rawlen",       "rawset", "select",
     "setmetatable", "string",   "table",    "tonumber", "tostring",     "type",   "utf8"});

bool has_metafield(lua_State* lua, int value, const char* name) {
    if (luaL_getmetafield(lua, value, name) == LUA_TNIL) return false;
    lua_pop(lua, 1);
    return true;
}

bool is_host_list(lua_State* lua, int value) {
    return lua_type(lua, value) == LUA_TUSERDATA && has_metafield(lua, value, "__len");
}

/// Leaves at index 1 the plain table to go through: for a card or the like, its fields.
void expect_table(lua_State* lua, const char* function) {
    if (lua_type(lua, 1) == LUA_TUSERDATA && luaL_getmetafield(lua, 1, "__index") == LUA_TTABLE) {
        lua_replace(lua, 1);
    }
    if (lua_istable(lua, 1)) return;
    fail(fmt::format("{} needs a table, but was given {}", function, luaL_typename(lua, 1)),
         "check that the value is set before this line");
}

int ordered_next(lua_State* lua) {
    if (is_host_list(lua, 1)) return next_item(lua);
    expect_table(lua, "next");
    return next_in_order(lua);
}

/// Its upvalues are the table, its keys and the last position.
int next_pair(lua_State* lua) {
    lua_Integer position = lua_tointeger(lua, lua_upvalueindex(3));
    while (lua_rawgeti(lua, lua_upvalueindex(2), ++position) != LUA_TNIL) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
            lua_pushinteger(lua, position);
            lua_replace(lua, lua_upvalueindex(3));
            return 2;
        }
        lua_pop(lua, 2);
    }
    return 1;
}

int ordered_pairs(lua_State* lua) {
    lua_settop(lua, 1);
    if (is_host_list(lua, 1) ? lua_getfield(lua, LUA_REGISTRYINDEX, iterator_key) != LUA_TNIL
                             : luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_insert(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    expect_table(lua, "pairs");
    lua_settop(lua, 1);
    push_sorted_keys(lua, 1);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_pair, 3);
    return 1;
}

bool sorts_before(lua_State* lua, int first, int second, int comparison) {
    if (lua_isnil(lua, comparison)) return lua_compare(lua, first, second, LUA_OPLT) != 0;
    lua_pushvalue(lua, comparison);
    lua_pushvalue(lua, first);
    lua_pushvalue(lua, second);
    lua_call(lua, 2, 1);
    const bool before = lua_toboolean(lua, -1) != 0;
    lua_pop(lua, 1);
    return before;
}

int sort_table(lua_State* lua) {
    if (!is_host_list(lua, 1)) luaL_checktype(lua, 1, LUA_TTABLE);
    if (!lua_isnoneornil(lua, 2)) luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_settop(lua, 2);
    const lua_Integer size = luaL_len(lua, 1);
    lua_newtable(lua);
    for (lua_Integer item = 1; item <= size; ++item) {
        if (lua_geti(lua, 1, item) == LUA_TNIL) {
            fail(fmt::format("item {} of the list to sort is nil", item), "leave no gaps in it");
        }
        lua_rawseti(lua, 3, item);
    }
    stable_sort(lua, 3, sorts_before, 2);
    for (lua_Integer item = 1; item <= size; ++item) {
        lua_rawgeti(lua, 3, item);
        lua_seti(lua, 1, item);
    }
    return 0;
}

int to_string(lua_State* lua) {
    luaL_checkany(lua, 1);
    push_text(lua, 1);
    return 1;
}

/// The game's objects are read as tables are, so that is what they are called.
int type_of(lua_State* lua) {
    luaL_checkany(lua, 1);
    const int type = lua_type(lua, 1);
    lua_pushstring(lua, lua_typename(lua, type == LUA_TUSERDATA ? LUA_TTABLE : type));
    return 1;
}

/// Lets a card, player or zone be joined to a text.
int join_text(lua_State* lua) {
    for (const int side : {1, 2}) {
        if (!lua_isstring(lua, side) && lua_type(lua, side) != LUA_TUSERDATA) {
            fail(fmt::format("a {} value cannot be joined to a text", luaL_typename(lua, side)),
                 "check that it is set, or wrap it in tostring(...)");
        }
        push_text(lua, side);
    }
    lua_concat(lua, 2);
    return 1;
}

/// Calls the library function that the running one replaces, which is its upvalue.
int call_original(lua_State* lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, 1);
    return 1;
}

int format_text(lua_State* lua) {
    const std::string_view format = luaL_checkstring(lua, 1);
    for (std::size_t at = format.find('%'); at < format.size(); at = format.find('%', at + 1)) {
        at = format.find_first_not_of("-+ #.0123456789", at + 1);
        if (at == std::string_view::npos) break;
        if (format[at] == 'p') fail("%p would differ from run to run", "use %s");
    }
    for (int argument = 2; argument <= lua_gettop(lua); ++argument) {
        if (lua_type(lua, argument) < LUA_TTABLE) continue;
        push_text(lua, argument);
        lua_replace(lua, argument);
    }
    return call_original(lua);
}

int set_metatable(lua_State* lua) {
    for (const char* name : {"__gc", "__mode"}) {
        if (!lua_istable(lua, 2)) break;
        lua_pushstring(lua, name);
        if (lua_rawget(lua, 2) != LUA_TNIL) {
            fail(fmt::format("{} is not available to scripts", name),
                 "it would make a game depend on when memory is collected; leave it out");
        }
        lua_pop(lua, 1);
    }
    return call_original(lua);
}

int get_metatable(lua_State* lua) {
    if (lua_istable(lua, 1)) return call_original(lua);
    lua_pushnil(lua);
    return 1;
}

/// In the table at the top of the stack.
void wrap(lua_State* lua, const char* name, lua_CFunction wrapper) {
    lua_getfield(lua, -1, name);
    set_function(lua, name, wrapper, 1);
}

void leave_out(lua_State* lua, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, name);
    }
}

} // namespace

void open_library(lua_State* lua) {
    luaL_requiref(lua, LUA_GNAME, luaopen_base, 1);
    leave_out(lua,
              {"collectgarbage", "dofile", "load", "loadfile", "pcall", "print", "warn", "xpcall"});
    set_function(lua, "next", binding<ordered_next>);
    set_function(lua, "pairs", binding<ordered_pairs>);
    set_function(lua, "tostring", to_string);
    set_function(lua, "type", type_of);
    wrap(lua, "setmetatable", binding<set_metatable>);
    wrap(lua, "getmetatable", get_metatable);

    luaL_requiref(lua, LUA_MATHLIBNAME, luaopen_math, 1);
    leave_out(lua, {"random", "randomseed"});
    luaL_requiref(lua, LUA_TABLIBNAME, luaopen_table, 1);
    set_function(lua, "sort", binding<sort_table>);
    luaL_requiref(lua, LUA_UTF8LIBNAME, luaopen_utf8, 1);
    luaL_requiref(lua, LUA_STRLIBNAME, luaopen_string, 1);
    leave_out(lua, {"dump"});
    wrap(lua, "format", binding<format_text>);
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    set_function(lua, "__concat", binding<join_text>);
    lua_settop(lua, 0);
}

const std::vector<std::string>& library_words() {
    static const std::vector<std::string> words =
        split("abs ceil floor fmod huge max min random sqrt tointeger concat insert move pack "
              "remove sort unpack byte char find format gmatch gsub len lower match rep reverse "
              "sub upper",
              ' ');
    return words;
}

bool is_library_global(std::string_view name) {
    return std::ranges::find(library_globals, name) != library_globals.end();
}

int next_item(lua_State* lua) {
    const lua_Integer position = lua_tointeger(lua, 2) + 1;
    lua_pushinteger(lua, position);
    return lua_geti(lua, 1, position) == LUA_TNIL ? 1 : 2;
}

void set_describer(lua_State* lua, lua_CFunction describer) {
    lua_pushcfunction(lua, describer);
    lua_setfield(lua, LUA_REGISTRYINDEX, describer_key);
}

void set_list_iterator(lua_State* lua, lua_CFunction iterator) {
    lua_pushcfunction(lua, iterator);
    lua_setfield(lua, LUA_REGISTRYINDEX, iterator_key);
}

std::string_view push_text(lua_State* lua, int value) {
    value = lua_absindex(lua, value);
    const int type = lua_type(lua, value);
    if (type == LUA_TUSERDATA) {
        lua_getfield(lua, LUA_REGISTRYINDEX, describer_key);
        lua_pushvalue(lua, value);
        lua_call(lua, 1, 1);
    } else if (type >= LUA_TTABLE && !has_metafield(lua, value, "__tostring")) {
        lua_pushstring(lua, lua_typename(lua, type));
    } else {
        luaL_tolstring(lua, value, nullptr);
    }
    return string_at(lua, -1);
}

} // namespace playproof::script
