#include "rules/scenarios.hpp"

#include "base/text.hpp"
#include "rules/arguments.hpp"
#include "rules/scenario_moves.hpp"
#include "script/explain.hpp"
#include "table/view.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::rules {
namespace {

using script::binding;

constexpr int spec_at = 2;

/// What one call of `scenario` gave.
struct Written {
    Scenario scenario;
    int arrange = LUA_NOREF, expect = LUA_NOREF;
    std::optional<std::vector<std::string>> moves;
    std::uint64_t seed = 1;

    bool plays() const { return moves || (scenario.finding && expect == LUA_NOREF); }
};

/// Filled while the engine is being made, before there is one to hang it on.
thread_local std::vector<Written>* being_read = nullptr;

int keep_step(lua_State* lua, const char* name) {
    if (!push_setting(lua, spec_at, name)) return LUA_NOREF;
    if (!lua_isfunction(lua, -1)) fail_argument(lua, -1, name, "a function");
    return luaL_ref(lua, LUA_REGISTRYINDEX);
}

/// Of the list at the top of the stack. One value alone is a list of one.
void read_labels(lua_State* lua, std::vector<std::string>& labels) {
    if (!lua_istable(lua, -1)) {
        labels.emplace_back(script::push_text(lua, -1));
        return;
    }
    for (lua_Integer item = 1; lua_rawgeti(lua, -1, item) != LUA_TNIL; ++item) {
        labels.emplace_back(script::push_text(lua, -1));
        lua_pop(lua, 2);
    }
}

Code code_of_play(const std::string& code) {
    const std::vector<std::string> codes =
        split("tie token-shortage ran-out no-move no-result endless broken-claim undefined "
              "script-error choice-in-callback",
              ' ');
    if (std::ranges::count(codes, code) > 0) return *find_code(code);
    script::fail(fmt::format("play meets no finding named \"{}\"", code), suggest(code, codes));
}

void read_spec(lua_State* lua, Written& written) {
    Scenario& scenario = written.scenario;
    has_settings(
        lua, spec_at, "scenario",
        {"arrange", "moves", "expect", "finding", "players", "variant", "options", "seed"});
    written.arrange = keep_step(lua, "arrange");
    written.expect = keep_step(lua, "expect");
    if (push_setting(lua, spec_at, "players")) {
        const PlayerRange allowed = Engine::of(lua).catalogue.game->players;
        scenario.players = static_cast<int>(whole_at(lua, -1, "players", 1));
        if (!allowed.holds(scenario.players)) {
            fail_argument(lua, -1, "players", "a count that the game allows, " + allowed.to_text());
        }
    }
    if (push_setting(lua, spec_at, "seed")) written.seed = whole_at(lua, -1, "seed");
    if (push_setting(lua, spec_at, "finding")) {
        scenario.finding =
            code_of_play(std::string(text_at(lua, -1, "finding", "a code such as \"ran-out\"")));
    }
    if (push_setting(lua, spec_at, "variant")) read_labels(lua, scenario.selection.variants);
    if (push_setting(lua, spec_at, "moves")) read_labels(lua, written.moves.emplace());
    if (push_setting(lua, spec_at, "options")) {
        const Value options = script::to_value(lua, -1);
        if (options.is_map()) {
            scenario.selection.settings = options.map();
        } else if (options != Value(Value::List{})) {
            fail_argument(lua, -1, "options", "a table such as { hand_size = 3 }");
        }
    }
}

int declare_scenario(lua_State* lua) {
    const Engine& engine = Engine::of(lua);
    if (engine.in_game) {
        script::fail("scenario is called inside a scenario", "move it outside every function");
    }
    const std::string_view name = text_at(lua, 1, "scenario", "a name first");
    Written& written = being_read->emplace_back();
    written.scenario = {being_read->size() - 1, std::string(name),
                        Place{engine.catalogue.game->scenarios, script::current_line(lua).second},
                        engine.catalogue.game->players.min};
    if (lua_isfunction(lua, spec_at)) {
        lua_settop(lua, spec_at);
        written.arrange = LUA_REFNIL;
        written.expect = luaL_ref(lua, LUA_REGISTRYINDEX);
    } else if (lua_istable(lua, spec_at)) {
        read_spec(lua, written);
    } else {
        fail_argument(lua, spec_at, "scenario", "a table or a function after its name");
    }
    return 0;
}

Match read_scenarios(const Game& game, int players, std::vector<Written>& all) {
    being_read = &all;
    Match match(std::make_unique<Engine>(game, players, binding<declare_scenario>));
    being_read = nullptr;
    return match;
}

struct Staging {
    const Written& written;
    bool had_finished = false;
    bool expect_was_false = false;
};

Staging& staging_of(lua_State* lua) { return *static_cast<Staging*>(Engine::of(lua).guest); }

int after_arranging(lua_State* lua, int status, lua_KContext /*context*/) {
    return staging_of(lua).written.plays() ? play_game(lua, status, 1) : 0;
}

int stage_scenario(lua_State* lua) {
    Engine::of(lua).refresh_visibility(lua);
    const int arrange = staging_of(lua).written.arrange;
    const int type = arrange == LUA_NOREF ? push_global(lua, "setup")
                                          : lua_rawgeti(lua, LUA_REGISTRYINDEX, arrange);
    if (type != LUA_TNIL) lua_callk(lua, 0, 0, 0, script::continuation<after_arranging>);
    return after_arranging(lua, LUA_OK, 0);
}

void push_outcome(lua_State* lua, const Engine& engine) {
    const Result& result = engine.state.result;
    lua_newtable(lua);
    engine.objects.push_list(lua, 0);
    for (int seat = 0, count = 0; seat < engine.catalogue.players; ++seat) {
        if (!result.winners.has(id<Seat>(seat))) continue;
        engine.objects.push(lua, id<Seat>(seat));
        lua_rawseti(lua, -2, ++count);
    }
    lua_setfield(lua, -2, "winners");
    engine.objects.push_list(lua, 0);
    for (std::size_t seat = 0; seat < result.scores.size(); ++seat) {
        const double score = result.scores[seat];
        lua_Integer whole = 0;
        const bool is_whole =
            lua_numbertointeger(score, &whole) && static_cast<double>(whole) == score;
        is_whole ? lua_pushinteger(lua, whole) : lua_pushnumber(lua, score);
        lua_rawseti(lua, -2, static_cast<lua_Integer>(seat) + 1);
    }
    lua_setfield(lua, -2, "scores");
    script::push_string(lua, result.reason);
    lua_setfield(lua, -2, "reason");
}

int after_expecting(lua_State* lua, int /*status*/, lua_KContext /*context*/) {
    staging_of(lua).expect_was_false = lua_gettop(lua) > 0 && lua_toboolean(lua, 1) == 0;
    return 0;
}

int call_expect(lua_State* lua) {
    const Staging& staging = staging_of(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, staging.written.expect);
    staging.had_finished ? push_outcome(lua, Engine::of(lua)) : lua_pushnil(lua);
    lua_callk(lua, 1, LUA_MULTRET, 0, after_expecting);
    return after_expecting(lua, LUA_OK, 0);
}

/// Takes one scenario through its steps, stopping at the first that goes wrong.
class Rehearsal {
public:
    Rehearsal(Match& match, const Written& written)
        : match_(match), written_(written), staging_{written},
          moves_(written.moves.value_or(std::vector<std::string>{})) {
        match.engine().guest = &staging_;
    }

