#include "bots/view/lazy_tables.hpp"

#include "base/text.hpp"
#include "rules/api.hpp"
#include "script/values.hpp"

#include <algorithm>
#include <utility>

namespace playproof::bots {
namespace {

using script::binding;
using script::set_function;

constexpr unsigned position_shift = 5, place_shift = 22, decision_shift = 40;

std::uint64_t serial_for(Node node) {
    return (std::uint64_t{node.decision} + 1) << decision_shift |
           std::uint64_t{node.place} << place_shift |
           std::uint64_t{node.position} << position_shift | node.kind;
}

Node node_of(lua_State* lua, int table) {
    const std::uint64_t serial =
        script::Sandbox::of(lua).arena().serial_of(lua_topointer(lua, table));
    const auto bits = [serial](unsigned from, unsigned to) {
        return static_cast<std::uint32_t>(serial >> from) & ((1U << (to - from)) - 1);
    };
    return {bits(decision_shift, 64) - 1, bits(place_shift, decision_shift),
            bits(position_shift, place_shift), static_cast<std::uint8_t>(bits(0, position_shift))};
}

const void* metatable_of(lua_State* lua, int at) {
    if (lua_getmetatable(lua, at) == 0) return nullptr;
    const void* address = lua_topointer(lua, -1);
    lua_pop(lua, 1);
    return address;
}

bool may_be_a_number(char first) { return first >= 0 && first < 'A'; }

} // namespace

std::optional<Node> LazyTables::node_at(lua_State* lua, int at) {
    if (!lua_istable(lua, at)) return std::nullopt;
    const Node node = node_of(lua, at);
    if (node.decision == UINT32_MAX || node.place >= Node::most_places) return std::nullopt;
    return node;
}

void LazyTables::push(lua_State* lua, Node node, std::size_t items, int names) const {
    script::Arena& arena = script::Sandbox::of(lua).arena();
    const std::uint64_t made = arena.exchange_tables_made(serial_for(node) - 1);
    lua_createtable(lua, static_cast<int>(items), names);
    arena.exchange_tables_made(made);
    give(lua, empty_);
}

void LazyTables::push_shared(lua_State* lua, Node node) {
    has_shared_ = true;
    const auto key = static_cast<lua_Integer>(serial_for(node));
    lua_rawgeti(lua, LUA_REGISTRYINDEX, shared_);
    if (lua_rawgeti(lua, -1, key) == LUA_TNIL) {
        lua_pop(lua, 1);
        push(lua, node);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, key);
    }
    lua_replace(lua, -2);
}

void LazyTables::push_list(lua_State* lua, std::size_t room) const {
    lua_createtable(lua, static_cast<int>(room), 0);
    give(lua, list_);
}

void LazyTables::push_list_call(lua_State* lua, std::string_view name) const {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, list_calls_);
    script::push_string(lua, name);
    lua_rawget(lua, -2);
    lua_replace(lua, -2);
}

void LazyTables::set(lua_State* lua, const char* name) const {
    const auto number = may_be_a_number(name[0]) ? parse_whole(name) : std::nullopt;
    if (!number) return lua_setfield(lua, -2, name);
    lua_rawseti(lua, -2, *number);
    give(lua, numbered_);
}

void LazyTables::begin_decision(lua_State* lua, std::uint32_t decision) {
    script::Sandbox::of(lua).arena().exchange_tables_made(
        serial_for({decision, Node::most_places}));
    if (!std::exchange(has_shared_, false)) return;
    lua_newtable(lua);
    lua_rawseti(lua, LUA_REGISTRYINDEX, shared_);
}

void LazyTables::fill_if_empty(lua_State* lua, int at) {
    LazyTables& self = of(lua);
    const void* metatable = metatable_of(lua, at);
    const bool has_child = metatable == self.with_child_.address;
    if (metatable != self.empty_.address && !has_child) return;
    lua_pushvalue(lua, at);
    lua_pushnil(lua);
    lua_setmetatable(lua, -2);
    self.fill(lua, node_of(lua, at), has_child);
    lua_pop(lua, 1);
}

template <bool has_child>
int LazyTables::read(lua_State* lua) {
    const std::string_view name = lua_type(lua, 2) == LUA_TSTRING ? script::string_at(lua, 2) : "0";
    if (!name.empty() && !may_be_a_number(name[0])) {
        LazyTables& self = of(lua);
        const Found found = self.peek(lua, node_of(lua, 1), name);
        if (found == Found::value) return 1;
        // A child that was given and is asked for again has been set to nil by the script.
        if (found == Found::child && has_child) return 0;
        if (found == Found::child) {
            lua_pushvalue(lua, 2);
            lua_pushvalue(lua, 3);
            lua_rawset(lua, 1);
            lua_rawgeti(lua, LUA_REGISTRYINDEX, self.with_child_.reference);
            lua_setmetatable(lua, 1);
            return 1;
        }
    }
    fill_if_empty(lua, 1);
    lua_gettable(lua, 1);
    return 1;
}

