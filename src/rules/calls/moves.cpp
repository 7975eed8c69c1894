#include "base/text.hpp"
#include "rules/binding/arguments.hpp"
#include "rules/binding/moving.hpp"

#include <fmt/core.h>

#include <algorithm>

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

[[noreturn]] void run_out(const Engine& engine, ZoneId from, ZoneId to, std::int64_t missing) {
    const std::optional<Seat> owner = engine.catalogue().spec(from).owner;
    const std::optional<Seat> drawer = owner ? owner : engine.catalogue().spec(to).owner;
    const std::string source = owner ? fmt::format("\"{}\"", engine.catalogue().spec(from).name)
                                     : quoted_zone(engine, from);
    const bool was_refilled = engine.rules_of(from).when_empty != LUA_NOREF;
    script::fail(drawer ? fmt::format("{} must draw {} from {}, which is empty",
                                      seat_label(*drawer), missing, source)
                        : fmt::format("{} must be drawn from {}, which is empty",
                                      counted(missing, "card"), source),
                 was_refilled ? "its when_empty left it empty too; say what happens then, or use "
                                "deal_up_to"
                              : "say what happens then, e.g. { when_empty = ... } on the zone",
                 Code::ran_out);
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

constexpr Declaration move_rows[] = {
    {"Zone:add(cards: Cards, how?: AddOptions)", binding<zone_add>,
     "Moves a card, list, zone or table of those here, in order. Nils in a table are skipped."},
    {"Zone:deal(to: Zone, count?: integer): any", binding<zone_deal>,
     "Moves the top card and returns it, or the top `count` and returns a list. Too few is "
     "`ran-out`."},
    {"Zone:deal_up_to(to: Zone, count: integer): List", binding<zone_deal_up_to>,
     "Like `deal`, but stops when no card is left, even after `when_empty`."},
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

Topic move_topic() { return {"moves", move_rows, {add_options}}; }

} // namespace playproof::rules
