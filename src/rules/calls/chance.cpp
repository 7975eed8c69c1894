#include "rules/binding/arguments.hpp"
#include "rules/binding/options.hpp"

namespace playproof::rules {
namespace {

constexpr Declaration chance_options[] = {
    {"ChanceOptions.seen_by?: Viewers", "Who learns the result: `\"all\"` (the default), "
                                        "`\"nobody\"`, a player or a list of players."},
};

Seats onlookers_at(lua_State* lua, int settings, const char* call) {
    if (Slot::count(lua) < settings || !has_settings(lua, settings, call, chance_options) ||
        !push_setting(lua, settings, "seen_by")) {
        return Seats::everyone();
    }
    return viewers_at(lua, -1, "seen_by");
}

int game_roll(lua_State* lua) {
    Engine& engine = game_of(lua, "roll");
    const std::int64_t sides = whole_at(lua, 2, "roll", 1);
    lua_pushinteger(lua, engine.roll(sides, onlookers_at(lua, 3, "roll")));
    return 1;
}

int game_pick(lua_State* lua) {
    game_of(lua, "pick");
    const Seats seen_by = onlookers_at(lua, 3, "pick");
    ItemList items(lua, 2, "pick");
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
        lua_pushnumber(lua, static_cast<double>(engine.roll(fractions, {}) - 1) / fractions);
        return 1;
    }
    const std::int64_t low = given == 1 ? 1 : whole_at(lua, 1, "math.random", -far);
    const std::int64_t high = whole_at(lua, given, "math.random", low);
    lua_pushinteger(lua, low - 1 + engine.roll(high - low + 1, {}));
    return 1;
}

int ignore_seed(lua_State* /*lua*/) { return 0; }

constexpr Declaration chance_rows[] = {
    {"Game:roll(sides: integer, how?: ChanceOptions): integer", binding<game_roll>,
     "A number from 1 to `sides`."},
    {"Game:pick(list: List|any[], how?: ChanceOptions): any", binding<game_pick>,
     "One item at random. A card is neither moved nor turned face up."},
};

} // namespace

void open_chance_functions(lua_State* lua) {
    lua_getglobal(lua, "math");
    script::set_function(lua, "random", binding<math_random>);
    script::set_function(lua, "randomseed", ignore_seed);
    lua_pop(lua, 1);
}

Topic chance_topic() { return {"chance", chance_rows, {chance_options}}; }

} // namespace playproof::rules
