#include "rules/binding/arguments.hpp"

#include "base/text.hpp"
#include "rules/binding/items.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::rules {

using script::fail;
using script::string_at;

namespace {

constexpr int deepest_nest = 4;
constexpr std::size_t most_gathered = 1'000'000;

std::uint32_t object_at(lua_State* lua, int at, Object kind, const char* call, const char* wanted) {
    const Handle object = handle_at(lua, at);
    if (object.kind != kind) fail_argument(lua, at, call, wanted);
    return object.id;
}

Seats team_at(lua_State* lua, int at, const char* call) {
    const std::vector<Team>& teams = Engine::of(lua).result().teams;
    if (teams.empty())
        fail_argument(lua, at, call, R"("all", "nobody", a player or a list of players)");
    const std::string_view name = string_at(lua, at);
    if (const auto team = std::ranges::find(teams, name, &Team::name); team != teams.end()) {
        return team->seats;
    }
    std::vector<std::string> names;
    for (const Team& team : teams) names.emplace_back(team.name);
    fail(fmt::format("{} is given \"{:.60}\", but no team has that name", call, name),
         suggest(name, names));
}

std::string hint_for_face(lua_State* lua, int at) {
    const Fields& fields = *face_at(lua, at, Engine::of(lua).catalogue()).fields;
    const auto number =
        std::ranges::find_if(fields, [](const Field& field) { return field.value.is_number(); });
    return fmt::format("read one of its fields, as in face.{0} or faces:sum(\"{0}\")",
                       number == fields.end() ? "value" : number->name);
}

/// In one pass, if the table is a plain run of cards.
bool gather_run_of_cards(lua_State* lua, int table, std::vector<CardId>& gathered) {
    const std::size_t before = gathered.size();
    lua_Integer position = 0;
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
        const Handle item = handle_at(lua, -1);
        if (item.kind != Object::card || lua_isinteger(lua, -2) == 0 ||
            lua_tointeger(lua, -2) != position + 1) {
            lua_pop(lua, 2);
            gathered.resize(before);
            return false;
        }
        gathered.push_back(id<CardId>(item.id));
        ++position;
    }
    return true;
}

void gather_cards(lua_State* lua, int at, const char* call, std::vector<CardId>& gathered,
                  int depth) {
    if (gathered.size() > most_gathered) {
        fail(fmt::format("{} is given more than {} cards, counting repeats", call,
                         thousands(most_gathered)),
             "look for a loop that keeps adding to a list");
    }
    if (const Handle object = handle_at(lua, at); object.kind == Object::card) {
        return gathered.push_back(id<CardId>(object.id));
    }
    if (at > 0 && lua_istable(lua, at) && gather_run_of_cards(lua, at, gathered)) return;
    const char* wanted = depth == 0 ? "a card, or a list or zone of cards" : "only cards";
    if (depth > deepest_nest) fail_argument(lua, at, call, wanted);
    const ItemList items = ItemList(lua, at, call, wanted).in_order();
    if (items.are_cards()) {
        gathered.insert(gathered.end(), items.cards().begin(), items.cards().end());
        return;
    }
    for (std::size_t item = 0; item < items.size(); ++item) {
        items.push(item);
        gather_cards(lua, -1, call, gathered, depth + 1);
        lua_pop(lua, 1);
    }
}

} // namespace

