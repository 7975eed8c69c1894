#include "base/text.hpp"
#include "rules/binding/arguments.hpp"
#include "rules/binding/items.hpp"
#include "rules/binding/moving.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace playproof::rules {
namespace {

void push_zone_call(lua_State* lua, const Engine& engine, int function, ZoneId zone) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, function);
    engine.objects().push(lua, zone);
    engine.objects().push(lua, engine.catalogue().spec(zone).owner);
}

[[noreturn]] void fail_without_spot(const Engine& engine, ZoneId zone) {
    script::fail(fmt::format("a card in the grid {} needs a spot", quoted_zone(engine, zone)),
                 "use zone:place(card, spot), with one of zone:spots(card)");
}

void expect_no_grid(const Engine& engine, ZoneId zone) {
    const std::vector<ZoneSpec>& declared = engine.catalogue().zones;
    if (index(zone) < declared.size() && declared[index(zone)].columns != 0) {
        fail_without_spot(engine, zone);
    }
}

constexpr Declaration add_options[] = {
    {"AddOptions.at?: \"top\"|\"bottom\"|integer",
     "`\"top\"` (the default), `\"bottom\"`, or a position counted from 1 at the bottom."},
};

std::size_t position_to_add(lua_State* lua) {
    if (!has_settings(lua, 3, "add", add_options) || !push_setting(lua, 3, "at"))
        return Dealer::on_top;
    if (lua_type(lua, -1) == LUA_TNUMBER) return whole_at(lua, -1, "at", 1) - 1;
    const std::string_view end = word_at(lua, -1);
    if (end != "top" && end != "bottom") {
        fail_argument(lua, -1, "at", R"("top", "bottom" or a position)");
    }
    return end == "top" ? Dealer::on_top : 0;
}

int zone_add(lua_State* lua) {
    Engine& engine = Engine::of(lua);
    const auto to = id<ZoneId>(self_of(lua, Object::zone, "zone", "add"));
    expect_no_grid(engine, to);
    const Handle cards = handle_at(lua, 2);
    int base = lua_gettop(lua);
    if (base == 2 && cards.kind == Object::card &&
        engine.rules_of(engine.table().zone_of(id<CardId>(cards.id))).when_emptied == LUA_NOREF) {
        engine.move_to_top(id<CardId>(cards.id), to);
        return 0;
    }
    std::size_t position = Dealer::on_top;
    if (base > 2) {
        position = position_to_add(lua);
        base = lua_gettop(lua);
    }
    if (cards.kind == Object::card) {
        move_and_note(lua, engine, id<CardId>(cards.id), to, position);
    } else if (cards.kind == Object::zone && position == Dealer::on_top &&
               engine.rules_of(id<ZoneId>(cards.id)).when_emptied == LUA_NOREF) {
        engine.move_all(id<ZoneId>(cards.id), to);
    } else {
        for (const CardId card : cards_at(lua, 2, "add")) {
            move_and_note(lua, engine, card, to, position);
            if (position != Dealer::on_top) ++position;
        }
    }
    return call_when_emptied(lua, LUA_OK, base);
}

// While dealing, the stack holds the zone, where to, how many, and the cards dealt so far.
constexpr int wanted_at = 3, dealt_at = 4;

/// The flags of a deal, which must last through a decision in a callback.
enum Dealing : lua_KContext { single = 1, up_to = 2, just_refilled = 4 };

const char* hint_for_running_out(const Engine& engine, ZoneId zone) {
    if (engine.is_box(zone)) {
        return "the box has no more; deal fewer, add cards to the game, or use deal_up_to";
    }
    if (engine.rules_of(zone).when_empty != LUA_NOREF) {
        return "its when_empty left it empty too; say what happens then, or use deal_up_to";
    }
    if (engine.usage().zones[index(zone)].most == 0) {
        return "no card was ever put there; fill it in setup, with :add(...)";
    }
    if (engine.catalogue().spec(zone).kind == ZoneSpec::Kind::pile) {
        return "say what happens then; deal_up_to takes what there is";
    }
    return "say what happens then, e.g. { when_empty = ... } on the zone";
}

[[noreturn]] void run_out(const Engine& engine, ZoneId from, ZoneId to, std::int64_t missing) {
    const std::optional<Seat> owner = engine.catalogue().spec(from).owner;
    const std::optional<Seat> drawer = owner ? owner : engine.catalogue().spec(to).owner;
    const std::string source = owner ? fmt::format("\"{}\"", engine.catalogue().spec(from).name)
                                     : quoted_zone(engine, from);
    script::fail(drawer ? fmt::format("{} must draw {} from {}, which is empty",
                                      seat_label(*drawer), missing, source)
                        : fmt::format("{} must be drawn from {}, which is empty",
                                      counted(missing, "card"), source),
                 hint_for_running_out(engine, from), Code::ran_out);
}

