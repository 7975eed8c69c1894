#include "base/text.hpp"
#include "rules/binding/arguments.hpp"
#include "rules/binding/items.hpp"

#include <fmt/core.h>

#include <algorithm>

// Handlers, and the events being announced, are kept in Lua's registry. So they are part of every
// snapshot, and those that a game adds are gone when the next begins.

namespace playproof::rules {
namespace {

/// Lua allows 200 nested calls from C, and one event may take three.
constexpr lua_Integer longest_chain = 50;
constexpr lua_Integer most_handlers = 1'000;
constexpr const char* handlers_key = "handlers"; ///< for each event, a list
constexpr const char* chain_key = "chain";       ///< each event is announced inside the one before

/// The items of a handler.
enum HandlerPart : std::uint8_t {
    handler_function = 1, ///< false once it is stopped
    handler_zones,
    handler_cards,
    handler_is_by_seat,
    handler_is_own,
    handler_is_once,
};

bool handler_has(lua_State* lua, int handler, HandlerPart part) {
    lua_rawgeti(lua, handler, part);
    const bool has = lua_toboolean(lua, -1) != 0;
    lua_pop(lua, 1);
    return has;
}

void stop_handler_at(lua_State* lua, int handler) {
    lua_pushboolean(lua, 0);
    lua_rawseti(lua, handler, handler_function);
}

int stop_handler(lua_State* lua) {
    stop_handler_at(lua, lua_upvalueindex(1));
    return 0;
}

void append_top(lua_State* lua, int list) {
    lua_rawseti(lua, list, static_cast<lua_Integer>(lua_rawlen(lua, list)) + 1);
}

constexpr Declaration trigger_options[] = {
    {"TriggerOptions.while_in?: Zone|Zone[]|string",
     "A zone, a list of zones, or the name of a zone that each player has. The handler is called "
     "for each card there, with that card before the announced values."},
    {"TriggerOptions.cards?: Card|table|fun(card: Card): any",
     "With `while_in`: only this card, those with these fields, or those that pass this test."},
    {"TriggerOptions.own?: boolean",
     "With `while_in`: only in the zone of the player who is the first value announced."},
    {"TriggerOptions.once?: boolean", "The handler stops after its first call."},
};

bool is_declared_zone(const ZoneSpec& spec) {
    return spec.kind == ZoneSpec::Kind::shared || spec.kind == ZoneSpec::Kind::owned ||
           spec.kind == ZoneSpec::Kind::piles;
}

[[noreturn]] void fail_to_find_zone(const Engine& engine, std::string_view name) {
    std::set<std::string> names;
    for (const ZoneSpec& spec : engine.catalogue().zones) {
        if (is_declared_zone(spec)) names.insert(spec.name);
    }
    const std::vector<std::string> known(names.begin(), names.end());
    script::fail(fmt::format("there is no zone named \"{:.80}\"", name),
                 nearest(name, known) ? suggest(name, known) : "declare the zone above this line");
}

/// Replaces the value of `while_in`, at the top of the stack, with a list of zones.
void list_zones(lua_State* lua, const Engine& engine) {
    const int given = lua_gettop(lua), list = given + 1;
    lua_newtable(lua);
    if (lua_type(lua, given) == LUA_TSTRING) {
        const std::vector<ZoneSpec>& zones = engine.catalogue().zones;
        for (std::size_t zone = 0; zone < zones.size(); ++zone) {
            const ZoneSpec& spec = zones[zone];
            if (!is_declared_zone(spec) || spec.name != script::string_at(lua, given)) continue;
            engine.objects().push(lua, id<ZoneId>(zone));
            append_top(lua, list);
        }
        if (lua_rawlen(lua, list) == 0) fail_to_find_zone(engine, script::string_at(lua, given));
    } else if (lua_istable(lua, given)) {
        const ItemList zones(lua, given, "while_in");
        for (std::size_t item = 0; item < zones.size(); ++item) {
            zones.push(item);
            zone_at(lua, -1, "while_in");
            append_top(lua, list);
        }
    } else {
        zone_at(lua, given, "while_in");
        lua_pushvalue(lua, given);
        append_top(lua, list);
    }
    lua_replace(lua, given);
}

/// Of the list of zones at the top of the stack.
bool has_a_zone_for_each_seat(lua_State* lua, const Engine& engine) {
    bool has = lua_rawlen(lua, -1) == static_cast<lua_Unsigned>(engine.players());
    for (int seat = 0; has && seat < engine.players(); ++seat) {
        lua_rawgeti(lua, -1, seat + 1);
        has = engine.catalogue().spec(id<ZoneId>(handle_at(lua, -1).id)).owner == id<Seat>(seat);
        lua_pop(lua, 1);
    }
    return has;
}

/// Into the handler at the top of the stack.
void read_trigger_options(lua_State* lua, const Engine& engine, int options) {
    const int handler = lua_gettop(lua);
    if (!has_settings(lua, options, "on", trigger_options)) return;
    if (push_setting(lua, options, "while_in")) {
        list_zones(lua, engine);
        lua_pushboolean(lua, has_a_zone_for_each_seat(lua, engine) ? 1 : 0);
        lua_rawseti(lua, handler, handler_is_by_seat);
        lua_rawseti(lua, handler, handler_zones);
    } else if (is_set(lua, options, "cards") || is_set(lua, options, "own")) {
        script::fail("cards and own choose among the cards of a zone, and no zone is given",
                     "add while_in = ..., with the zone where those cards listen");
    }
    if (push_setting(lua, options, "cards")) {
        if (!lua_isfunction(lua, -1) && !lua_istable(lua, -1) && !lua_isuserdata(lua, -1)) {
            fail_argument(lua, -1, "cards",
                          "a card, a test, or fields such as { kind = \"trap\" }");
        }
        lua_rawseti(lua, handler, handler_cards);
    }
    if (push_setting(lua, options, "own")) lua_rawseti(lua, handler, handler_is_own);
    if (push_setting(lua, options, "once")) lua_rawseti(lua, handler, handler_is_once);
}

/// Takes the stopped handlers out of the list at the top of the stack, and returns how many remain.
lua_Integer drop_stopped_handlers(lua_State* lua) {
    const int list = lua_gettop(lua);
    const auto size = static_cast<lua_Integer>(lua_rawlen(lua, list));
    lua_Integer kept = 0;
    for (lua_Integer item = 1; item <= size; ++item) {
        lua_rawgeti(lua, list, item);
        handler_has(lua, list + 1, handler_function) ? lua_rawseti(lua, list, ++kept)
                                                     : lua_pop(lua, 1);
    }
    for (lua_Integer item = size; item > kept; --item) {
        lua_pushnil(lua);
        lua_rawseti(lua, list, item);
    }
    return kept;
}

int game_on(lua_State* lua) {
    const Engine& engine = game_of(lua, "on");
    const std::string_view event = text_at(lua, 2, "on", "the name of an event");
    if (!lua_isfunction(lua, 3)) fail_argument(lua, 3, "on", "a function after the event's name");
    if (engine.in_game()) engine.expect_game("game:on");
    lua_settop(lua, 4);
    lua_newtable(lua);
    lua_pushvalue(lua, 3);
    lua_rawseti(lua, 5, handler_function);
    read_trigger_options(lua, engine, 4);

    luaL_getsubtable(lua, LUA_REGISTRYINDEX, handlers_key);
    luaL_getsubtable(lua, -1, lua_tostring(lua, 2));
    const lua_Integer count = drop_stopped_handlers(lua);
    if (count == most_handlers) {
        script::fail(fmt::format("the event \"{:.80}\" has more than {} handlers", event,
                                 thousands(most_handlers)),
                     "call game:on once, at the top level; or stop each handler when it is done, "
                     "with once = true or the function that game:on returns");
    }
    lua_pushvalue(lua, 5);
    lua_rawseti(lua, -2, count + 1);
    lua_settop(lua, 5);
    lua_pushcclosure(lua, stop_handler, 1);
    return 1;
}

// While announcing, the stack holds the game, the event, its values and then a queue. That has
// three items for each call to be made: the handler, and its card and that card's zone, or false.
constexpr int event_at = 2, first_value_at = 3;

void enqueue_cards(lua_State* lua, int queue, int handler, int zone) {
    lua_pushvalue(lua, zone);
    ItemList cards(lua, lua_gettop(lua), "while_in");
    cards.in_order().detach();
    const int test_at = lua_gettop(lua) + 1;
    if (lua_rawgeti(lua, handler, handler_cards) == LUA_TNIL) lua_pop(lua, 1);
    const ItemTest test(lua, test_at, cards, "cards");
    test.for_each([&](std::size_t item, bool passes) {
        if (!passes) return;
        lua_pushvalue(lua, handler);
        append_top(lua, queue);
        const Engine& engine = Engine::of(lua);
        cards.push(item);
        append_top(lua, queue);
        engine.objects().push(lua, engine.table().zone_of(cards.cards()[item]));
        append_top(lua, queue);
    });
}

/// For the handler at the top of the stack.
void enqueue_calls(lua_State* lua, const Engine& engine, int queue) {
    const int handler = lua_gettop(lua);
    if (lua_rawgeti(lua, handler, handler_zones) == LUA_TNIL) {
        lua_pushvalue(lua, handler);
        append_top(lua, queue);
        for (int item = 0; item < 2; ++item) {
            lua_pushboolean(lua, 0);
            append_top(lua, queue);
        }
        return;
    }
    const Handle first = queue > first_value_at ? handle_at(lua, first_value_at) : Handle{};
    const bool is_own = handler_has(lua, handler, handler_is_own);
    if (is_own && first.kind != Object::player) {
        script::fail(fmt::format("a handler of \"{:.80}\" is for a player's own cards, but no "
                                 "player is announced first",
                                 script::string_at(lua, event_at)),
                     "give the player right after the event's name, or take out own = true");
    }
    const bool turns =
        first.kind == Object::player && handler_has(lua, handler, handler_is_by_seat);
    const std::size_t count = lua_rawlen(lua, handler + 1), start = turns ? first.id : 0;
    for (std::size_t turn = 0; turn < count; ++turn) {
        lua_settop(lua, handler + 1);
        lua_rawgeti(lua, -1, static_cast<lua_Integer>((start + turn) % count) + 1);
        const auto zone = id<ZoneId>(handle_at(lua, -1).id);
        const ZoneSpec& spec = engine.catalogue().spec(zone);
        if (is_own && spec.owner != id<Seat>(first.id)) continue;
        if (!engine.cards_in(zone).empty() || spec.kind == ZoneSpec::Kind::piles) {
            enqueue_cards(lua, queue, handler, handler + 2);
        }
    }
}

/// With the chain at the top of the stack.
[[noreturn]] void fail_as_runaway_chain(lua_State* lua) {
    std::vector<std::string> names{std::string(script::string_at(lua, event_at))};
    for (lua_Integer link = longest_chain; link > 0; --link) {
        lua_rawgeti(lua, -1, link);
        names.emplace_back(script::string_at(lua, -1));
        lua_pop(lua, 1);
        if (names.back() == names.front()) break;
    }
    std::ranges::reverse(names);
    if (names.front() == names.back()) {
        // The same circle is told alike wherever it is entered.
        names.pop_back();
        std::ranges::rotate(names, std::ranges::min_element(names));
        names.push_back(names.front());
    }
    for (std::string& name : names) name = fmt::format("\"{:.40}\"", name);
    script::fail(fmt::format("events set each other off more than {} deep: {}", longest_chain,
                             join(names, " leads to ")),
                 "say what ends the chain, such as that a card answers only once in a turn",
                 Code::endless);
}

int go_on_announcing(lua_State* lua, int /*status*/, lua_KContext done) {
    const int queue = lua_gettop(lua), handler = queue + 1;
    const Engine& engine = Engine::of(lua);
    while (lua_rawgeti(lua, queue, done + 1) != LUA_TNIL) {
        lua_rawgeti(lua, handler, handler_function);
        lua_rawgeti(lua, queue, done + 2);
        lua_rawgeti(lua, queue, done + 3);
        done += 3;
        const Handle card = handle_at(lua, -2), zone = handle_at(lua, -1);
        const bool has_card = card.kind == Object::card;
        if (!lua_isfunction(lua, handler + 1) ||
            (has_card && engine.table().zone_of(id<CardId>(card.id)) != id<ZoneId>(zone.id))) {
            lua_settop(lua, queue);
            continue;
        }
        if (handler_has(lua, handler, handler_is_once)) stop_handler_at(lua, handler);
        lua_pop(lua, has_card ? 1 : 2);
        lua_remove(lua, handler);
        luaL_checkstack(lua, queue, nullptr);
        for (int value = first_value_at; value < queue; ++value) lua_pushvalue(lua, value);
        lua_callk(lua, lua_gettop(lua) - handler, 0, done, script::continuation<go_on_announcing>);
    }
    lua_getfield(lua, LUA_REGISTRYINDEX, chain_key);
    lua_pushnil(lua);
    lua_rawseti(lua, -2, static_cast<lua_Integer>(lua_rawlen(lua, -2)));
    return 0;
}

int game_announce(lua_State* lua) {
    const Engine& engine = game_of(lua, "announce");
    text_at(lua, event_at, "announce", "the name of an event");
    engine.expect_game("game:announce");
    const int queue = lua_gettop(lua) + 1, list = queue + 1;
    if (lua_getfield(lua, LUA_REGISTRYINDEX, handlers_key) == LUA_TNIL ||
        lua_getfield(lua, -1, lua_tostring(lua, event_at)) == LUA_TNIL) {
        return 0;
    }
    lua_newtable(lua);
    lua_replace(lua, queue);
    for (lua_Integer item = 1; lua_rawgeti(lua, list, item) != LUA_TNIL; ++item) {
        if (handler_has(lua, list + 1, handler_function)) enqueue_calls(lua, engine, queue);
        lua_settop(lua, list);
    }
    if (lua_rawlen(lua, queue) == 0) return 0;

    luaL_getsubtable(lua, LUA_REGISTRYINDEX, chain_key);
    const int chain = lua_gettop(lua);
    if (static_cast<lua_Integer>(lua_rawlen(lua, chain)) == longest_chain)
        fail_as_runaway_chain(lua);
    lua_pushvalue(lua, event_at);
    append_top(lua, chain);
    lua_settop(lua, queue);
    return go_on_announcing(lua, LUA_OK, 0);
}

constexpr Declaration trigger_rows[] = {
    {"Game:on(event: string, handler: function, how?: TriggerOptions): fun()", binding<game_on>,
     "Has the handler called whenever the event is announced. Returns a function that stops it."},
    {"Game:announce(event: string, ...: any)", binding<game_announce>,
     "Calls the event's handlers with those values, oldest handler first, and returns when all "
     "are done."},
};

} // namespace

Topic trigger_topic() { return {"triggers", trigger_rows, {trigger_options}}; }

} // namespace playproof::rules