    std::optional<Fault> run() {
        const std::optional<Code> finding = written_.scenario.finding;
        const bool has_expect = written_.expect != LUA_NOREF;
        if (!has_expect || !written_.plays()) moves_.make_forced_moves();
        const bool returned =
            match_.engine().start_with(binding<stage_scenario>, written_.seed, &moves_);
        if (auto wrong = unexpected_fault()) return wrong;
        if (!match_.over() && !returned && (!moves_.used_up() || !written_.plays())) return stuck();
        if (!moves_.used_up() && (match_.status() == Status::finished || returned)) {
            return failure(fmt::format("the game ended before {}", moves_.describe_next()),
                           "take out the moves that are left over");
        }
        if (has_expect) {
            if (auto wrong = expect()) return wrong;
        }
        if (!finding || std::ranges::count(match_.faults(), *finding, &Fault::code) > 0) return {};
        return failure(
            fmt::format("it should meet the finding \"{}\", but met none", name_of(*finding)),
            "if the rules now settle this, take the finding out of the scenario");
    }

private:
    std::optional<Fault> expect() {
        staging_.had_finished = match_.status() == Status::finished;
        moves_.make_forced_moves();
        const std::size_t earlier = match_.faults().size();
        const bool returned = match_.engine().run_beside(binding<call_expect>, &moves_);
        if (auto wrong = unexpected_fault(earlier)) return wrong;
        if (!returned && !match_.over()) return stuck();
        if (!staging_.expect_was_false) return {};
        return failure("expect returned false or nil",
                       "use assert(condition, \"why\") to learn which part");
    }

