#include "rules/binding/arguments.hpp"

#include <fmt/core.h>

#include <cmath>

namespace playproof::rules {
namespace {

int game_round(lua_State* lua) {
    Engine& engine = game_of(lua, "round");
    engine.expect_game("game:round");
    lua_pushinteger(lua, engine.begin_round());
    return 1;
}

int game_rule(lua_State* lua) {
    Engine& engine = game_of(lua, "rule");
    engine.cite(text_at(lua, 2, "rule", "the id of a rulebook heading"));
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
    return engine.record(text_at(lua, 2, call, "a name"));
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

int game_running_score(lua_State* lua) {
    Engine& engine = top_level_of(lua, "running_score");
    if (!lua_isfunction(lua, 2)) fail_argument(lua, 2, "running_score", "a function of the player");
    lua_settop(lua, 2);
    engine.set_running_score(luaL_ref(lua, LUA_REGISTRYINDEX));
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

constexpr Declaration flow_rows[] = {
    {"Game.options: table<string, any>",
     "The options of the game file, by name, for this player count."},
    {"Game.state: table", "A table for your own values. Ordinary variables work as well."},
    {"Game:round(): integer", binding<game_round>,
     "Begins the next round, and returns its number."},
    {"Game.round_number: integer", "The number of this round; 0 before the first."},
    {"Game:rule(id: string)", binding<game_rule>,
     "Cites the rulebook heading that the next lines carry out: \"End of round\" is "
     "`\"end-of-round\"`."},
    {"Game:require(condition: any, message: string)", binding<game_require>,
     "A claim about the rules. If it is false, that is `broken-claim`."},
    {"Game:undefined(message: string)", binding<game_undefined>,
     "Marks a case that the rulebook does not cover. Meeting it is `undefined`."},
    {"Game:record(name: string, value: number|boolean)", binding<game_record>,
     "Sets a figure of this game for the reports. The last value counts; true is 1 and false is "
     "0."},
    {"Game:tally(name: string, amount?: number|boolean)", binding<game_tally>,
     "Adds the amount, or 1, to a figure that starts at 0."},
    {"Game:running_score(score: fun(p: Player): number)", binding<game_running_score>,
     "Says how well a player stands in mid-game, higher being better, for bots and for counting "
     "lead changes. Only at the top level."},
    {"Game:log(...: any)", binding<game_log>,
     "Adds a line that every player may read to the story of the game. `print` adds one that only "
     "replays show."},
};

} // namespace

int print_note(lua_State* lua) { return tell_note(lua, 1, {}); }

Topic flow_topic() { return {"flow", flow_rows}; }

} // namespace playproof::rules
