#include "rules/calls/zones.hpp"

#include "rules/binding/arguments.hpp"

#include <fmt/core.h>

namespace playproof::rules {
namespace {

constexpr std::int64_t widest_grid = 100;
constexpr std::size_t most_zones = 10'000;

constexpr Declaration zone_options[] = {
    {"ZoneOptions.seen_by?: \"all\"|\"nobody\"|\"owner\"|\"others\"|\"top\"|SeenBy",
     "`\"all\"` (the default), `\"nobody\"`, `\"owner\"`, `\"others\"`, `\"top\"` (all see the top "
     "card), or `function(viewer, owner)`, which is asked again before each decision."},
    {"ZoneOptions.when_empty?: fun(zone: Zone, owner: Player?)",
     "`function(zone, owner)`, called just before a draw would fail."},
    {"ZoneOptions.when_emptied?: fun(zone: Zone, owner: Player?)",
     "`function(zone, owner)`, called as the last card leaves."},
    {"ZoneOptions.grid?: [integer, integer]",
     "`{ columns, rows }` makes it a grid, in which a card covers its `width` by `height`."},
    {"ZoneOptions.size?: fun(card: Card): integer, integer",
     "`function(card)`, which returns a width and a height in place of those fields."},
    {"ZoneOptions.turning?: boolean", "Cards may lie in the grid turned by a quarter."},
    {"ZoneOptions.lies?: Lies",
     "[Where the page draws it](playing.md#where-zones-lie): `\"top\"`, `\"left\"`, `\"centre\"`, "
     "`\"right\"`, `\"bottom\"`, or `\"aside\"` as a small stack."},
};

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
    has_settings(lua, zone_settings, call, zone_options);
    expect_room_for_zones(engine, 1);
    const int top = lua_gettop(lua);
    const Visibility seen_by = visibility_of(lua, owner.has_value());
    int columns = 0, rows = 0;
    if (push_setting(lua, zone_settings, "grid")) {
        if (!lua_istable(lua, -1)) fail_argument(lua, -1, "grid", "{ columns, rows }");
        columns = grid_side(lua, 1, {"w", "width", "columns"});
        rows = grid_side(lua, 2, {"h", "height", "rows"});
    }
    const Lies lies = lies_of(lua);
    const ZoneRules rules = keep_zone_rules(lua, seen_by);
    lua_settop(lua, top);
    const ZoneId zone = engine.declare_zone(
        {owner ? ZoneSpec::Kind::owned : ZoneSpec::Kind::shared, std::string(name), owner, seen_by,
         columns, rows, script::current_line(lua).second, 0, 0, engine.here(lua), lies},
        rules);
    engine.objects().declare(lua, zone);
    return zone;
}

int game_zone(lua_State* lua) {
    Engine& engine = top_level_of(lua, "zone");
    lua_settop(lua, zone_settings);
    engine.objects().push(lua, declare_zone(lua, engine, "zone", std::nullopt));
    return 1;
}

int game_zone_each(lua_State* lua) {
    Engine& engine = top_level_of(lua, "zone_each");
    lua_settop(lua, zone_settings);
    engine.objects().push_list(lua, engine.players());
    for (int seat = 0; seat < engine.players(); ++seat) {
        engine.objects().push(lua, declare_zone(lua, engine, "zone_each", id<Seat>(seat)));
        lua_rawseti(lua, -2, seat + 1);
    }
    return 1;
}

constexpr Declaration zone_rows[] = {
    {"@class Zone: List", "A place for cards. `zone[1]` is the bottom one."},
    {"@alias SeenBy fun(viewer: Player, owner: Player?): boolean"},
    {R"(@alias Lies "top"|"left"|"centre"|"center"|"right"|"bottom"|"aside")"},
    {"Game:zone(name: string, options?: ZoneOptions): Zone", binding<game_zone>,
     "Declares a shared zone, and returns it. Only at the top level."},
    {"Game:zone_each(name: string, options?: ZoneOptions): Zone[]", binding<game_zone_each>,
     "Declares a zone for each player, as `p.NAME`, and returns them by seat. Only at the top "
     "level."},
    {"Game.zones: table<string, Zone>", "The shared zones, by name."},
    {"Zone.name: string", "The name that it was declared with."},
    {"Zone.owner: Player?", "Its player; nil for a shared zone."},
};

} // namespace

Visibility visibility_of(lua_State* lua, bool owned) {
    if (!push_setting(lua, zone_settings, "seen_by")) return Visibility::all;
    if (lua_isfunction(lua, -1)) return Visibility::by_function;
    const std::string_view word = word_at(lua, -1);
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

Lies lies_of(lua_State* lua) {
    if (!push_setting(lua, zone_settings, "lies")) return Lies::anywhere;
    const std::string_view word = word_at(lua, -1);
    if (word == "top") return Lies::top;
    if (word == "left") return Lies::left;
    if (word == "centre" || word == "center") return Lies::centre;
    if (word == "right") return Lies::right;
    if (word == "bottom") return Lies::bottom;
    if (word == "aside") return Lies::aside;
    fail_argument(lua, -1, "lies", R"("top", "left", "centre", "right", "bottom" or "aside")");
}

ZoneRules keep_zone_rules(lua_State* lua, Visibility seen_by) {
    return {.when_empty = keep_function(lua, zone_settings, "when_empty"),
            .when_emptied = keep_function(lua, zone_settings, "when_emptied"),
            .seen_by = seen_by == Visibility::by_function
                           ? keep_function(lua, zone_settings, "seen_by")
                           : LUA_NOREF,
            .size = keep_function(lua, zone_settings, "size"),
            .turning = is_set(lua, zone_settings, "turning")};
}

void expect_room_for_zones(const Engine& engine, std::size_t count) {
    const Catalogue& catalogue = engine.catalogue();
    std::size_t declared = catalogue.zones.size();
    const bool is_too_late = engine.table().zones.size() > declared;
    for (const MapSpec& map : catalogue.maps) declared -= map.spaces.size();
    if (declared + count <= most_zones && !is_too_late) return;
    script::fail(
        "no more zones can be declared",
        fmt::format("declare at most 10,000{}, and all of them before the first game:zone_on",
                    count > 1 ? ", counting each pile" : ""));
}

Topic zone_topic() { return {"zones", zone_rows, {zone_options}}; }

} // namespace playproof::rules