    /// Those from `first_of_expect` on were met in `expect`, where failing is the point.
    std::optional<Fault> unexpected_fault(std::size_t first_of_expect = SIZE_MAX) const {
        for (std::size_t number = 0; number < match_.faults().size(); ++number) {
            Fault fault = match_.faults()[number];
            if (fault.code == written_.scenario.finding) continue;
            const bool is_verdict =
                number >= first_of_expect && fault.place.source == written_.scenario.place.source;
            if (!is_verdict)
                fault.message = fmt::format("it met {}: {}", name_of(fault.code), fault.message);
            if (is_verdict &&
                (fault.hint == script::plain_error_hint || fault.code == Code::broken_claim)) {
                fault.hint = "correct the rules, or the scenario";
            }
            fault.code = Code::scenario_failed;
            fault.fatal = true;
            return fault;
        }
        return std::nullopt;
    }

    Fault stuck() const {
        const Decision& decision = match_.decision();
        const std::string asked =
            fmt::format("{} is asked \"{}\"", seat_label(decision.seat), decision.prompt);
        return failure(moves_.used_up()
                           ? asked + ", and no move is left"
                           : fmt::format("{}, is no option when {}", moves_.describe_next(), asked),
                       moves_.hint(match_));
    }

    Fault failure(std::string message, std::string hint) const {
        return {.code = Code::scenario_failed,
                .message = std::move(message),
                .hint = std::move(hint),
                .place = written_.scenario.place,
                .rule = std::string(match_.rule()),
                .round = match_.result().rounds,
                .decisions = match_.result().decisions};
    }

    Match& match_;
    const Written& written_;
    Staging staging_;
    ScenarioMoves moves_;
};

} // namespace

ScenarioList list_scenarios(const Game& game) {
    if (!game.rules || !game.scenarios) return {};
    std::vector<Written> all;
    const Match match = read_scenarios(game, game.players.min, all);
    if (match.load_fault()) return {.fault = *match.load_fault()};
    ScenarioList list;
    for (Written& written : all) list.scenarios.push_back(std::move(written.scenario));
    return list;
}

ScenarioOutcome run_scenario(const Game& game, const Scenario& scenario,
                             std::vector<std::int64_t>* line_counts) {
    std::vector<Written> all;
    Match match = read_scenarios(game, scenario.players, all);
    ScenarioOutcome outcome;
    if (match.load_fault()) {
        outcome.failure = *match.load_fault();
    } else if (scenario.number >= all.size() ||
               all[scenario.number].scenario.name != scenario.name) {
        outcome.failure = {.message = "it is not declared with these players and options",
                           .hint = "declare the same scenarios whatever the players and options",
                           .place = scenario.place};
    } else {
        Log log;
        match.add_listener(log);
        match.count_lines(line_counts);
        outcome.failure = Rehearsal(match, all[scenario.number]).run();
        outcome.log = log.entries();
        outcome.table = describe_table(match, std::nullopt);
    }
    if (outcome.failure) outcome.failure->code = Code::scenario_failed;
    outcome.faults = match.faults();
    for (const RuleUse& rule : match.usage().rules) outcome.rules.emplace_back(rule.id);
    return outcome;
}

} // namespace playproof::rules
