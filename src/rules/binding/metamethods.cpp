#include "rules/binding/metamethods.hpp"

#include "base/text.hpp"
#include "rules/binding/arguments.hpp"
#include "rules/binding/counters.hpp"
#include "rules/binding/items.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::rules {

using script::fail;
using script::string_at;

namespace {

constexpr int key = 2;

bool key_is(lua_State* lua, std::string_view name) {
    return lua_type(lua, key) == LUA_TSTRING && string_at(lua, key) == name;
}

/// The names to suggest are the keys of the table at `known`, and those declared for `owner`.
[[noreturn]] void fail_to_find(lua_State* lua, std::string_view what, int known,
                               std::string_view owner = {}, std::string_view otherwise = {}) {
    const std::string_view name = string_at(lua, key);
    std::vector<std::string> names = script::text_keys(lua, known);
    for_each_member(owner, [&](const Declaration& row) {
        if (!owner.empty() && !row.function && row.name[0] != '[') names.emplace_back(row.name);
    });
    const bool explains = !otherwise.empty() && !nearest(name, names);
    fail(fmt::format("{} \"{}\"", what, name),
         explains ? std::string(otherwise) : suggest(name, names));
}

/// The position that the key names, from 0; past `size` if it names none.
std::size_t position_in(lua_State* lua, std::size_t size) {
    const lua_Integer position = lua_tointeger(lua, key);
    return position >= 1 ? static_cast<std::size_t>(position - 1) : size;
}

int read_of_zone(lua_State* lua, ZoneId zone) {
    Engine& engine = Engine::of(lua);
    if (lua_type(lua, key) != LUA_TSTRING) {
        const std::size_t size = engine.cards_in(zone).size(), position = position_in(lua, size);
        if (size == 0 && keeps_piles(engine, zone)) {
            engine.objects().push(lua, zone);
            ItemList(lua, -1, "piles").in_order();
            lua_geti(lua, -1, lua_tointeger(lua, key));
            return 1;
        }
        if (position >= size) return 0;
        engine.objects().push(lua, engine.card_at(zone, position));
        return 1;
    }
    lua_pushvalue(lua, key);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 1;
    if (key_is(lua, "name")) {
        script::push_string(lua, engine.catalogue().spec(zone).name);
    } else if (key_is(lua, "owner")) {
        engine.objects().push(lua, engine.catalogue().spec(zone).owner);
    } else {
        fail_to_find(lua, "a zone has nothing named", lua_upvalueindex(1), "Zone",
                     "a field belongs to one card, as in zone:top().name");
    }
    return 1;
}

[[noreturn]] void fail_in_list(lua_State* lua, int methods) {
    for (const script::Declarations moves = move_topic().rows; const Declaration& move : moves) {
        if (move.owner != "Zone" || !key_is(lua, move.name)) continue;
        fail(fmt::format("this is a list, and only a zone can {}", string_at(lua, key)),
             "move cards with zone:add(list); grow a list with table.insert(list, item)");
    }
    fail_to_find(lua, "a list has nothing named", methods, "List",
                 "a field belongs to one item, as in list[1].name");
}

/// For a counter that is looked for on the wrong object.
void expect_no_shared_counter(lua_State* lua, std::string_view what) {
    const std::string_view name = string_at(lua, key);
    if (std::ranges::count(counter_names(Engine::of(lua).catalogue(), false), name) == 0) return;
    fail(fmt::format("{} \"{}\"", what, name),
         fmt::format("that counter is shared, so it is game.counters.{}", name));
}

bool has_teams(const Engine& engine) {
    const std::string& rules = engine.rules_text();
    return !engine.result().teams.empty() || rules.find(":team(") != std::string::npos;
}

std::string hint_for_setting(lua_State* lua, std::string_view name, bool is_zone) {
    const Engine& engine = Engine::of(lua);
    if (is_zone) return fmt::format("move cards there with p.{}:add(cards)", name);
    if (name == "team") return "put players in a team with game:team(name, players)";
    if (const auto close = nearest(name, counter_names(engine.catalogue(), true))) {
        return fmt::format("did you mean \"{}\"?", *close);
    }
    if (lua_type(lua, key + 1) != LUA_TNUMBER && !lua_isboolean(lua, key + 1)) {
        return fmt::format("keep your own values in p.state, as in p.state.{} = ...", name);
    }
    return fmt::format(
        "declare it at the top level, with game:counter_each(\"{0}\"{1}); or keep it "
        "where no player or bot sees it, as in p.state.{0} = ...",
        name, lua_isboolean(lua, key + 1) ? ", { start = false }" : "");
}

[[noreturn, gnu::noinline]] void refuse_player_write(lua_State* lua) {
    luaL_getmetafield(lua, 1, "__index");
    lua_pushvalue(lua, key);
    lua_rawget(lua, -2);
    const bool is_zone = handle_at(lua, -1).kind == Object::zone;
    const std::string_view name = script::push_text(lua, key);
    if (lua_type(lua, key) == LUA_TSTRING && !is_zone) {
        expect_no_shared_counter(lua, "a player has no counter named");
    }
    fail(fmt::format("a player's \"{}\" cannot be set", name),
         hint_for_setting(lua, name, is_zone));
}

int next_by_seat(lua_State* lua) {
    const int players = Engine::of(lua).players();
    for (lua_Integer seat = lua_tointeger(lua, 2) + 1; seat <= players; ++seat) {
        lua_pushinteger(lua, seat);
        if (lua_rawgeti(lua, 1, seat) != LUA_TNIL) return 2;
        lua_pop(lua, 2);
    }
    return script::next_item(lua);
}

int next_of_cards(lua_State* lua) {
    if (handle_at(lua, 1).kind != Object::card_list) return script::next_item(lua);
    auto* list = static_cast<CardList*>(lua_touserdata(lua, 1));
    const auto position = static_cast<std::size_t>(lua_tointeger(lua, 2));
    if (position >= list->size) return 0;
    lua_pushinteger(lua, static_cast<lua_Integer>(position) + 1);
    Engine::of(lua).objects().push(lua, list->cards()[position]);
    return 2;
}

} // namespace

