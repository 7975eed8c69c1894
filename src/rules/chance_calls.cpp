#include "rules/arguments.hpp"
#include "rules/options.hpp"

#include <array>

namespace playproof::rules {
namespace {

Seats witnesses_at(lua_State* lua, int settings, const char* call) {
    if (lua_gettop(lua) < settings || !has_settings(lua, settings, call, {"seen_by"}) ||
        !push_setting(lua, settings, "seen_by")) {
        return Seats::everyone();
    }
    return viewers_at(lua, -1, "seen_by");
}

/// From 1.
std::int64_t roll(Engine& engine, std::int64_t sides, Seats seen_by) {
    const std::int64_t number = 1 + engine.draw({.kind = Draw::Kind::roll,
                                                 .outcomes = static_cast<std::uint32_t>(sides),
                                                 .seen_by = seen_by});
    if (engine.is_heard()) {
        engine.tell(
            {.kind = Event::Kind::rolled, .seen_by = seen_by, .number = number, .sides = sides});
    }
    return number;
}

int game_roll(lua_State* lua) {
    Engine& engine = game_of(lua, "roll");
    const std::int64_t sides = whole_at(lua, 2, "roll", 1);
    lua_pushinteger(lua, roll(engine, sides, witnesses_at(lua, 3, "roll")));
    return 1;
}

int game_pick(lua_State* lua) {
    game_of(lua, "pick");
    const Seats seen_by = witnesses_at(lua, 3, "pick");
    Items items(lua, 2, "pick");
    if (items.size() == 0) {
        script::fail("one must be picked at random, but there is nothing to pick from",
                     "say what happens then", Code::ran_out);
    }
    items.push(pick_among(lua, items, seen_by));
    return 1;
}

/// Nobody sees these, since a script may use them to hide things.
int math_random(lua_State* lua) {
    constexpr std::int64_t fractions = 1 << 30, far = 1'000'000'000;
    Engine& engine = Engine::of(lua);
    const int given = lua_gettop(lua);
    if (given == 0) {
        lua_pushnumber(lua, static_cast<double>(roll(engine, fractions, {}) - 1) / fractions);
        return 1;
    }
    const std::int64_t low = given == 1 ? 1 : whole_at(lua, 1, "math.random", -far);
    const std::int64_t high = whole_at(lua, given, "math.random", low);
    lua_pushinteger(lua, low - 1 + roll(engine, high - low + 1, {}));
    return 1;
}

int ignore_seed(lua_State* /*lua*/) { return 0; }

} // namespace

void open_chance_functions(lua_State* lua) {
    lua_getglobal(lua, "math");
    lua_pushcfunction(lua, script::binding<math_random>);
    lua_setfield(lua, -2, "random");
    lua_pushcfunction(lua, ignore_seed);
    lua_setfield(lua, -2, "randomseed");
    lua_pop(lua, 1);
}

Methods chance_methods() {
    static constexpr std::array methods = std::to_array<luaL_Reg>({
        {"roll", script::binding<game_roll>},
        {"pick", script::binding<game_pick>},
    });
    return methods;
}

} // namespace playproof::rules
