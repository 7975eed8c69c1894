#include "script/stack.hpp"

#include "base/owned.hpp"
#include "support/support.hpp"

using namespace playproof;
using script::Slot;

namespace {

/// With what the script returns on its stack.
Owned<lua_State, lua_close> state_after(const char* source) {
    Owned<lua_State, lua_close> state(luaL_newstate());
    REQUIRE(luaL_dostring(state.get(), source) == LUA_OK);
    return state;
}

/// The whole numbers of a table's row, with "-" for nil.
std::string row_of(const char* source) {
    const auto state = state_after(source);
    std::string text;
    for (const Slot& item : Slot::at(state.get(), 1).row()) {
        text += item.type() == LUA_TNIL ? "-" : std::to_string(item.integer());
    }
    return text;
}

} // namespace

TEST_CASE("a slot says of every kind of value what Lua's API says") {
    const auto state = state_after("return nil, true, false, -7, 2.0, 'word', {}, function() end");
    lua_State* lua = state.get();
    for (const int user_values : {0, 1, 3}) lua_newuserdatauv(lua, 8, user_values);
    const int top = lua_gettop(lua);
    REQUIRE(Slot::count(lua) == top);
    for (int at = -top; at <= top; ++at) {
        if (at == 0) continue;
        CAPTURE(at);
        const Slot& slot = Slot::at(lua, at);
        CHECK(slot.type() == lua_type(lua, at));
        CHECK(slot.is_integer() == (lua_isinteger(lua, at) != 0));
        CHECK(slot.userdata() == lua_touserdata(lua, at));
        if (slot.is_integer()) CHECK(slot.integer() == lua_tointeger(lua, at));
        if (!slot.userdata()) CHECK(slot.address() == lua_topointer(lua, at));
        slot.push(lua);
        CHECK(lua_rawequal(lua, -1, at < 0 ? at - 1 : at) == 1);
        lua_pop(lua, 1);
    }
    CHECK(Slot::at(lua, top + 1).type() == LUA_TNIL);
}

TEST_CASE("a table's row is all of its entries, or none") {
    CHECK(row_of("return { 1, 2, 3 }") == "123");
    CHECK(row_of("return { 1, nil, 3 }") == "1-3");
    CHECK(row_of("return { 1, 2, named = 3 }").empty());
    CHECK(row_of("return 12").empty());
    // Taking a table's length makes Lua note that in place of the row's size.
    CHECK(row_of("local t = {} for n = 1, 8 do t[n] = n end t[6], t[7], t[8] = nil "
                 "local _ = #t return t") == "12345---");
    CHECK(row_of("local t = {} for n = 1, 5 do t[#t + 1] = n end t[8] = 8 return t") == "12345--8");
}
