#include "base/text.hpp"
#include "rules/binding/arguments.hpp"
#include "rules/binding/metamethods.hpp"
#include "rules/binding/printed.hpp"

#include <fmt/core.h>

#include <new>

namespace playproof::rules {
namespace {

constexpr Declaration route_options[] = {
    {"RouteOptions.through?: fun(space: Space): boolean",
     "`function(space)`, true for the spaces that may be stepped on, the last one included."},
};

struct Standpoint {
    ZoneId zone{};
    const MapSpec& map;
    std::uint32_t space = 0;
};

Standpoint standpoint_of(lua_State* lua, const char* call) {
    const Catalogue& catalogue = Engine::of(lua).catalogue();
    const auto zone = id<ZoneId>(self_of(lua, Object::zone, "space", call));
    const ZoneSpec& spec = catalogue.spec(zone);
    if (spec.kind != ZoneSpec::Kind::space) fail_argument(lua, 1, call, "a space");
    return {zone, catalogue.maps[spec.group], spec.member};
}

/// The second argument, which must be a space of the same map.
std::uint32_t destination_of(lua_State* lua, const Standpoint& from, const char* call) {
    const Catalogue& catalogue = Engine::of(lua).catalogue();
    const Handle object = handle_at(lua, 2);
    if (object.kind != Object::zone ||
        catalogue.spec(id<ZoneId>(object.id)).kind != ZoneSpec::Kind::space) {
        if (lua_isnoneornil(lua, 2)) fail_argument(lua, 2, call, "a space");
        script::fail(
            fmt::format("{} needs a space, but was given {}", call, describe(lua, 2)),
            "board:space(id) finds one by its id, and game:zone_of(pawn) by what is on it");
    }
    const ZoneSpec& spec = catalogue.spec(id<ZoneId>(object.id));
    if (&catalogue.maps[spec.group] != &from.map) {
        script::fail(fmt::format("{} is on the board \"{}\", and {} is on \"{}\"", describe(lua, 1),
                                 from.map.board->id, describe(lua, 2),
                                 catalogue.maps[spec.group].board->id),
                     "no link leads from one board to another; put both spaces on one");
    }
    return spec.member;
}

const Reach& reach_of(lua_State* lua, const Standpoint& from, const char* call) {
    constexpr int settings = 3;
    Engine& engine = Engine::of(lua);
    if (!has_settings(lua, settings, call, route_options) ||
        !push_setting(lua, settings, "through")) {
        return engine.reach_from(from.zone);
    }
    if (!lua_isfunction(lua, -1)) fail_argument(lua, -1, "through", "a function of the space");
    const int test = lua_gettop(lua);
    // The script may fail or ask for another way meanwhile, so the answers are kept in Lua.
    const std::size_t count = from.map.spaces.size();
    auto* const open = static_cast<char*>(lua_newuserdatauv(lua, count, 0));
    for (std::size_t space = 0; space < count; ++space) {
        lua_pushvalue(lua, test);
        engine.objects().push(lua, from.map.zone(space));
        lua_call(lua, 1, 1);
        open[space] = static_cast<char>(lua_toboolean(lua, -1));
        lua_pop(lua, 1);
    }
    return engine.reach_from(from.zone, {open, count});
}

/// Into the list at the top of the stack.
void set_space(lua_State* lua, const MapSpec& map, std::size_t space, std::size_t position) {
    Engine::of(lua).objects().push(lua, map.zone(space));
    lua_rawseti(lua, -2, static_cast<lua_Integer>(position));
}

int space_neighbours(lua_State* lua) {
    const Standpoint from = standpoint_of(lua, "neighbours");
    const std::vector<std::uint32_t>& links = from.map.spaces[from.space].links;
    Engine::of(lua).objects().push_list(lua, links.size());
    for (std::size_t at = 0; at < links.size(); ++at) set_space(lua, from.map, links[at], at + 1);
    return 1;
}

int space_distance(lua_State* lua) {
    const Standpoint from = standpoint_of(lua, "distance");
    const std::uint32_t to = destination_of(lua, from, "distance");
    const std::uint16_t steps = reach_of(lua, from, "distance").steps[to];
    steps == Reach::no_way ? lua_pushnil(lua) : lua_pushinteger(lua, steps);
    return 1;
}

int space_within(lua_State* lua) {
    const Standpoint from = standpoint_of(lua, "within");
    const std::int64_t steps = whole_at(lua, 2, "within");
    const Reach& reach = reach_of(lua, from, "within");
    std::size_t end = 1;
    while (end < reach.order.size() && reach.steps[reach.order[end]] <= steps) ++end;
    Engine::of(lua).objects().push_list(lua, end - 1);
    for (std::size_t at = 1; at < end; ++at) set_space(lua, from.map, reach.order[at], at);
    return 1;
}

int space_path(lua_State* lua) {
    const Standpoint from = standpoint_of(lua, "path");
    const std::uint32_t to = destination_of(lua, from, "path");
    const Reach& reach = reach_of(lua, from, "path");
    if (reach.steps[to] == Reach::no_way) {
        lua_pushnil(lua);
        return 1;
    }
    Engine::of(lua).objects().push_list(lua, reach.steps[to]);
    for (std::size_t space = to; space != from.space; space = reach.previous[space]) {
        set_space(lua, from.map, space, reach.steps[space]);
    }
    return 1;
}

[[noreturn]] void fail_to_read_space(lua_State* lua, int fields) {
    const std::string_view name = script::string_at(lua, 2);
    std::vector<std::string> names = printed_names(lua, fields);
    for (std::string& call : script::text_keys(lua, lua_upvalueindex(1)))
        names.push_back(std::move(call));
    names.insert(names.end(), {"id", "name", "fields", "x", "y"});
    script::fail(fmt::format("a space has nothing named \"{}\"", name),
                 nearest(name, names) ? suggest(name, names)
                 : name == "links"    ? "space:neighbours() gives the spaces that it links to"
                                   : "give the board's spaces such a field, or keep it in a table "
                                     "of your own with the space as its key");
}

/// Its upvalue is the table of methods, as that of `read_zone` is.
int read_space(lua_State* lua) {
    if (lua_type(lua, 2) != LUA_TSTRING) return read_zone(lua);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 1;
    const std::string_view name = script::string_at(lua, 2);
    lua_getiuservalue(lua, 1, 1);
    if (name == "fields") return 1;
    const int fields = lua_gettop(lua);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, fields) != LUA_TNIL) return 1;
    const Standpoint here = standpoint_of(lua, "a field");
    const SpaceSpec& space = here.map.spaces[here.space];
    if (name == "id" || name == "name") {
        script::push_string(lua, space.id);
    } else if (name == "x" || name == "y") {
        lua_pushnumber(lua, name == "x" ? space.x : space.y);
    } else if (!is_printed_somewhere(lua, fields, 2)) {
        fail_to_read_space(lua, fields);
    }
    return 1;
}