std::string describe(lua_State* lua, int at) {
    const Handle object = handle_at(lua, at);
    switch (object.kind) {
    case Object::card:
        return "the card " + Engine::of(lua).catalogue().face(id<CardId>(object.id)).label;
    case Object::player: return "the player in " + seat_label(id<Seat>(object.id));
    case Object::zone: {
        const auto zone = id<ZoneId>(object.id);
        const bool is_space = Engine::of(lua).catalogue().spec(zone).kind == ZoneSpec::Kind::space;
        return (is_space ? "the space " : "the zone ") + quoted_zone(Engine::of(lua), zone);
    }
    case Object::die:
        return fmt::format("the die \"{}\"", Engine::of(lua).catalogue().dice[object.id].id);
    case Object::face:
        return fmt::format("the face \"{}\" of a die",
                           face_at(lua, at, Engine::of(lua).catalogue()).label);
    case Object::tokens: return "a kind of token";
    case Object::card_list:
    case Object::edited_list: return "a list";
    case Object::none: break;
    }
    switch (lua_type(lua, at)) {
    case LUA_TNONE: return "nothing";
    case LUA_TNIL: return "nil";
    case LUA_TBOOLEAN: return lua_toboolean(lua, at) != 0 ? "true" : "false";
    case LUA_TNUMBER: return fmt::format("the number {}", lua_tonumber(lua, at));
    case LUA_TSTRING: return fmt::format("the text \"{:.60}\"", string_at(lua, at));
    default: return fmt::format("a {}", luaL_typename(lua, at));
    }
}

void fail_argument(lua_State* lua, int at, std::string_view call, std::string_view wanted) {
    std::string hint = "check the values given to it, and their order";
    if (lua_isnone(lua, at)) {
        hint = "add it; or, if the call is written with a dot, use a colon";
    } else if (lua_isnil(lua, at)) {
        hint = "a pass, the top of an empty zone and a value that was never set are all nil";
    } else if (handle_at(lua, at).kind == Object::face) {
        hint = hint_for_face(lua, at);
    }
    fail(fmt::format("{} needs {}, but was given {}", call, wanted, describe(lua, at)), hint);
}

void fail_without_colon(std::string_view owner, std::string_view call) {
    fail(fmt::format("{} is called with a dot, and needs a colon", call),
         fmt::format("write {}:{}(...)", owner, call));
}

void fail_face_as_number(lua_State* lua, int face) {
    fail(fmt::format("{} is used as a number", describe(lua, face)), hint_for_face(lua, face));
}

Engine& top_level_of(lua_State* lua, const char* call) {
    Engine& engine = game_of(lua, call);
    if (engine.in_game()) {
        fail(fmt::format("game:{} is called during a game", call),
             "move it to the top of the script, outside every function");
    }
    return engine;
}

CardId card_at(lua_State* lua, int at, const char* call) {
    return id<CardId>(object_at(lua, at, Object::card, call, "a card"));
}

ZoneId zone_at(lua_State* lua, int at, const char* call) {
    return id<ZoneId>(object_at(lua, at, Object::zone, call, "a zone"));
}

Seat seat_at(lua_State* lua, int at, const char* call) {
    return id<Seat>(object_at(lua, at, Object::player, call, "a player"));
}

std::string_view text_at(lua_State* lua, int at, const char* call, const char* wanted) {
    if (lua_type(lua, at) != LUA_TSTRING) fail_argument(lua, at, call, wanted);
    return string_at(lua, at);
}

std::string_view word_at(lua_State* lua, int at) {
    return lua_isstring(lua, at) != 0 ? string_at(lua, at) : "";
}

std::int64_t converted_whole_at(lua_State* lua, int at, const char* call, std::int64_t least) {
    int is_whole = 0;
    const lua_Integer number = lua_tointegerx(lua, at, &is_whole);
    if (is_whole == 0 || number < least) {
        fail_argument(lua, at, call, fmt::format("a whole number from {} up", least));
    }
    if (number > largest_whole) {
        fail_argument(lua, at, call, fmt::format("a number up to {}", thousands(largest_whole)));
    }
    return number;
}

Seats viewers_at(lua_State* lua, int at, const char* call) {
    if (lua_type(lua, at) == LUA_TSTRING) {
        if (string_at(lua, at) == "all") return Seats::everyone();
        if (string_at(lua, at) == "nobody") return {};
        return team_at(lua, at, call);
    }
    if (lua_isfunction(lua, at)) {
        at = lua_absindex(lua, at);
        Seats seats;
        for (int seat = 0; seat < Engine::of(lua).players(); ++seat) {
            lua_pushvalue(lua, at);
            Engine::of(lua).objects().push(lua, id<Seat>(seat));
            lua_call(lua, 1, 1);
            if (lua_toboolean(lua, -1) != 0) seats |= Seats(id<Seat>(seat));
            lua_pop(lua, 1);
        }
        return seats;
    }
    if (handle_at(lua, at).kind == Object::player) return Seats(seat_at(lua, at, call));
    const ItemList players(lua, at, call, "a player or a list of players");
    Seats seats;
    for (std::size_t item = 0; item < players.size(); ++item) {
        players.push(item);
        seats |= Seats(seat_at(lua, -1, call));
        lua_pop(lua, 1);
    }
    return seats;
}