/// A deal may refill its zone, so its list grows as it goes.
CardList& list_with_room(lua_State* lua, const Engine& engine, std::size_t room) {
    auto* list = static_cast<CardList*>(lua_touserdata(lua, dealt_at));
    if (lua_rawlen(lua, dealt_at) >= sizeof(CardList) + room * sizeof(CardId)) return *list;
    CardList& larger = engine.objects().push_card_list(lua, {list->cards(), list->size}, room * 2);
    lua_replace(lua, dealt_at);
    return larger;
}

int go_on_dealing(lua_State* lua, int /*status*/, lua_KContext flags) {
    Engine& engine = Engine::of(lua);
    const auto from = id<ZoneId>(handle_at(lua, 1).id), to = id<ZoneId>(handle_at(lua, 2).id);
    const auto wanted = static_cast<std::size_t>(lua_tointeger(lua, wanted_at));
    const ZoneRules& rules = engine.rules_of(from);
    auto* dealt = static_cast<CardList*>(lua_touserdata(lua, dealt_at));
    while (dealt->size < wanted) {
        const std::size_t left = engine.cards_in(from).size();
        if (left == 0 && rules.when_empty != LUA_NOREF && (flags & just_refilled) == 0) {
            flags |= just_refilled;
            push_zone_call(lua, engine, rules.when_empty, from);
            lua_callk(lua, 2, 0, flags, script::continuation<go_on_dealing>);
            continue;
        }
        if (left == 0 && (flags & up_to) != 0) break;
        if (left == 0) run_out(engine, from, to, static_cast<std::int64_t>(wanted - dealt->size));
        flags &= ~just_refilled;
        const std::size_t batch = std::min(left, wanted - dealt->size);
        dealt = &list_with_room(lua, engine, dealt->size + batch);
        for (std::size_t count = 0; count < batch; ++count) {
            const CardId card = engine.deal(from, to);
            dealt->cards()[dealt->size++] = card;
        }
        if (engine.cards_in(from).empty() && rules.when_emptied != LUA_NOREF) {
            push_zone_call(lua, engine, rules.when_emptied, from);
            lua_callk(lua, 2, 0, flags, script::continuation<go_on_dealing>);
        }
    }
    if ((flags & single) != 0) engine.objects().push(lua, dealt->cards()[0]);
    return 1;
}

int begin_dealing(lua_State* lua, const char* call, lua_KContext flags) {
    Engine& engine = Engine::of(lua);
    const auto from = id<ZoneId>(self_of(lua, Object::zone, "zone", call));
    if (keeps_piles(engine, from)) fail_without_pile(engine, from, fmt::format("{}(...)", call));
    expect_no_grid(engine, zone_at(lua, 2, call));
    const std::int64_t wanted = (flags & single) != 0 ? 1 : whole_at(lua, wanted_at, call);
    lua_settop(lua, 2);
    lua_pushinteger(lua, wanted);
    engine.objects().push_card_list(lua,
                                    std::min<std::size_t>(wanted, engine.cards_in(from).size()));
    return go_on_dealing(lua, LUA_OK, flags);
}

int zone_deal(lua_State* lua) {
    if (!lua_isnone(lua, wanted_at)) return begin_dealing(lua, "deal", Dealing{});
    Engine& engine = Engine::of(lua);
    const auto from = id<ZoneId>(self_of(lua, Object::zone, "zone", "deal"));
    // A card that is not the last calls nothing back, so it needs no list.
    if (engine.cards_in(from).size() < 2) return begin_dealing(lua, "deal", single);
    const ZoneId to = zone_at(lua, 2, "deal");
    expect_no_grid(engine, to);
    engine.objects().push(lua, engine.deal(from, to));
    return 1;
}

int zone_deal_up_to(lua_State* lua) { return begin_dealing(lua, "deal_up_to", up_to); }

constexpr Declaration pass_options[] = {
    {"PassOptions.players?: Player[]", "Who passes and receives; by default everyone."},
};