int describe_object(lua_State* lua) {
    Engine& engine = Engine::of(lua);
    const Handle object = handle_at(lua, 1);
    if (object.kind == Object::card) {
        script::push_string(lua, engine.catalogue().face(id<CardId>(object.id)).label);
    } else if (object.kind == Object::player) {
        lua_pushfstring(lua, "seat %d", static_cast<int>(object.id) + 1);
    } else if (object.kind == Object::zone) {
        script::push_string(lua, zone_label(engine, id<ZoneId>(object.id), std::nullopt));
    } else if (object.kind == Object::tokens) {
        script::push_string(lua, engine.catalogue().tokens[object.id]->name);
    } else if (object.kind == Object::die) {
        script::push_string(lua, engine.catalogue().dice[object.id].name);
    } else if (object.kind == Object::face) {
        script::push_string(lua, face_at(lua, 1, engine.catalogue()).label);
    } else {
        const ItemList items(lua, 1, "tostring");
        lua_pushliteral(lua, "");
        for (std::size_t item = 0; item < items.size(); ++item) {
            lua_pushstring(lua, item == 0 ? "" : ", ");
            items.push(item);
            script::push_text(lua, -1);
            lua_remove(lua, -2);
            lua_concat(lua, 3);
        }
    }
    return 1;
}

int read_missing_field(lua_State* lua) {
    if (lua_type(lua, key) == LUA_TSTRING) Engine::of(lua).objects().field(lua, key);
    return 0;
}

int read_missing_name(lua_State* lua) {
    if (lua_type(lua, key) != LUA_TSTRING) {
        fail(fmt::format("{} is no name of a {}", describe(lua, key),
                         string_at(lua, lua_upvalueindex(1))),
             "check the value between [ and ]");
    }
    // An id such as "event-cards" cannot follow a dot, so event_cards stands for it.
    luaL_gsub(lua, lua_tostring(lua, key), "_", "-");
    if (lua_rawget(lua, 1) != LUA_TNIL) return 1;
    fail_to_find(lua, fmt::format("there is no {} named", string_at(lua, lua_upvalueindex(1))), 1);
}

int read_missing_of_game(lua_State* lua) {
    if (lua_type(lua, key) != LUA_TSTRING) return 0;
    if (!key_is(lua, "round_number")) {
        expect_no_shared_counter(lua, "game has nothing named");
        fail_to_find(lua, "game has nothing named", 1, "Game",
                     "options are in game.options, zones in game.zones, your own values in "
                     "game.state");
    }
    lua_pushinteger(lua, Engine::of(lua).result().rounds);
    return 1;
}

int read_missing_of_player(lua_State* lua) {
    if (lua_type(lua, key) != LUA_TSTRING) return 0;
    if (key_is(lua, "team")) {
        if (has_teams(Engine::of(lua))) return 0;
        fail("a player has no team yet", "form teams with game:team(name, players)");
    }
    expect_no_shared_counter(lua, "a player has nothing named");
    fail_to_find(
        lua, "a player has nothing named", 1, "Player",
        fmt::format("declare it with game:counter_each or game:zone_each, or keep it in p.state.{}",
                    string_at(lua, key)));
}

int read_missing_of_list(lua_State* lua) {
    if (lua_type(lua, key) != LUA_TSTRING) return 0;
    fail_in_list(lua, 1);
}

int read_zone(lua_State* lua) { return read_of_zone(lua, id<ZoneId>(handle_at(lua, 1).id)); }

