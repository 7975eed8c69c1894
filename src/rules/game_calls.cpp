#include "base/text.hpp"
#include "rules/arguments.hpp"
#include "rules/items.hpp"
#include "rules/moving.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

// The calls of `game` for cards, players, flow and claims.

namespace playproof::rules {
namespace {

int game_zone_of(lua_State* lua) {
    const Engine& engine = game_of(lua, "zone_of");
    engine.objects.push(lua, engine.state.table.zone_of(card_at(lua, 2, "zone_of")));
    return 1;
}

int game_zone_on(lua_State* lua) {
    Engine& engine = game_of(lua, "zone_on");
    engine.objects.push(lua, engine.zone_on(card_at(lua, 2, "zone_on")));
    return 1;
}

int game_deck_of(lua_State* lua) {
    const Engine& engine = game_of(lua, "deck_of");
    script::push_string(lua, engine.catalogue.face(card_at(lua, 2, "deck_of")).deck->id);
    return 1;
}

int game_show(lua_State* lua) {
    Engine& engine = game_of(lua, "show");
    const Seats seats = lua_isnone(lua, 3) ? Seats::everyone() : viewers_at(lua, 3, "show");
    engine.gathered.clear();
    gather_cards(lua, 2, "show");
    for (const CardId card : engine.gathered) engine.show(card, seats);
    return 0;
}

int game_to_box(lua_State* lua) {
    Engine& engine = game_of(lua, "to_box");
    engine.gathered.clear();
    gather_cards(lua, 2, "to_box");
    const int base = lua_gettop(lua);
    for (const CardId card : engine.gathered) {
        move_and_note(lua, engine, card, id<ZoneId>(engine.catalogue.face(card).component));
    }
    return call_when_emptied(lua, LUA_OK, base);
}

int game_players_from(lua_State* lua) {
    const Engine& engine = game_of(lua, "players_from");
    const auto first = static_cast<int>(index(seat_at(lua, 2, "players_from")));
    const int players = engine.catalogue.players;
    engine.objects.push_list(lua, players);
    for (int turn = 0; turn < players; ++turn) {
        engine.objects.push(lua, id<Seat>((first + turn) % players));
        lua_rawseti(lua, -2, turn + 1);
    }
    return 1;
}

bool is_empty_table(lua_State* lua, int at) {
    if (!lua_istable(lua, at)) return false;
    lua_pushnil(lua);
    if (lua_next(lua, at) == 0) return true;
    lua_pop(lua, 2);
    return false;
}

bool holds_cards(Object kind) { return kind == Object::zone || kind == Object::card_list; }

/// Pushes the far cheaper kind of list, if there are only zones, card lists and empty tables.
bool join_card_lists(lua_State* lua, Engine& engine, int given) {
    bool any = false;
    for (int at = 2; at <= given; ++at) {
        const bool are_cards = holds_cards(handle_at(lua, at).kind);
        if (!are_cards && !is_empty_table(lua, at)) return false;
        any = any || are_cards;
    }
    if (!any) return false;
    engine.gathered.clear();
    for (int at = 2; at <= given; ++at) {
        if (!lua_istable(lua, at)) gather_cards(lua, at, "list");
    }
    CardList& list = engine.objects.push_card_list(lua, engine.gathered.size());
    list.size = static_cast<std::uint32_t>(engine.gathered.size());
    std::ranges::copy(engine.gathered, list.cards());
    return true;
}

int game_list(lua_State* lua) {
    const int given = lua_gettop(lua);
    Engine& engine = game_of(lua, "list");
    if (join_card_lists(lua, engine, given)) return 1;
    engine.objects.push_list(lua, 0);
    lua_Integer size = 0;
    for (int at = 2; at <= given; ++at) {
        const Object kind = handle_at(lua, at).kind;
        if (kind == Object::card || kind == Object::player || lua_isstring(lua, at) != 0) {
            lua_pushvalue(lua, at);
            lua_rawseti(lua, -2, ++size);
            continue;
        }
        const Items items = Items(lua, at, "list").in_order();
        for (std::size_t item = 0; item < items.size(); ++item) {
            items.push(item);
            lua_rawseti(lua, -2, ++size);
        }
    }
    return 1;
}

int game_round(lua_State* lua) {
    Engine& engine = game_of(lua, "round");
    engine.expect_game("game:round");
    std::int64_t& rounds = engine.state.result.rounds;
    if (rounds >= engine.catalogue.game->limits.rounds) {
        script::fail(fmt::format("the game is still going after {}", counted(rounds, "round")),
                     "give it an ending that must come, or raise rounds in [limits]",
                     Code::endless);
    }
    lua_pushinteger(lua, ++rounds);
    if (engine.is_heard()) engine.tell({.kind = Event::Kind::round, .number = rounds});
    return 1;
}

int game_rule(lua_State* lua) {
    Engine& engine = game_of(lua, "rule");
    const std::string_view name = text_at(lua, 2, "rule", "the id of a rulebook heading");
    std::vector<RuleUse>& rules = engine.state.usage.rules;
    const auto cited = std::ranges::find(rules, name, &RuleUse::id);
    RuleUse& use = cited == rules.end() ? rules.emplace_back(RuleUse{engine.keep(name)}) : *cited;
    ++use.count;
    engine.state.rule = use.id;
    if (engine.is_heard()) engine.tell({.kind = Event::Kind::rule, .text = use.id});
    return 0;
}

int game_require(lua_State* lua) {
    game_of(lua, "require");
    if (lua_isnone(lua, 2)) fail_argument(lua, 2, "require", "a condition");
    if (lua_isboolean(lua, 3) && lua_type(lua, 2) == LUA_TSTRING) {
        fail_argument(lua, 2, "require", "the condition first, then its message");
    }
    if (lua_toboolean(lua, 2) != 0) return 0;
    const std::string_view claim = lua_isnoneornil(lua, 3) ? "" : script::push_text(lua, 3);
    script::fail(claim.empty() ? "a claim of the rules is false"
                               : fmt::format("this claim is false: {}", claim),
                 "replay the game to see how it came about; then mend the rule, or the claim",
                 Code::broken_claim);
}

int game_undefined(lua_State* lua) {
    game_of(lua, "undefined");
    const std::string_view what = lua_isnoneornil(lua, 2) ? "" : script::push_text(lua, 2);
    script::fail(fmt::format("the rules do not cover this{}{}", what.empty() ? "" : ": ", what),
                 "decide what happens, and say so in the rulebook and here", Code::undefined);
}

double& record_named(lua_State* lua, const char* call) {
    Engine& engine = game_of(lua, call);
    const std::string_view name = text_at(lua, 2, call, "a name");
    std::vector<Record>& records = engine.state.result.records;
    const auto known = std::ranges::find(records, name, &Record::name);
    return (known == records.end() ? records.emplace_back(Record{engine.keep(name)}) : *known)
        .value;
}

double figure_at(lua_State* lua, int at, const char* call) {
    if (lua_isboolean(lua, at)) return lua_toboolean(lua, at);
    if (lua_type(lua, at) != LUA_TNUMBER || !std::isfinite(lua_tonumber(lua, at))) {
        fail_argument(lua, at, call, "a number, true or false");
    }
    return lua_tonumber(lua, at);
}

int game_record(lua_State* lua) {
    double& record = record_named(lua, "record");
    record = figure_at(lua, 3, "record");
    return 0;
}

int game_tally(lua_State* lua) {
    double& record = record_named(lua, "tally");
    record += lua_isnone(lua, 3) ? 1 : figure_at(lua, 3, "tally");
    return 0;
}

int tell_note(lua_State* lua, int first, Seats seen_by) {
    Engine& engine = Engine::of(lua);
    if (!engine.is_heard()) return 0;
    const int given = lua_gettop(lua);
    lua_pushliteral(lua, "");
    for (int at = first; at <= given; ++at) {
        lua_pushstring(lua, at == first ? "" : " ");
        // A table's own __tostring could change the game, which must not depend on who listens.
        lua_istable(lua, at) ? script::push_string(lua, "table") : void(script::push_text(lua, at));
        lua_concat(lua, 3);
    }
    engine.tell(
        {.kind = Event::Kind::note, .seen_by = seen_by, .text = script::string_at(lua, -1)});
    return 0;
}

int game_log(lua_State* lua) {
    game_of(lua, "log");
    return tell_note(lua, 2, Seats::everyone());
}

} // namespace

int print_note(lua_State* lua) { return tell_note(lua, 1, {}); }

Methods game_methods() {
    using script::binding;
    static constexpr std::array methods = std::to_array<luaL_Reg>({
        {"zone_of", binding<game_zone_of>},
        {"zone_on", binding<game_zone_on>},
        {"deck_of", binding<game_deck_of>},
        {"show", binding<game_show>},
        {"to_box", binding<game_to_box>},
        {"players_from", binding<game_players_from>},
        {"list", binding<game_list>},
        {"round", binding<game_round>},
        {"rule", binding<game_rule>},
        {"require", binding<game_require>},
        {"undefined", binding<game_undefined>},
        {"record", binding<game_record>},
        {"tally", binding<game_tally>},
        {"log", binding<game_log>},
    });
    return methods;
}

} // namespace playproof::rules
