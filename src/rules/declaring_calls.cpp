#include "rules/arguments.hpp"

#include <fmt/core.h>

#include <array>

// What the top level declares.

namespace playproof::rules {
namespace {

constexpr int zone_settings = 3;
constexpr std::int64_t widest_grid = 100;
constexpr std::size_t most_zones = 10'000;

Engine& top_level_of(lua_State* lua, const char* call) {
    Engine& engine = game_of(lua, call);
    if (engine.in_game) {
        script::fail(fmt::format("game:{} is called during a game", call),
                     "move it to the top of the script, outside every function");
    }
    return engine;
}

int keep_function(lua_State* lua, const char* name) {
    if (!push_setting(lua, zone_settings, name)) return LUA_NOREF;
    if (!lua_isfunction(lua, -1)) fail_argument(lua, -1, name, "a function");
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

Visibility visibility_of(lua_State* lua, bool owned) {
    if (!push_setting(lua, zone_settings, "seen_by")) return Visibility::all;
    if (lua_isfunction(lua, -1)) return Visibility::by_function;
    const std::string_view word = lua_isstring(lua, -1) != 0 ? script::string_at(lua, -1) : "";
    if (word == "all") return Visibility::all;
    if (word == "nobody") return Visibility::nobody;
    if (word == "top") return Visibility::top;
    if (word != "owner" && word != "others") {
        fail_argument(lua, -1, "seen_by",
                      R"("all", "nobody", "owner", "others", "top" or a function)");
    }
    if (!owned) {
        script::fail(fmt::format("seen_by is \"{}\", but a shared zone has no owner", word),
                     "declare it with game:zone_each, to give each player one");
    }
    return word == "owner" ? Visibility::owner : Visibility::others;
}

int grid_side(lua_State* lua, int position, std::initializer_list<const char*> names) {
    const int grid = lua_gettop(lua);
    lua_geti(lua, grid, position);
    for (const char* name : names) push_setting(lua, grid, name);
    const std::int64_t side = whole_at(lua, -1, "each side of a grid", 1);
    if (side > widest_grid) fail_argument(lua, -1, "each side of a grid", "at most 100 squares");
    lua_settop(lua, grid);
    return static_cast<int>(side);
}

ZoneId declare_zone(lua_State* lua, Engine& engine, const char* call, std::optional<Seat> owner) {
    const std::string_view name = text_at(lua, 2, call, "a name");
    has_settings(lua, zone_settings, call,
                 {"seen_by", "when_empty", "when_emptied", "grid", "size", "turning"});
    const std::size_t declared = engine.catalogue.zones.size();
    if (declared >= most_zones || engine.state.table.zones.size() > declared) {
        script::fail("no more zones can be declared",
                     "declare at most 10,000, and all of them before the first game:zone_on");
    }
    const int top = lua_gettop(lua);
    const Visibility seen_by = visibility_of(lua, owner.has_value());
    int columns = 0, rows = 0;
    if (push_setting(lua, zone_settings, "grid")) {
        if (!lua_istable(lua, -1)) fail_argument(lua, -1, "grid", "{ columns, rows }");
        columns = grid_side(lua, 1, {"w", "width", "columns"});
        rows = grid_side(lua, 2, {"h", "height", "rows"});
    }
    const ZoneRules rules{
        .when_empty = keep_function(lua, "when_empty"),
        .when_emptied = keep_function(lua, "when_emptied"),
        .seen_by = seen_by == Visibility::by_function ? keep_function(lua, "seen_by") : LUA_NOREF,
        .size = keep_function(lua, "size"),
        .turning = is_set(lua, zone_settings, "turning")};
    lua_settop(lua, top);
    const ZoneId zone =
        engine.add_zone({owner ? ZoneSpec::Kind::owned : ZoneSpec::Kind::shared, std::string(name),
                         owner, seen_by, columns, rows, script::current_line(lua).second});
    engine.zone_rules.resize(index(zone));
    engine.zone_rules.push_back(rules);
    if (rules.seen_by != LUA_NOREF) engine.watched_zones.push_back(zone);
    engine.objects.declare(lua, zone);
    return zone;
}

int game_zone(lua_State* lua) {
    Engine& engine = top_level_of(lua, "zone");
    lua_settop(lua, zone_settings);
    engine.objects.push(lua, declare_zone(lua, engine, "zone", std::nullopt));
    return 1;
}

int game_zone_each(lua_State* lua) {
    Engine& engine = top_level_of(lua, "zone_each");
    lua_settop(lua, zone_settings);
    engine.objects.push_list(lua, engine.catalogue.players);
    for (int seat = 0; seat < engine.catalogue.players; ++seat) {
        engine.objects.push(lua, declare_zone(lua, engine, "zone_each", id<Seat>(seat)));
        lua_rawseti(lua, -2, seat + 1);
    }
    return 1;
}

int game_running_score(lua_State* lua) {
    Engine& engine = top_level_of(lua, "running_score");
    if (!lua_isfunction(lua, 2)) fail_argument(lua, 2, "running_score", "a function of the player");
    lua_settop(lua, 2);
    engine.running_score = luaL_ref(lua, LUA_REGISTRYINDEX);
    return 0;
}

} // namespace

Methods declaring_methods() {
    static constexpr std::array methods = std::to_array<luaL_Reg>({
        {"zone", script::binding<game_zone>},
        {"zone_each", script::binding<game_zone_each>},
        {"running_score", script::binding<game_running_score>},
    });
    return methods;
}

} // namespace playproof::rules