int read_past_zone_methods(lua_State* lua) {
    return read_of_zone(lua, id<ZoneId>(lua_tointeger(lua, lua_upvalueindex(2))));
}

int read_card_list(lua_State* lua) {
    if (lua_type(lua, key) == LUA_TSTRING) {
        lua_pushvalue(lua, key);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 1;
        fail_in_list(lua, lua_upvalueindex(1));
    }
    if (handle_at(lua, 1).kind == Object::edited_list) {
        lua_getiuservalue(lua, 1, 1);
        lua_pushvalue(lua, key);
        lua_rawget(lua, -2);
        return 1;
    }
    auto* list = static_cast<CardList*>(lua_touserdata(lua, 1));
    const std::size_t position = position_in(lua, list->size);
    if (position >= list->size) return 0;
    Engine::of(lua).objects().push(lua, list->cards()[position]);
    return 1;
}

int write_card_list(lua_State* lua) {
    if (lua_type(lua, key) != LUA_TNUMBER) {
        fail("a list takes only numbered items", "keep named values in a table of your own");
    }
    auto* list = static_cast<CardList*>(lua_touserdata(lua, 1));
    if (handle_at(lua, 1).kind == Object::card_list) {
        lua_createtable(lua, static_cast<int>(list->size) + 1, 0);
        ItemList(lua, 1, "a list").append_to_top();
        lua_setiuservalue(lua, 1, 1);
        list->identity.kind = static_cast<std::uint32_t>(Object::edited_list);
    }
    lua_getiuservalue(lua, 1, 1);
    lua_insert(lua, key);
    lua_rawset(lua, key);
    return 0;
}

int write_player(lua_State* lua) {
    if (assign_counter(lua)) return 0;
    if (!key_is(lua, "state")) refuse_player_write(lua);
    luaL_getmetafield(lua, 1, "__index");
    lua_insert(lua, key);
    lua_rawset(lua, key);
    return 0;
}

int refuse_write(lua_State* lua) {
    const Object kind = handle_at(lua, 1).kind;
    if (kind == Object::zone && lua_getiuservalue(lua, 1, 1) == LUA_TTABLE) {
        fail(fmt::format("a space's \"{}\" cannot be set: a space is as it was printed",
                         script::push_text(lua, key)),
             "put tokens or pawns on it, or keep a table of your own with the space as its key");
    }
    if (kind == Object::die || kind == Object::face) {
        fail(fmt::format("{} cannot be changed", describe(lua, 1)),
             "roll again; or keep what you make of it in a variable or a counter");
    }
    if (kind == Object::zone) {
        fail("a zone cannot be written to",
             "cards move only by add and deal; zone:sorted(key) gives a sorted copy");
    }
    const std::string_view name = script::push_text(lua, key);
    if (kind == Object::card) {
        fail(fmt::format("a card's \"{}\" cannot be set: a card is as it was printed", name),
             "put tokens on it, or keep a table of your own with the card as its key");
    }
    if (lua_type(lua, key) == LUA_TSTRING) expect_no_shared_counter(lua, "game has nothing named");
    fail(fmt::format("game.{} cannot be set", name),
         fmt::format("keep your own values in game.state, as in game.state.{} = ...", name));
}

int length_of_zone(lua_State* lua) {
    const Engine& engine = Engine::of(lua);
    const auto zone = id<ZoneId>(handle_at(lua, 1).id);
    std::size_t size = engine.cards_in(zone).size();
    if (size == 0 && keeps_piles(engine, zone)) size = cards_in_piles(engine, zone);
    lua_pushinteger(lua, static_cast<lua_Integer>(size));
    return 1;
}

int length_of_card_list(lua_State* lua) {
    const auto* list = static_cast<const CardList*>(lua_touserdata(lua, 1));
    if (static_cast<Object>(list->identity.kind) == Object::card_list) {
        lua_pushinteger(lua, list->size);
    } else {
        lua_getiuservalue(lua, 1, 1);
        lua_len(lua, -1);
    }
    return 1;
}

int go_through(lua_State* lua) {
    const Object kind = handle_at(lua, 1).kind;
    const bool is_list = kind == Object::card_list || kind == Object::edited_list;
    if (kind == Object::zone) {
        ItemList(lua, 1, "ipairs").in_order().detach();
    } else if (!is_list && !lua_istable(lua, 1)) {
        fail_argument(lua, 1, "ipairs", "a list or zone");
    }
    if (kind != Object::none) {
        lua_pushcfunction(lua, next_of_cards);
    } else {
        lua_pushcfunction(lua, Engine::of(lua).objects().is_by_seat(lua, 1) ? next_by_seat
                                                                            : script::next_item);
    }
    lua_pushvalue(lua, 1);
    lua_pushinteger(lua, 0);
    return 3;
}

} // namespace playproof::rules
