#include "rules/binding/arguments.hpp"
#include "rules/binding/items.hpp"
#include "rules/binding/known_values.hpp"
#include "rules/binding/moving.hpp"
#include "rules/calls/zones.hpp"

#include <fmt/core.h>

namespace playproof::rules {
namespace {

constexpr Declaration pile_options[] = {
    {"PileOptions.by: string", "The field whose value says which pile a card goes on."},
    {"PileOptions.seen_by?: \"all\"|\"nobody\"|\"top\"|SeenBy",
     "As for a zone. `\"top\"` shows the top card of each pile."},
    {"PileOptions.when_empty?: fun(pile: Zone)", "As for a zone; it is given the pile."},
    {"PileOptions.when_emptied?: fun(pile: Zone)", "As for a zone; it is given the pile."},
    {"PileOptions.lies?: Lies", "As for a zone."},
};

/// In the registry, by the number of a zone that keeps piles: a table of those piles by value.
constexpr const char* piles_by_value = "piles";

void add_pile_zones(lua_State* lua, const PilesSpec& piles, const ZoneRules& rules) {
    Engine& engine = Engine::of(lua);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, piles_by_value);
    lua_createtable(lua, 0, static_cast<int>(piles.values.size()));
    for (std::uint32_t number = 0; number <= piles.values.size(); ++number) {
        const bool is_spare = number == piles.values.size();
        const ZoneSpec& whole = engine.catalogue().spec(piles.zone);
        const ZoneId pile = engine.declare_zone(
            {.kind = ZoneSpec::Kind::pile,
             .name = fmt::format("{} ({})", whole.name,
                                 is_spare ? "no such pile" : piles.values[number].to_text()),
             .seen_by = whole.seen_by,
             .line = whole.line,
             .group = whole.group,
             .member = number,
             .place = whole.place},
            is_spare ? ZoneRules() : rules);
        if (is_spare ||
            (piles.values[number].is_number() && std::isnan(piles.values[number].number())))
            continue;
        script::push_value(lua, piles.values[number]);
        engine.objects().push(lua, pile);
        lua_rawset(lua, -3);
    }
    lua_rawseti(lua, -2, static_cast<lua_Integer>(index(piles.zone)));
}

int game_piles(lua_State* lua) {
    Engine& engine = top_level_of(lua, "piles");
    const std::string_view name = text_at(lua, 2, "piles", "a name");
    lua_settop(lua, zone_settings);
    if (!has_settings(lua, zone_settings, "piles", pile_options) ||
        !push_setting(lua, zone_settings, "by")) {
        script::fail(fmt::format("nothing says how \"{}\" is sorted into piles", name),
                     R"(name a field, as in { by = "name" })");
    }
    const std::string_view by = text_at(lua, -1, "by", "the name of a field");
    engine.objects().field(lua, -1);
    const Visibility seen_by = visibility_of(lua, false);
    const Lies lies = lies_of(lua);
    const ZoneRules rules = keep_zone_rules(lua, seen_by);
    const std::uint32_t group = engine.add_piles(make_piles(engine.catalogue(), by));
    const PilesSpec& piles = engine.catalogue().piles[group];
    expect_room_for_zones(engine, piles.values.size() + 2);
    engine.declare_zone({.kind = ZoneSpec::Kind::piles,
                         .name = std::string(name),
                         .seen_by = seen_by,
                         .line = script::current_line(lua).second,
                         .group = group,
                         .place = engine.here(lua),
                         .lies = lies},
                        rules);
    engine.objects().declare(lua, piles.zone);
    add_pile_zones(lua, piles, rules);
    engine.objects().push(lua, piles.zone);
    return 1;
}

const PilesSpec& piles_of(lua_State* lua, const char* call) {
    const Engine& engine = Engine::of(lua);
    const auto zone = id<ZoneId>(self_of(lua, Object::zone, "zone", call));
    const ZoneSpec& spec = engine.catalogue().spec(zone);
    if (spec.kind != ZoneSpec::Kind::piles) {
        script::fail(fmt::format("{} needs a zone of piles, and {} is none", call,
                                 quoted_zone(engine, zone)),
                     spec.kind == ZoneSpec::Kind::pile
                         ? "this is one pile; ask the zone that game:piles returned"
                         : R"(declare it with game:piles(name, { by = "name" }))");
    }
    return engine.catalogue().piles[spec.group];
}

int piles_tops(lua_State* lua) {
    Engine& engine = Engine::of(lua);
    const PilesSpec& piles = piles_of(lua, "tops");
    const std::size_t count = piles.values.size();
    CardList& tops = engine.objects().push_card_list(lua, count);
    const Zone* const zones = &engine.table().zone(piles.pile(0));
    for (std::size_t number = 0; number < count; ++number) {
        const Zone& pile = zones[number];
        if (pile.cards.empty()) continue;
        if (pile.undrawn_to != 0) engine.card_at(piles.pile(number), pile.cards.size() - 1);
        tops.cards()[tops.size++] = pile.cards.back();
    }
    return 1;
}

int piles_pile(lua_State* lua) {
    const Engine& engine = Engine::of(lua);
    const PilesSpec& piles = piles_of(lua, "pile");
    const int type = lua_type(lua, 2);
    if (type != LUA_TSTRING && type != LUA_TNUMBER && type != LUA_TBOOLEAN) {
        const Handle card = handle_at(lua, 2);
        if (card.kind != Object::card) {
            fail_argument(lua, 2, "pile", fmt::format("a card or its {}", piles.by));
        }
        const FaceId face = engine.catalogue().face_id(id<CardId>(card.id));
        engine.objects().push(lua, piles.pile(piles.of_face[index(face)]));
        return 1;
    }
    lua_getfield(lua, LUA_REGISTRYINDEX, piles_by_value);
    lua_rawgeti(lua, -1, static_cast<lua_Integer>(index(piles.zone)));
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, -2) != LUA_TNIL) return 1;
    check_tested_value(lua, piles.by, 2);
    engine.objects().push(lua, piles.pile(piles.values.size()));
    return 1;
}

int piles_empty_piles(lua_State* lua) {
    const Engine& engine = Engine::of(lua);
    const PilesSpec& piles = piles_of(lua, "empty_piles");
    lua_Integer count = 0;
    for (std::size_t number = 0; number < piles.values.size(); ++number) {
        const ZoneId pile = piles.pile(number);
        count +=
            engine.cards_in(pile).empty() && engine.usage().zones[index(pile)].most > 0 ? 1 : 0;
    }
    lua_pushinteger(lua, count);
    return 1;
}

constexpr Declaration pile_rows[] = {
    {"Game:piles(name: string, options: PileOptions): Zone", binding<game_piles>,
     "Declares a shared zone that keeps a pile for each value of a field, and returns it. Only at "
     "the top level."},
    {"Zone:tops(): List", binding<piles_tops>,
     "The top card of each pile that has one, in the order of the game's cards."},
    {"Zone:pile(value: any): Zone", binding<piles_pile>,
     "The pile for that value, or for that card. It is a zone, to count, deal from or put tokens "
     "on."},
    {"Zone:empty_piles(): integer", binding<piles_empty_piles>,
     "How many piles have held cards in this game, and hold none now."},
};

} // namespace

void fail_without_pile(const Engine& engine, ZoneId zone, std::string_view call) {
    script::fail(
        fmt::format("{} has several piles, and nothing says which is meant",
                    quoted_zone(engine, zone)),
        fmt::format("name one, as in :pile(value):{}; :tops() gives each pile's top card", call));
}

Topic pile_topic() { return {"piles", pile_rows, {pile_options}}; }

} // namespace playproof::rules
