#include "script/values.hpp"

#include "base/text.hpp"
#include "script/library.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::script {
namespace {

constexpr int deepest_data = 16;
constexpr std::int64_t most_data = 100'000;

int index_by_number(lua_State* lua) {
    if (lua_type(lua, 2) != LUA_TSTRING) return 0;
    if (lua_stringtonumber(lua, lua_tostring(lua, 2)) == 0) return 0;
    lua_rawget(lua, 1);
    return 1;
}

void push_map(lua_State* lua, const Value::Map& map) {
    lua_createtable(lua, 0, static_cast<int>(map.size()));
    bool numbered = false;
    for (const Value::Entry& entry : map) {
        const auto number = parse_whole(entry.key);
        numbered = numbered || number;
        if (number) {
            lua_pushinteger(lua, *number);
        } else {
            push_string(lua, entry.key);
        }
        push_value(lua, entry.value);
        lua_rawset(lua, -3);
    }
    if (!numbered) return;
    if (luaL_newmetatable(lua, "table of numbered values") != 0) {
        set_function(lua, "__index", index_by_number);
    }
    lua_setmetatable(lua, -2);
}

Value read_data(lua_State* lua, int index, int depth, std::int64_t& budget);

Value read_table(lua_State* lua, int table, int depth, std::int64_t& budget) {
    luaL_checkstack(lua, 8, nullptr);
    push_sorted_keys(lua, table);
    const auto size = static_cast<lua_Integer>(lua_rawlen(lua, -1));
    const bool is_list = static_cast<lua_Integer>(lua_rawlen(lua, table)) == size;
    Value data = is_list ? Value(Value::List{}) : Value(Value::Map{});
    for (lua_Integer position = 1; position <= size; ++position) {
        lua_rawgeti(lua, -1, position);
        lua_pushvalue(lua, -1);
        lua_rawget(lua, table);
        Value item = read_data(lua, lua_gettop(lua), depth + 1, budget);
        if (is_list) {
            data.push(std::move(item));
        } else {
            data.set(read_data(lua, lua_gettop(lua) - 1, depth + 1, budget).to_text(),
                     std::move(item));
        }
        lua_pop(lua, 2);
    }
    lua_pop(lua, 1);
    return data;
}

Value read_data(lua_State* lua, int index, int depth, std::int64_t& budget) {
    if (depth > deepest_data || --budget < 0) {
        fail("this table is too large, or holds itself", "give a plain list or table of values");
    }
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return {};
    case LUA_TBOOLEAN: return lua_toboolean(lua, index) != 0;
    case LUA_TNUMBER:
        if (lua_isinteger(lua, index) != 0) return lua_tointeger(lua, index);
        return lua_tonumber(lua, index);
    case LUA_TSTRING: return string_at(lua, index);
    case LUA_TTABLE: return read_table(lua, index, depth, budget);
    default:
        fail(fmt::format("a {} is not a value that can be used here", luaL_typename(lua, index)),
             "give a text, a number, true or false; a function needs () to be called");
    }
}

} // namespace

void push_value(lua_State* lua, const Value& value) {
    luaL_checkstack(lua, 4, nullptr);
    switch (value.kind()) {
    case Value::Kind::nothing: return lua_pushnil(lua);
    case Value::Kind::flag: return lua_pushboolean(lua, value.flag() ? 1 : 0);
    case Value::Kind::whole: return lua_pushinteger(lua, value.whole());
    case Value::Kind::decimal: return lua_pushnumber(lua, value.number());
    case Value::Kind::text: return push_string(lua, value.text());
    case Value::Kind::map: return push_map(lua, value.map());
    case Value::Kind::list: break;
    }
    lua_createtable(lua, static_cast<int>(value.list().size()), 0);
    lua_Integer position = 0;
    for (const Value& item : value.list()) {
        push_value(lua, item);
        lua_rawseti(lua, -2, ++position);
    }
}

Value to_value(lua_State* lua, int index) {
    std::int64_t budget = most_data;
    return read_data(lua, lua_absindex(lua, index), 0, budget);
}

void set_fallback(lua_State* lua, lua_CFunction read_missing, int upvalues) {
    lua_createtable(lua, 0, 1);
    lua_insert(lua, -1 - upvalues);
    set_function(lua, "__index", read_missing, upvalues);
    lua_setmetatable(lua, -2);
}

std::vector<std::string> text_keys(lua_State* lua, int table) {
    table = lua_absindex(lua, table);
    std::vector<std::string> keys;
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING) keys.emplace_back(string_at(lua, -2));
    }
    std::ranges::sort(keys);
    return keys;
}

} // namespace playproof::script
