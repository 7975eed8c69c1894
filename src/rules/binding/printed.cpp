#include "rules/binding/printed.hpp"

#include "base/text.hpp"
#include "script/values.hpp"

#include <fmt/core.h>

namespace playproof::rules {
namespace {

/// Its upvalue says whose fields they are, such as `face of "battle"`.
int read_missing_printed(lua_State* lua) {
    if (lua_type(lua, 2) != LUA_TSTRING || is_printed_somewhere(lua, 1, 2)) return 0;
    const std::string_view name = script::string_at(lua, 2);
    script::fail(fmt::format("no {} has a field named \"{}\"",
                             script::string_at(lua, lua_upvalueindex(1)), name),
                 suggest(name, printed_names(lua, 1)));
}

int refuse_printed_write(lua_State* lua) {
    script::fail(fmt::format("\"{}\" cannot be set: a {} is as it was printed",
                             script::push_text(lua, 2),
                             script::string_at(lua, lua_upvalueindex(1))),
                 "put tokens on a space; keep anything else in a table of your own");
}

/// To the table at the top of the stack.
void add_field_names(lua_State* lua, const Fields& fields) {
    for (const Field& field : fields) {
        lua_pushboolean(lua, 1);
        lua_setfield(lua, -2, field.name.c_str());
    }
}

} // namespace

void push_printed_metatable(lua_State* lua, const Game& game, const Deck& component) {
    const bool is_die = component.kind == ComponentKind::die;
    lua_createtable(lua, 0, 3);
    lua_newtable(lua);
    // A variant may leave out all that have some field, which is then still no misspelling.
    for (const Deck* deck :
         {&component, game.written ? game.written->deck(component.id) : nullptr}) {
        if (!deck) continue;
        for (const Space& space : deck->spaces) add_field_names(lua, space.fields);
        if (!is_die) continue;
        for (const Card& face : deck->cards) add_field_names(lua, face.fields);
    }
    lua_setfield(lua, -2, "names");
    for (const auto& [event, function] : {std::pair("__index", binding<read_missing_printed>),
                                          std::pair("__newindex", binding<refuse_printed_write>)}) {
        lua_pushfstring(lua, "%s of \"%s\"", is_die ? "face" : "space", component.id.c_str());
        script::set_function(lua, event, function, 1);
    }
}

void push_printed(lua_State* lua, const Fields& fields, int metatable) {
    lua_createtable(lua, 0, static_cast<int>(fields.size()));
    for (const Field& field : fields) {
        script::push_value(lua, field.value);
        lua_setfield(lua, -2, field.name.c_str());
    }
    lua_pushvalue(lua, metatable);
    lua_setmetatable(lua, -2);
}

bool is_printed_somewhere(lua_State* lua, int fields, int name) {
    if (luaL_getmetafield(lua, fields, "names") != LUA_TTABLE) return false;
    lua_pushvalue(lua, name);
    const bool is_printed = lua_rawget(lua, -2) != LUA_TNIL;
    lua_pop(lua, 2);
    return is_printed;
}

std::vector<std::string> printed_names(lua_State* lua, int fields) {
    if (luaL_getmetafield(lua, fields, "names") != LUA_TTABLE) return {};
    return script::text_keys(lua, -1);
}

} // namespace playproof::rules
