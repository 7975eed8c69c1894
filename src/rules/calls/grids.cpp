#include "rules/binding/arguments.hpp"
#include "rules/binding/moving.hpp"
#include "table/grid.hpp"

#include <fmt/core.h>

namespace playproof::rules {
namespace {

ZoneId grid_of(lua_State* lua, const char* call) {
    const auto zone = id<ZoneId>(self_of(lua, Object::zone, "zone", call));
    if (Engine::of(lua).catalogue().spec(zone).columns == 0) {
        script::fail(fmt::format("{} needs a grid, and {} is none", call,
                                 quoted_zone(Engine::of(lua), zone)),
                     "declare the zone with { grid = { columns, rows } }");
    }
    return zone;
}

Footprint size_of(lua_State* lua, ZoneId zone, CardId card) {
    const Engine& engine = Engine::of(lua);
    if (const int function = engine.rules_of(zone).size; function != LUA_NOREF) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, function);
        engine.objects().push(lua, card);
        lua_call(lua, 1, 2);
    } else {
        for (const char* field : {"width", "height"}) {
            script::push_value(lua, engine.catalogue().face(card).card->value(field));
        }
    }
    const auto side = [lua](int at, const char* name) {
        return lua_isnil(lua, at) ? 1 : whole_at(lua, at, name, 1);
    };
    const Footprint area{.width = side(-2, "a card's width"),
                         .height = side(-1, "a card's height")};
    lua_pop(lua, 2);
    return area;
}

void push_spot(lua_State* lua, Footprint area, bool turned) {
    lua_createtable(lua, 0, turned ? 3 : 2);
    lua_pushinteger(lua, area.x);
    lua_setfield(lua, -2, "x");
    lua_pushinteger(lua, area.y);
    lua_setfield(lua, -2, "y");
    if (!turned) return;
    lua_pushboolean(lua, 1);
    lua_setfield(lua, -2, "turned");
}

/// From `{ x = 1, y = 2 }` or `{ 1, 2 }`.
Footprint corner_at(lua_State* lua, int at, const char* call) {
    if (!lua_istable(lua, at)) fail_argument(lua, at, call, "a spot such as { x = 1, y = 2 }");
    const auto coordinate = [=](const char* name, int position, const char* what) {
        if (!push_setting(lua, at, name)) lua_geti(lua, at, position);
        const std::int64_t value = whole_at(lua, -1, what, 1);
        lua_pop(lua, 1);
        return value;
    };
    return {coordinate("x", 1, "a spot's x"), coordinate("y", 2, "a spot's y")};
}

int grid_spots(lua_State* lua) {
    const Engine& engine = Engine::of(lua);
    const ZoneId zone = grid_of(lua, "spots");
    const ZoneSpec& grid = engine.catalogue().spec(zone);
    std::optional<CardId> card;
    if (!lua_isnone(lua, 2)) card = card_at(lua, 2, "spots");
    const Footprint upright = card ? size_of(lua, zone, *card) : Footprint{};
    engine.objects().push_list(lua, 4);
    lua_Integer count = 0;
    for (const bool turned : {false, true}) {
        if (turned && (!engine.rules_of(zone).turning || upright.width == upright.height)) break;
        Footprint area = turned ? upright.turned() : upright;
        for (area.y = 1; area.y <= grid.rows; ++area.y) {
            for (area.x = 1; area.x <= grid.columns; ++area.x) {
                if (!fits(engine, zone, area, card)) continue;
                push_spot(lua, area, turned);
                lua_rawseti(lua, -2, ++count);
            }
        }
    }
    return 1;
}

int grid_place(lua_State* lua) {
    Engine& engine = Engine::of(lua);
    const ZoneId zone = grid_of(lua, "place");
    const CardId card = card_at(lua, 2, "place");
    const Footprint corner = corner_at(lua, 3, "place");
    Footprint area = size_of(lua, zone, card);
    if (is_set(lua, 3, "turned") && engine.rules_of(zone).turning) area = area.turned();
    area.x = corner.x;
    area.y = corner.y;
    if (!fits(engine, zone, area, card)) {
        const std::optional<CardId> other = covering(engine.table(), zone, area, card);
        script::fail(fmt::format("{} does not fit at x {}, y {} of {}: {}",
                                 engine.catalogue().face(card).label, area.x, area.y,
                                 quoted_zone(engine, zone),
                                 other ? engine.catalogue().face(*other).label + " is in the way"
                                       : "it goes over the edge"),
                     "use one of zone:spots(card)");
    }
    const auto small = [](std::int64_t number) { return static_cast<std::uint8_t>(number); };
    const int base = lua_gettop(lua);
    move_and_note(lua, engine, card, zone, Dealer::on_top,
                  {small(area.x), small(area.y), small(area.width), small(area.height)});
    return call_when_emptied(lua, LUA_OK, base);
}

int grid_at(lua_State* lua) {
    const Engine& engine = Engine::of(lua);
    const ZoneId zone = grid_of(lua, "at");
    constexpr std::int64_t far_outside = -1'000'000;
    const Footprint square = lua_istable(lua, 2) ? corner_at(lua, 2, "at")
                                                 : Footprint{whole_at(lua, 2, "at", far_outside),
                                                             whole_at(lua, 3, "at", far_outside)};
    engine.objects().push(lua, covering(engine.table(), zone, square));
    return 1;
}

int grid_spot_of(lua_State* lua) {
    const ZoneId zone = grid_of(lua, "spot_of");
    const CardId card = card_at(lua, 2, "spot_of");
    const CardState place = Engine::of(lua).table().cards[index(card)];
    if (place.zone != zone) {
        lua_pushnil(lua);
    } else {
        push_spot(lua, {place.spot.x, place.spot.y},
                  place.spot.width != size_of(lua, zone, card).width);
    }
    return 1;
}

constexpr Declaration grid_rows[] = {
    {"@class Spot", "The top left square of a card in a grid."},
    {"Spot.x: integer", "Its column, from 1 at the left."},
    {"Spot.y: integer", "Its row, from 1 at the top."},
    {"Spot.turned?: boolean", "True if the card lies turned by a quarter."},
    {"Zone:spots(card?: Card): List", binding<grid_spots>,
     "Every spot where the card fits, its own squares counting as free. Without a card, every free "
     "square."},
    {"Zone:place(card: Card, spot: Spot)", binding<grid_place>, "Moves the card there."},
    {"Zone:at(x: integer, y: integer): Card?", binding<grid_at>,
     "The card that covers a square, or nil."},
    {"Zone:spot_of(card: Card): Spot?", binding<grid_spot_of>,
     "Where the card lies, or nil if it is not in this grid."},
};

} // namespace

Topic grid_topic() { return {"grids", grid_rows}; }

} // namespace playproof::rules
