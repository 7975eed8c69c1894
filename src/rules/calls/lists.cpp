#include "rules/binding/arguments.hpp"
#include "rules/binding/items.hpp"
#include "rules/binding/moving.hpp"
#include "rules/binding/odd_cells.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

// The reads that zones and lists share.

namespace playproof::rules {
namespace {

int push_end(lua_State* lua, bool top) {
    const Handle self = handle_at(lua, 1);
    const ItemList items(lua, 1, top ? "top" : "bottom");
    if (self.kind == Object::zone && !items.zone()) {
        fail_without_pile(Engine::of(lua), id<ZoneId>(self.id), top ? "top()" : "bottom()");
    }
    if (items.size() == 0) {
        lua_pushnil(lua);
        return 1;
    }
    const std::size_t position = top ? items.size() - 1 : 0;
    if (items.zone()) Engine::of(lua).card_at(*items.zone(), position);
    items.push(position);
    return 1;
}

int list_top(lua_State* lua) { return push_end(lua, true); }
int list_bottom(lua_State* lua) { return push_end(lua, false); }

[[gnu::noinline]] void put_in_order(Engine& engine, ZoneId zone, CardList& list) {
    engine.fix_order(zone);
    std::vector<std::size_t> places(engine.catalogue().cards.size());
    std::size_t place = 0;
    for (const CardId card : engine.cards_in(zone)) places[index(card)] = place++;
    std::ranges::stable_sort(list.cards(), list.cards() + list.size, {},
                             [&](CardId card) { return places[index(card)]; });
}

/// Pushes the items whose test gives `wanted`, in order.
[[gnu::flatten]] int push_selection(lua_State* lua, const char* call, bool wanted) {
    ItemList items(lua, 1, call);
    const std::optional<ZoneId> zone = items.zone();
    const ItemTest test(lua, 2, items, call);
    Sublist chosen(lua, items);
    chosen.add_each(test, wanted);
    // The order of a shuffled zone is left to chance for as long as it cannot matter.
    if (!zone || chosen.size() < 2) return 1;
    Engine& engine = Engine::of(lua);
    if (engine.table().zone(*zone).undrawn_to == 0) return 1;
    put_in_order(engine, *zone, *static_cast<CardList*>(lua_touserdata(lua, -1)));
    return 1;
}

int list_where(lua_State* lua) { return push_selection(lua, "where", true); }

int list_except(lua_State* lua) {
    // Leaving out nil, such as a pass, leaves them all.
    if (lua_gettop(lua) == 2 && lua_isnil(lua, 2)) {
        lua_pop(lua, 1);
        return push_selection(lua, "except", true);
    }
    if (lua_gettop(lua) == 1) fail_argument(lua, 2, "except", "a test or an item");
    return push_selection(lua, "except", false);
}

int push_bounded(lua_State* lua, const char* call, bool is_upper) {
    constexpr int bound_at = 3;
    ItemList items = ItemList(lua, 1, call).in_order();
    if (lua_type(lua, bound_at) != LUA_TNUMBER) {
        fail_argument(lua, bound_at, call, "a key and then a number, as in (\"cost\", 3)");
    }
    const double bound = lua_tonumber(lua, bound_at);
    const ItemKey key(lua, 2, items, call);
    Sublist chosen(lua, items);
    const bool are_numbers = key.field() && key.field()->has_only_numbers;
    for (std::size_t item = 0; item < items.size(); ++item) {
        // A card without the field has a NaN there, which is within no bound.
        double value = std::numeric_limits<double>::quiet_NaN();
        if (are_numbers) {
            value = std::bit_cast<double>(key.field()->identities[index(items.cards()[item])]);
        } else {
            const int type = key.push(item);
            if (type != LUA_TNIL && type != LUA_TNUMBER) {
                script::fail(
                    fmt::format("{} cannot compare {} with a number", call, describe(lua, -1)),
                    "give it a field that holds numbers, or a function that returns one");
            }
            if (type == LUA_TNUMBER) value = lua_tonumber(lua, -1);
            lua_pop(lua, 1);
        }
        if (is_upper ? value <= bound : value >= bound) {
            chosen.add(item);
        } else if (std::isnan(value) && key.field()) {
            check_blank_cell(lua, items.cards()[item], *key.field(), call);
        }
    }
    return 1;
}

int list_at_most(lua_State* lua) { return push_bounded(lua, "at_most", true); }
int list_at_least(lua_State* lua) { return push_bounded(lua, "at_least", false); }

int list_count(lua_State* lua) {
    ItemList items(lua, 1, "count");
    const ItemTest test(lua, 2, items, "count");
    lua_Integer count = 0;
    test.for_each([&](std::size_t, bool passes) { count += passes ? 1 : 0; });
    lua_pushinteger(lua, count);
    return 1;
}

int list_has(lua_State* lua) {
    ItemList items(lua, 1, "has");
    const ItemTest test(lua, 2, items, "has");
    std::size_t item = 0;
    while (item < items.size() && !test(item)) ++item;
    lua_pushboolean(lua, item < items.size() ? 1 : 0);
    return 1;
}

int list_find(lua_State* lua) {
    push_selection(lua, "find", true);
    lua_geti(lua, -1, 1);
    return 1;
}

int list_sum(lua_State* lua) {
    ItemList items(lua, 1, "sum");
    const ItemKey key(lua, 2, items, "sum");
    if (key.field() && !key.field()->wholes.empty()) {
        lua_Integer sum = 0;
        for (const CardId card : items.cards()) sum += key.field()->wholes[index(card)];
        lua_pushinteger(lua, sum);
        return 1;
    }
    lua_pushinteger(lua, 0);
    for (std::size_t item = 0; item < items.size(); ++item) {
        const int type = key.push(item);
        if (type == LUA_TNIL) {
            lua_pop(lua, 1);
        } else if (type == LUA_TNUMBER) {
            lua_arith(lua, LUA_OPADD);
        } else if (handle_at(lua, -1).kind == Object::face) {
            fail_face_as_number(lua, lua_gettop(lua));
        } else {
            script::fail(fmt::format("sum cannot add {}", describe(lua, -1)),
                         "give it a field that holds numbers, or a function that returns one");
        }
    }
    return 1;
}

int push_extreme(lua_State* lua, const char* call, bool highest) {
    ItemList items(lua, 1, call);
    const ItemKey key(lua, 2, items, call);
    lua_pushnil(lua);
    const int best = lua_gettop(lua), value = best + 1;
    for (std::size_t item = 0; item < items.size(); ++item) {
        if (key.push(item) != LUA_TNIL) {
            const int other = lua_isnil(lua, best) ? value : best;
            const bool beats =
                highest ? is_below(lua, other, value, call) : is_below(lua, value, other, call);
            if (beats || other == value) lua_copy(lua, value, best);
        }
        lua_pop(lua, 1);
    }
    return 1;
}

int list_max(lua_State* lua) { return push_extreme(lua, "max", true); }
int list_min(lua_State* lua) { return push_extreme(lua, "min", false); }

bool has_lower_key(lua_State* lua, int first, int second, int keys) {
    lua_rawgeti(lua, keys, lua_tointeger(lua, first));
    lua_rawgeti(lua, keys, lua_tointeger(lua, second));
    const bool lower = is_below(lua, -2, -1, "sorted");
    lua_pop(lua, 2);
    return lower;
}

int list_sorted(lua_State* lua) {
    constexpr int keys = 3, order = 4;
    ItemList items = ItemList(lua, 1, "sorted").in_order();
    lua_settop(lua, 2);
    const ItemKey key(lua, 2, items, "sorted");
    const auto size = static_cast<int>(items.size());
    lua_createtable(lua, size, 0);
    lua_createtable(lua, size, 0);
    for (int position = 1; position <= size; ++position) {
        key.push(position - 1);
        lua_rawseti(lua, keys, position);
        lua_pushinteger(lua, position);
        lua_rawseti(lua, order, position);
    }
    script::stable_sort(lua, order, has_lower_key, keys);
    Sublist sorted(lua, items);
    for (int position = 1; position <= size; ++position) {
        lua_rawgeti(lua, order, position);
        sorted.add(static_cast<std::size_t>(lua_tointeger(lua, -1) - 1));
        lua_pop(lua, 1);
    }
    return 1;
}

int list_map(lua_State* lua) {
    ItemList items = ItemList(lua, 1, "map").in_order();
    const ItemKey key(lua, 2, items, "map");
    push_plain_list(lua, items.size());
    lua_Integer size = 0;
    for (std::size_t item = 0; item < items.size(); ++item) {
        key.push(item) == LUA_TNIL ? lua_pop(lua, 1) : lua_rawseti(lua, -2, ++size);
    }
    return 1;
}

/// A zone's is shuffled lazily; a list's at once, by rolls that nobody sees.
int list_shuffle(lua_State* lua) {
    Engine& engine = Engine::of(lua);
    lua_settop(lua, 1);
    lua_pushvalue(lua, 1);
    if (const Handle self = handle_at(lua, 1); self.kind == Object::zone) {
        const auto zone = id<ZoneId>(self.id);
        if (!keeps_piles(engine, zone)) {
            engine.shuffle(zone);
            return 1;
        }
        const PilesSpec& piles = engine.catalogue().piles[engine.catalogue().spec(zone).group];
        for (std::size_t pile = 0; pile < piles.values.size(); ++pile) {
            if (!engine.cards_in(piles.pile(pile)).empty()) engine.shuffle(piles.pile(pile));
        }
        return 1;
    }
    const ItemList items(lua, 1, "shuffle");
    for (auto left = static_cast<std::uint32_t>(items.size()); left > 1; --left) {
        const std::uint32_t other = engine.draw({Draw::Kind::roll, left}) + 1;
        lua_geti(lua, 2, left);
        lua_geti(lua, 2, other);
        lua_seti(lua, 2, left);
        lua_seti(lua, 2, other);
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

/// Pushes the far cheaper kind of list, if there are only zones, card lists and empty tables.
bool join_card_lists(lua_State* lua, const Engine& engine, int given) {
    bool any = false;
    for (int at = 2; at <= given; ++at) {
        const Object kind = handle_at(lua, at).kind;
        const bool are_cards = kind == Object::zone || kind == Object::card_list;
        if (!are_cards && !is_empty_table(lua, at)) return false;
        any = any || are_cards;
    }
    if (!any) return false;
    const std::span<const CardId> cards = cards_at(lua, 2, "list", given);
    engine.objects().push_card_list(lua, cards, cards.size());
    return true;
}

int game_list(lua_State* lua) {
    const int given = lua_gettop(lua);
    const Engine& engine = game_of(lua, "list");
    if (join_card_lists(lua, engine, given)) return 1;
    engine.objects().push_list(lua, 0);
    for (int at = 2; at <= given; ++at) {
        const Object kind = handle_at(lua, at).kind;
        if (kind == Object::card || kind == Object::player || kind == Object::face ||
            kind == Object::die || lua_isstring(lua, at) != 0) {
            lua_pushvalue(lua, at);
            lua_rawseti(lua, -2, static_cast<lua_Integer>(lua_rawlen(lua, -2)) + 1);
        } else {
            ItemList(lua, at, "list").in_order().append_to_top();
        }
    }
    return 1;
}

constexpr Declaration list_rows[] = {
    {"@class List", "Cards, players or anything else, in order. `#list`, `ipairs` and `table.*` "
                    "work on it. A test is `(field, value)`, `(field)` for a true value, `({ field "
                    "= value })`, a function, an item or a list of items."},
    {"@alias Key string|fun(item: any): any", "A field's name, or a function of the item."},
    {"List.[integer]: any", "An item, from 1, or nil. A zone's first is its bottom card."},
    {"List:top(): any", binding<list_top>, "The last item, or nil."},
    {"List:bottom(): any", binding<list_bottom>, "The first item, or nil."},
    {"List:where(test?: Key|table, value?: any): List", binding<list_where>,
     "A new list of the items that pass the test; without a test, of them all."},
    {"List:except(test: Key|table|Cards|Player, value?: any): List", binding<list_except>,
     "A new list of the items that fail the test."},
    {"List:at_most(key: Key, number: number): List", binding<list_at_most>,
     "A new list of the items whose key is that number or less, as in `at_most(\"cost\", "
     "p.coins)`. "
     "It is much faster than a test by a function."},
    {"List:at_least(key: Key, number: number): List", binding<list_at_least>,
     "Likewise, that number or more. Both leave out an item whose key is nil."},
    {"List:count(test?: Key|table, value?: any): integer", binding<list_count>,
     "How many pass the test; without a test, how many there are."},
    {"List:has(test: Key|table|Card|Player, value?: any): boolean", binding<list_has>,
     "Whether any item passes the test."},
    {"List:find(test: Key|table, value?: any): any", binding<list_find>,
     "The first item that passes the test, or nil."},
    {"List:sum(key?: Key): number", binding<list_sum>, "The total, in which nil counts as 0."},
    {"List:max(key?: Key): any", binding<list_max>,
     "The highest value, or nil if no item has one. `game:best` gives the item."},
    {"List:min(key?: Key): any", binding<list_min>, "The lowest value, or nil."},
    {"List:sorted(key?: Key): List", binding<list_sorted>,
     "A new list, rising by the key. Equal items keep their order."},
    {"List:map(key: Key): List", binding<list_map>,
     "A new list of each item's key, leaving out nil."},
    {"List:shuffle()", binding<list_shuffle>, "Shuffles a zone or a list."},
    {"Game:list(...: List|any[]): List", binding<game_list>,
     "A new list, with these calls, of the items of any lists, zones or tables."},
};

} // namespace

Topic list_topic() { return {"lists", list_rows}; }

} // namespace playproof::rules
