#include "rules/binding/arguments.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::rules {
namespace {

constexpr std::size_t most_teams = 100;
constexpr int team_name_at = 2, members_at = 3, team_settings = 4;
constexpr const char* teams_by_name = "teams"; ///< in the registry

constexpr Declaration team_options[] = {
    {"TeamOptions.seen_by?: \"members\"|Viewers",
     "Who knows all its members: `\"all\"` (the default), `\"members\"`, `\"nobody\"`, a player or "
     "a list of players. Players always know their own team."},
};

Seats team_viewers(lua_State* lua, Seats members) {
    if (!has_settings(lua, team_settings, "team", team_options) ||
        !push_setting(lua, team_settings, "seen_by")) {
        return Seats::everyone();
    }
    const std::string_view word = word_at(lua, -1);
    if (word == "members" || word == "owner" || word == script::string_at(lua, team_name_at)) {
        return members;
    }
    const std::vector<Team>& teams = Engine::of(lua).result().teams;
    if (!word.empty() && word != "all" && word != "nobody" &&
        std::ranges::find(teams, word, &Team::name) == teams.end()) {
        fail_argument(lua, -1, "seen_by", R"("all", "members", "nobody" or players)");
    }
    return viewers_at(lua, -1, "seen_by");
}

/// A list that also has a `name`.
void push_new_team(lua_State* lua, std::string_view name) {
    lua_newtable(lua);
    lua_createtable(lua, 0, 2);
    script::push_string(lua, name);
    lua_setfield(lua, -2, "team");
    push_plain_list(lua, 0);
    script::push_string(lua, name);
    lua_setfield(lua, -2, "name");
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}

/// A team is always the same list, so that one which the script has kept stays true.
void push_refilled_team(lua_State* lua, const Team& team) {
    const Engine& engine = Engine::of(lua);
    lua_getfield(lua, LUA_REGISTRYINDEX, teams_by_name);
    script::push_string(lua, team.name);
    if (lua_rawget(lua, -2) != LUA_TTABLE) {
        lua_pop(lua, 1);
        push_new_team(lua, team.name);
        script::push_string(lua, team.name);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, -4);
    }
    lua_remove(lua, -2);
    for (auto last = static_cast<lua_Integer>(lua_rawlen(lua, -1)); last > 0; --last) {
        lua_pushnil(lua);
        lua_rawseti(lua, -2, last);
    }
    for (int seat = 0, count = 0; seat < engine.players(); ++seat) {
        if (!team.seats.has(id<Seat>(seat))) continue;
        engine.objects().push(lua, id<Seat>(seat));
        lua_rawseti(lua, -2, ++count);
    }
}

/// `p.team`, unless the script has a zone or counter of that name.
void name_team_of(lua_State* lua, Seat seat) {
    const Engine& engine = Engine::of(lua);
    const int top = lua_gettop(lua);
    engine.objects().push(lua, seat);
    luaL_getmetafield(lua, -1, "__index");
    lua_pushliteral(lua, "team");
    lua_pushvalue(lua, -1);
    if (const int type = lua_rawget(lua, -3); type == LUA_TNIL || type == LUA_TSTRING) {
        lua_pop(lua, 1);
        const Team* team = engine.result().team_of(seat);
        team ? script::push_string(lua, team->name) : lua_pushnil(lua);
        lua_rawset(lua, -3);
    }
    lua_settop(lua, top);
}

int game_team(lua_State* lua) {
    Engine& engine = game_of(lua, "team");
    const std::string_view name = text_at(lua, team_name_at, "team", "a name first");
    if (name.empty() || name == "all" || name == "nobody" || name == "members") {
        script::fail(fmt::format("a team cannot be named \"{}\"", name), "give it another name");
    }
    if (lua_isnone(lua, members_at)) {
        script::fail(fmt::format("nothing says who is in the team \"{:.60}\"", name),
                     "give it a list of players; game.teams.NAME is a team that is formed already");
    }
    lua_settop(lua, team_settings);
    const Seats members = viewers_at(lua, members_at, "team") & Seats::first(engine.players());
    const Seats seen_by = team_viewers(lua, members);
    const std::vector<Team>& teams = engine.result().teams;
    if (teams.size() >= most_teams && std::ranges::find(teams, name, &Team::name) == teams.end()) {
        script::fail(fmt::format("the game has more than {} teams", most_teams),
                     "to change a team, call game:team again with the same name");
    }
    engine.form_team(name, members, seen_by);
    for (int seat = 0; seat < engine.players(); ++seat) name_team_of(lua, id<Seat>(seat));
    for (const Team& team : teams) {
        push_refilled_team(lua, team);
        team.name == name ? lua_replace(lua, members_at) : lua_pop(lua, 1);
    }
    lua_settop(lua, members_at);
    return 1;
}

constexpr Declaration team_rows[] = {
    {"@class Team: List", "A team's players, by seat. The list follows later changes of the team."},
    {"Game:team(name: string, players: Player|Player[]|fun(p: Player): boolean, how?: "
     "TeamOptions): Team",
     binding<game_team>,
     "Forms a team and returns it, as a list of its players. They leave any other team. A later "
     "call with the same name changes the team, or reveals it."},
    {"Game.teams: table<string, Team>", "A team that has been formed."},
    {"Team.name: string", "Its name, which `winners`, `seen_by` and `game:show` take as well."},
    {"Player.team: string?", "The name of the player's team, or nil."},
};

} // namespace

void open_teams(lua_State* lua) {
    lua_newtable(lua);
    forbid_unknown(lua, "team");
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, teams_by_name);
}

Topic team_topic() { return {"teams", team_rows, {team_options}}; }

} // namespace playproof::rules