/// Its upvalues are the board, its spaces by id, and its place in `Catalogue::maps`.
int board_space(lua_State* lua) {
    if (lua_rawequal(lua, 1, lua_upvalueindex(1)) == 0) fail_without_colon("board", "space");
    if (lua_isstring(lua, 2) == 0) fail_argument(lua, 2, "space", "a space's id");
    const std::string_view wanted = script::string_at(lua, 2);
    lua_settop(lua, 2);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(2)) != LUA_TNIL) return 1;
    const Catalogue& catalogue = Engine::of(lua).catalogue();
    const MapSpec& map = catalogue.maps[lua_tointeger(lua, lua_upvalueindex(3))];
    const Game* const written = catalogue.game->written.get();
    if (written && written->deck(map.board->id)->space(wanted)) return 1;
    std::vector<std::string> ids;
    for (const SpaceSpec& space : map.spaces) ids.push_back(space.id);
    script::fail(fmt::format(R"(the board "{}" has no space "{:.60}")", map.board->id, wanted),
                 suggest(wanted, ids));
}

void push_space_metatable(lua_State* lua) {
    lua_newtable(lua);
    for (const char* owner : {"List", "Zone", "Space"}) set_methods(lua, owner);
    lua_pushcclosure(lua, binding<read_space>, 1);
    make_metatable(lua, "space", binding<refuse_write>);
    script::set_function(lua, "__len", length_of_zone);
}