/// The name of the zones that a text names, or that `game:zone_each` returned.
void push_name_to_pass(lua_State* lua, const Engine& engine) {
    lua_istable(lua, 2) ? void(lua_geti(lua, 2, 1)) : lua_pushvalue(lua, 2);
    if (const Handle zone = handle_at(lua, -1); zone.kind == Object::zone && lua_istable(lua, 2)) {
        script::push_string(lua, engine.catalogue().spec(id<ZoneId>(zone.id)).name);
    } else if (lua_type(lua, 2) != LUA_TSTRING) {
        fail_argument(lua, 2, "pass", R"(the name of the players' zones, such as "hand")");
    }
}

/// The first seat's zone of that name. The others' follow it.
ZoneId first_zone_named(const Engine& engine, std::string_view name) {
    const std::vector<ZoneSpec>& zones = engine.catalogue().zones;
    for (std::size_t zone = 0; zone < zones.size(); ++zone) {
        if (zones[zone].owner && zones[zone].name == name) return id<ZoneId>(zone);
    }
    std::vector<std::string> names;
    for (const ZoneSpec& zone : zones) {
        if (zone.owner == Seat{}) names.push_back(zone.name);
    }
    script::fail(fmt::format("the players have no zone named \"{:.60}\" to pass", name),
                 names.empty() ? "declare it with game:zone_each" : suggest(name, names));
}

int game_pass(lua_State* lua) {
    constexpr int way_at = 3, how_at = 4;
    Engine& engine = game_of(lua, "pass");
    lua_settop(lua, how_at);
    push_name_to_pass(lua, engine);
    const ZoneId first = first_zone_named(engine, script::string_at(lua, -1));
    const std::string_view way = word_at(lua, way_at);
    if (way != "left" && way != "right") {
        script::fail(fmt::format("pass needs a direction, but was given {}", describe(lua, way_at)),
                     R"("left" passes to p.next, and "right" to p.previous)");
    }
    const bool has_list =
        has_settings(lua, how_at, "pass", pass_options) && push_setting(lua, how_at, "players");
    const Seats passers = has_list ? viewers_at(lua, -1, "players") : Seats::everyone();
    if (!has_list) engine.objects().expect_all_players(lua, "pass");

    const int base = lua_gettop(lua);
    luaL_checkstack(lua, engine.players() + LUA_MINSTACK, nullptr);
    std::array<ZoneId, 32> ring{};
    std::size_t size = 0;
    for (int seat = 0; seat < engine.players(); ++seat) {
        if (!passers.has(id<Seat>(seat))) continue;
        const auto zone = id<ZoneId>(index(first) + static_cast<std::size_t>(seat));
        ring.at(size++) = zone;
        if (engine.rules_of(zone).when_emptied != LUA_NOREF && !engine.cards_in(zone).empty()) {
            engine.objects().push(lua, zone);
        }
    }
    const std::span<ZoneId> zones(ring.data(), size);
    if (way == "right") std::ranges::reverse(zones);
    engine.pass_round(zones);
    return call_when_emptied(lua, LUA_OK, base);
}

constexpr Declaration move_rows[] = {
    {"Zone:add(cards: Cards, how?: AddOptions)", binding<zone_add>,
     "Moves a card, list, zone or table of those here, in order. Nils in a table are skipped."},
    {"Zone:deal(to: Zone, count?: integer): any", binding<zone_deal>,
     "Moves the top card and returns it, or the top `count` and returns a list. Too few is "
     "`ran-out`."},
    {"Zone:deal_up_to(to: Zone, count: integer): List", binding<zone_deal_up_to>,
     "Like `deal`, but stops when no card is left, even after `when_empty`."},
    {"Game:pass(zone: string, direction: \"left\"|\"right\", how?: PassOptions)",
     binding<game_pass>,
     "All at once, the players hand on all the cards of their zone of that name: `\"left\"` to "
     "`p.next`, `\"right\"` to `p.previous`."},
};

} // namespace

int call_when_emptied(lua_State* lua, int /*status*/, lua_KContext base) {
    const auto first = static_cast<int>(base) + 1;
    while (lua_gettop(lua) >= first) {
        const Engine& engine = Engine::of(lua);
        const auto zone = id<ZoneId>(handle_at(lua, first).id);
        lua_remove(lua, first);
        if (!engine.cards_in(zone).empty()) continue;
        push_zone_call(lua, engine, engine.rules_of(zone).when_emptied, zone);
        lua_callk(lua, 2, 0, base, script::continuation<call_when_emptied>);
    }
    return 0;
}

Topic move_topic() { return {"moves", move_rows, {add_options, pass_options}}; }

} // namespace playproof::rules