int LazyTables::write(lua_State* lua) {
    fill_if_empty(lua, 1);
    lua_settable(lua, 1);
    return 0;
}

int LazyTables::measure(lua_State* lua) {
    const Node node = node_of(lua, 1);
    std::size_t size = of(lua).length(node);
    if (size == SIZE_MAX) {
        fill_if_empty(lua, 1);
        size = lua_rawlen(lua, 1);
    }
    lua_pushinteger(lua, static_cast<lua_Integer>(size));
    return 1;
}

int LazyTables::read_extra(lua_State* lua) {
    if (lua_type(lua, 2) != LUA_TSTRING) return 0;
    of(lua).push_extra(lua, node_of(lua, 1), script::string_at(lua, 2));
    return 1;
}

/// Its upvalue is a function without any, which reads its first two values past their metatables.
int LazyTables::call_on_filled(lua_State* lua) {
    for (int at = std::min(lua_gettop(lua), 2); at > 0; --at) fill_if_empty(lua, at);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/// Its upvalue is the lists' `has`.
int LazyTables::call_has(lua_State* lua) {
    LazyTables& self = of(lua);
    if (lua_gettop(lua) == 3 && lua_type(lua, 2) == LUA_TSTRING &&
        lua_type(lua, 3) == LUA_TSTRING && metatable_of(lua, 1) == self.empty_.address) {
        const std::optional<bool> has =
            self.has_item(node_of(lua, 1), script::string_at(lua, 2), script::string_at(lua, 3));
        if (has) {
            lua_pushboolean(lua, *has ? 1 : 0);
            return 1;
        }
    }
    return call_on_filled(lua);
}

/// Its upvalue is `getmetatable` or `setmetatable`. No script may get hold of those made here.
int LazyTables::use_metatable(lua_State* lua) {
    for (int at = std::min(lua_gettop(lua), 2); at > 0; --at) fill_if_empty(lua, at);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, 1);
    const void* result = lua_topointer(lua, -1);
    if (result == of(lua).list_.address || result == of(lua).extras_.address) lua_pushnil(lua);
    return 1;
}

LazyTables::Metatable LazyTables::keep(lua_State* lua) {
    const void* address = lua_topointer(lua, -1);
    return {luaL_ref(lua, LUA_REGISTRYINDEX), address};
}

void LazyTables::open(lua_State* lua) {
    for (Metatable* metatable : {&empty_, &with_child_}) {
        lua_newtable(lua);
        set_function(lua, "__index",
                     metatable == &empty_ ? binding<read<false>> : binding<read<true>>);
        set_function(lua, "__newindex", binding<write>);
        set_function(lua, "__len", binding<measure>);
        *metatable = keep(lua);
    }
    lua_newtable(lua);
    set_function(lua, "__index", binding<read_extra>);
    extras_ = keep(lua);
    script::push_value(lua, Value::Map{{"1", true}});
    lua_getmetatable(lua, -1);
    numbered_ = keep(lua);
    lua_newtable(lua);
    shared_ = keep(lua).reference;

    luaL_newmetatable(lua, "list");
    lua_pushnil(lua);
    lua_setfield(lua, -2, "__name"); // so that Lua's messages call it a table
    lua_newtable(lua);
    for (const script::Declaration& row : rules::list_topic().rows) {
        if (row.owner != "List" || !row.function || row.name == "shuffle") continue;
        script::push_string(lua, row.name);
        lua_pushcfunction(lua, row.function);
        lua_pushcclosure(lua, row.name == "has" ? binding<call_has> : binding<call_on_filled>, 1);
        lua_rawset(lua, -3);
    }
    lua_pushvalue(lua, -1);
    list_calls_ = keep(lua).reference;
    lua_setfield(lua, -2, "__index");
    list_ = keep(lua);

    lua_pushglobaltable(lua);
    for (const char* name : {"next", "pairs", "rawget", "rawlen", "rawset"}) {
        lua_getfield(lua, -1, name);
        set_function(lua, name, binding<call_on_filled>, 1);
    }
    for (const char* name : {"getmetatable", "setmetatable"}) {
        lua_getfield(lua, -1, name);
        set_function(lua, name, binding<use_metatable>, 1);
    }
    lua_settop(lua, 0);
}

} // namespace playproof::bots