void push_board(lua_State* lua, std::size_t number, int space_metatable) {
    const Engine& engine = Engine::of(lua);
    const MapSpec& map = engine.catalogue().maps[number];
    lua_newtable(lua);
    const int board = lua_gettop(lua), printed = board + 1, by_id = board + 2, list = board + 3;
    push_printed_metatable(lua, *engine.catalogue().game, *map.board);
    lua_createtable(lua, 0, static_cast<int>(map.spaces.size()));
    push_plain_list(lua, map.spaces.size());
    for (std::size_t space = 0; space < map.spaces.size(); ++space) {
        new (lua_newuserdatauv(lua, sizeof(script::Identity), 1)) script::Identity{
            static_cast<std::uint32_t>(Object::zone), static_cast<std::uint32_t>(map.zone(space))};
        push_printed(lua, *map.spaces[space].fields, printed);
        lua_setiuservalue(lua, -2, 1);
        lua_pushvalue(lua, space_metatable);
        lua_setmetatable(lua, -2);
        engine.objects().adopt(lua, map.zone(space));
        lua_pushvalue(lua, -1);
        lua_setfield(lua, by_id, map.spaces[space].id.c_str());
        lua_rawseti(lua, list, static_cast<lua_Integer>(space) + 1);
    }
    lua_setfield(lua, board, "spaces");
    lua_copy(lua, board, printed);
    lua_pushinteger(lua, static_cast<lua_Integer>(number));
    script::set_function(lua, "space", binding<board_space>, 3);
    forbid_unknown(lua, "call or field of a board");
}

constexpr Declaration map_rows[] = {
    {"@class Board", "A board that has spaces."},
    {"@class Space: Zone", "A place on a board. It is a face-up zone, and can hold tokens."},
    {"Game.boards: table<string, Board>", "Each board that has spaces, by its id."},
    {"Board.spaces: List", "All its spaces, in the order of the game file."},
    {"Board:space(id: string): Space", binding<board_space>,
     "The space of that id; nil if a variant leaves it out."},
    {"Space.id: string", "The space's id."},
    {"Space.fields: table<string, any>",
     "A printed field, as of a card. `space.NAME` reads it too, unless a call has that name."},
    {"Space.x: number", "Where it is drawn, from left to right."},
    {"Space.y: number", "Where it is drawn, from top to bottom."},
    {"Space:neighbours(): List", binding<space_neighbours>, "The spaces that are one step on."},
    {"Space:distance(to: Space, how?: RouteOptions): integer?", binding<space_distance>,
     "The fewest steps there, or nil if there is no way."},
    {"Space:within(steps: integer, how?: RouteOptions): List", binding<space_within>,
     "The other spaces that are at most that many steps on, the nearest first."},
    {"Space:path(to: Space, how?: RouteOptions): List?", binding<space_path>,
     "The spaces stepped on along a shortest way, ending with `to`; or nil if there is no way. "
     "Where two ways are as short, it turns to the space that is listed first."},
};

} // namespace

void open_boards(lua_State* lua) {
    const Catalogue& catalogue = Engine::of(lua).catalogue();
    lua_newtable(lua);
    const int boards = lua_gettop(lua);
    if (!catalogue.maps.empty()) push_space_metatable(lua);
    for (std::size_t map = 0; map < catalogue.maps.size(); ++map) {
        push_board(lua, map, boards + 1);
        lua_setfield(lua, boards, catalogue.maps[map].board->id.c_str());
    }
    lua_settop(lua, boards);
    forbid_unknown(lua, "board with spaces");
}

Topic map_topic() { return {"maps", map_rows, {route_options}}; }

} // namespace playproof::rules