bool has_settings(lua_State* lua, int at, const char* call, script::Declarations known) {
    if (lua_isnoneornil(lua, at)) return false;
    const auto wanted = [&] {
        return fmt::format("settings such as {{ {} = ... }}", known.front().name);
    };
    if (!lua_istable(lua, at)) fail_argument(lua, at, call, wanted());
    const auto is_known = [&](std::string_view name) {
        return std::ranges::find(known, name, &Declaration::name) != known.end();
    };
    bool all_known = true;
    for (lua_pushnil(lua); lua_next(lua, at) != 0; lua_pop(lua, 1)) {
        all_known = all_known && lua_type(lua, -2) == LUA_TSTRING && is_known(string_at(lua, -2));
    }
    if (all_known) return true;
    std::vector<std::string> names;
    for (const Declaration& setting : known) names.emplace_back(setting.name);
    for (const std::string& name : script::text_keys(lua, at)) {
        if (is_known(name)) continue;
        fail(fmt::format("{} has no setting named \"{}\"", call, name), suggest(name, names));
    }
    fail(fmt::format("{} needs {}, but was given a list", call, wanted()), "name each value");
}

bool push_setting(lua_State* lua, int settings, const char* name) {
    if (!lua_istable(lua, settings)) return false;
    lua_getfield(lua, settings, name);
    if (lua_toboolean(lua, -1) != 0) return true;
    lua_pop(lua, 1);
    return false;
}

bool is_set(lua_State* lua, int settings, const char* name) {
    if (!push_setting(lua, settings, name)) return false;
    lua_pop(lua, 1);
    return true;
}

int keep_function(lua_State* lua, int settings, const char* name) {
    if (!push_setting(lua, settings, name)) return LUA_NOREF;
    if (!lua_isfunction(lua, -1)) fail_argument(lua, -1, name, "a function");
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

void read_scores(lua_State* lua, int at, const char* what, std::vector<double>& scores) {
    const Engine& engine = Engine::of(lua);
    at = lua_absindex(lua, at);
    if (!lua_isfunction(lua, at) && !lua_istable(lua, at)) {
        fail_argument(lua, at, what, "a function of the player, or a table by seat");
    }
    scores.clear();
    for (int seat = 0; seat < engine.players(); ++seat) {
        if (lua_isfunction(lua, at)) {
            lua_pushvalue(lua, at);
            engine.objects().push(lua, id<Seat>(seat));
            lua_call(lua, 1, 1);
        } else if (lua_geti(lua, at, seat + 1) == LUA_TNIL) {
            lua_pop(lua, 1);
            engine.objects().push(lua, id<Seat>(seat));
            lua_gettable(lua, at);
        }
        if (lua_type(lua, -1) != LUA_TNUMBER || !std::isfinite(lua_tonumber(lua, -1))) {
            fail(fmt::format("{} of seat {} is {}", what, seat + 1, describe(lua, -1)),
                 "it must be a finite number for every player; a function needs a return");
        }
        scores.push_back(lua_tonumber(lua, -1));
        lua_pop(lua, 1);
    }
}

std::span<const CardId> cards_at(lua_State* lua, int at, const char* call, int last) {
    std::vector<CardId>& gathered = Engine::of(lua).card_buffer();
    gathered.clear();
    for (last = std::max(at, last); at <= last; ++at) gather_cards(lua, at, call, gathered, 0);
    return gathered;
}

} // namespace playproof::rules
