#include "rules/scenarios.hpp"

#include "base/text.hpp"
#include "rules/binding/arguments.hpp"
#include "rules/scenario_cards.hpp"
#include "rules/scenario_moves.hpp"
#include "rules/scenario_rolls.hpp"
#include "script/explain.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::rules {
namespace {

constexpr int spec_at = 2;
constexpr std::size_t most_scenarios = 10'000;

/// What one call of `scenario` gave.
struct ScenarioSpec {
    Scenario scenario;
    int arrange = LUA_NOREF, expect = LUA_NOREF;
    std::optional<Value::List> moves;
    Value::List rolls;
    std::uint64_t seed = 1;

    bool plays() const { return moves || (scenario.finding && expect == LUA_NOREF); }
};

constexpr Declaration scenario_keys[] = {
    {"ScenarioSpec.arrange?: fun()", "A function that replaces `setup`."},
    {"ScenarioSpec.moves?: any[]",
     "Each choice in turn: its label, as a replay shows it, or a table of its fields. A forced "
     "move may be left out. "
     "Without moves, `play` is run only if there is a `finding` and no `expect`."},
    {"ScenarioSpec.rolls?: any[]", "What each die shows, in turn: a number, a face's label, or a "
                                   "table of its fields. Later rolls follow the seed."},
    {"ScenarioSpec.expect?: fun(outcome: Outcome?): boolean?",
     "A function that runs when the moves are used up, with the outcome if the game is over. It "
     "fails by `assert`, `game:require` or returning false or nil."},
    {"ScenarioSpec.finding?: string",
     "The code of a finding that play must meet. Without one, it must meet none."},
    {"ScenarioSpec.players?: integer", "The player count; by default the game's least."},
    {"ScenarioSpec.variant?: string|string[]", "A variant, or a list of them."},
    {"ScenarioSpec.options?: table<string, any>", "Options to set, such as `{ hand_size = 3 }`."},
    {"ScenarioSpec.seed?: integer", "For shuffles and dice; by default always the same."},
};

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

/// Of the value at the top of the stack: a label, a table of fields, or a list of those.
Value read_move(lua_State* lua, int depth) {
    const int move = lua_gettop(lua);
    Value read;
    if (!lua_istable(lua, move) || luaL_getmetafield(lua, move, "__tostring") != LUA_TNIL) {
        read = script::push_text(lua, move);
    } else if (lua_rawlen(lua, move) == 0) {
        read = script::to_value(lua, move);
        if (!read.is_map()) fail_argument(lua, move, "a move", "a label, or at least one field");
    } else if (depth == 0) {
        for (lua_Integer item = 1; lua_rawgeti(lua, move, item) != LUA_TNIL; ++item) {
            read.push(read_move(lua, depth + 1));
            lua_pop(lua, 1);
        }
    } else {
        fail_argument(lua, move, "a part of a move", "a label or a table of fields");
    }
    lua_settop(lua, move);
    return read;
}

/// Of the list at the top of the stack. One label alone is a list of one.
void read_moves(lua_State* lua, Value::List& moves, const char* setting) {
    if (!lua_istable(lua, -1)) return moves.push_back(read_move(lua, 0));
    const int list = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, list) != 0; lua_pop(lua, 1)) moves.emplace_back();
    for (std::size_t item = 0; item < moves.size(); ++item, lua_pop(lua, 1)) {
        if (lua_rawgeti(lua, list, static_cast<lua_Integer>(item) + 1) == LUA_TNIL) {
            script::fail(fmt::format("item {} of {} is nil", item + 1, setting),
                         "write \"pass\" for a pass, and put fields in braces of their own, as in "
                         "{ { kind = \"food\" } }");
        }
        moves[item] = read_move(lua, 0);
    }
}

Code code_of_play(const std::string& code) {
    const std::vector<std::string> codes =
        split("tie token-shortage ran-out no-move no-result endless broken-claim undefined "
              "script-error choice-in-callback off-the-track",
              ' ');
    if (std::ranges::count(codes, code) > 0) return *find_code(code);
    script::fail(fmt::format("play meets no finding named \"{}\"", code), suggest(code, codes));
}

void read_spec(lua_State* lua, ScenarioSpec& spec) {
    Scenario& scenario = spec.scenario;
    has_settings(lua, spec_at, "scenario", scenario_keys);
    spec.arrange = keep_function(lua, spec_at, "arrange");
    spec.expect = keep_function(lua, spec_at, "expect");
    if (push_setting(lua, spec_at, "players")) {
        const PlayerRange allowed = Engine::of(lua).catalogue().game->players;
        scenario.players = static_cast<int>(whole_at(lua, -1, "players", 1));
        if (!allowed.holds(scenario.players)) {
            fail_argument(lua, -1, "players", "a count that the game allows, " + allowed.to_text());
        }
    }
    if (push_setting(lua, spec_at, "seed")) spec.seed = whole_at(lua, -1, "seed");
    if (push_setting(lua, spec_at, "finding")) {
        scenario.finding =
            code_of_play(std::string(text_at(lua, -1, "finding", "a code such as \"ran-out\"")));
    }
    if (push_setting(lua, spec_at, "variant")) read_labels(lua, scenario.selection.variants);
    if (push_setting(lua, spec_at, "moves")) read_moves(lua, spec.moves.emplace(), "moves");
    if (push_setting(lua, spec_at, "rolls")) read_moves(lua, spec.rolls, "rolls");
    if (push_setting(lua, spec_at, "options")) {
        const Value options = script::to_value(lua, -1);
        if (options.is_map()) {
            scenario.selection.settings = options.map();
        } else if (options != Value(Value::List{})) {
            fail_argument(lua, -1, "options", "a table such as { hand_size = 3 }");
        }
    }
}

void push_outcome(lua_State* lua, const Engine& engine) {
    const Result& result = engine.result();
    lua_newtable(lua);
    engine.objects().push_players(lua, result.winners);
    lua_setfield(lua, -2, "winners");
    engine.objects().push_list(lua, 0);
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

/// An engine that has run `scenarios.lua` too, and can play one of its scenarios.
class ScenarioEngine : public Engine {
public:
    ScenarioEngine(const Game& game, int players) : Engine(game, players) {
        watch_tests(note_missing_cards);
        load(scenario_topic().rows);
    }

    static int declare(lua_State* lua);
    const std::vector<ScenarioSpec>& specs() const { return specs_; }
    /// Takes it through its steps, stopping at the first that goes wrong.
    std::optional<Fault> play(const ScenarioSpec& spec);
    /// If the scenario has asked for a card that the game lacks, that is the likely cause.
    void name_missing_card(Fault& failure) const;

private:
    static void note_missing_cards(lua_State* lua, int test);
    static ScenarioEngine& of(lua_State* lua) {
        return static_cast<ScenarioEngine&>(Engine::of(lua));
    }

    static int arrange(lua_State* lua) {
        of(lua).refresh_visibility(lua);
        const int function = of(lua).spec_->arrange;
        const int type = function == LUA_NOREF ? push_global(lua, "setup")
                                               : lua_rawgeti(lua, LUA_REGISTRYINDEX, function);
        if (type != LUA_TNIL) lua_callk(lua, 0, 0, 0, script::continuation<after_arranging>);
        return after_arranging(lua, LUA_OK, 0);
    }
    static int after_arranging(lua_State* lua, int status, lua_KContext /*context*/) {
        return of(lua).spec_->plays() ? play_game(lua, status, 1) : 0;
    }
    static int call_expect(lua_State* lua) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, of(lua).spec_->expect);
        of(lua).had_finished_ ? push_outcome(lua, of(lua)) : lua_pushnil(lua);
        lua_callk(lua, 1, LUA_MULTRET, 0, after_expecting);
        return after_expecting(lua, LUA_OK, 0);
    }
    static int after_expecting(lua_State* lua, int /*status*/, lua_KContext /*context*/) {
        of(lua).expect_was_false_ = lua_gettop(lua) > 0 && lua_toboolean(lua, 1) == 0;
        return 0;
    }

    std::optional<Fault> expect();
    std::optional<Fault> unexpected_fault(std::size_t first_of_expect = SIZE_MAX) const;
    Fault stuck() const;
    Fault failure(std::string message, std::string hint) const {
        Fault fault = fault_of({std::move(message), std::move(hint), Code::scenario_failed});
        fault.place = spec_->scenario.place;
        return fault;
    }

    std::vector<ScenarioSpec> specs_;
    const ScenarioSpec* spec_ = nullptr; ///< the one being played
    std::optional<ScenarioMoves> moves_;
    std::optional<ScenarioRolls> rolls_;
    std::optional<Mistake> missing_, missing_at_top_level_; ///< the first of each
    bool had_finished_ = false, expect_was_false_ = false;
};

int ScenarioEngine::declare(lua_State* lua) {
    ScenarioEngine& engine = of(lua);
    if (engine.in_game()) {
        script::fail("scenario is called inside a scenario", "move it outside every function");
    }
    if (engine.specs_.size() >= most_scenarios) {
        script::fail(fmt::format("there are more than {} scenarios", thousands(most_scenarios)),
                     "look for a loop that keeps declaring them");
    }
    const std::string_view name = text_at(lua, 1, "scenario", "a name first");
    ScenarioSpec& spec = engine.specs_.emplace_back();
    spec.scenario = {engine.specs_.size() - 1, shortened(name), engine.here(lua),
                     engine.catalogue().game->players.min};
    if (lua_isfunction(lua, spec_at)) {
        lua_settop(lua, spec_at);
        spec.arrange = LUA_REFNIL;
        spec.expect = luaL_ref(lua, LUA_REGISTRYINDEX);
    } else if (lua_istable(lua, spec_at)) {
        read_spec(lua, spec);
    } else {
        fail_argument(lua, spec_at, "scenario", "a table or a function after its name");
    }
    return 0;
}

std::optional<Fault> ScenarioEngine::play(const ScenarioSpec& spec) {
    spec_ = &spec;
    moves_.emplace(spec.moves.value_or(Value::List{}));
    rolls_.emplace(*this, spec.rolls, spec.seed);
    if (!spec.rolls.empty()) observers().chance = &*rolls_;
    const std::optional<Code> finding = spec.scenario.finding;
    const bool has_expect = spec.expect != LUA_NOREF;
    if (!has_expect || !spec.plays()) moves_->make_forced_moves();
    const bool returned = start_with(binding<arrange>, spec.seed, &*moves_, true);
    if (auto wrong = unexpected_fault()) return wrong;
    if (!over() && !returned && (!moves_->used_up() || !spec.plays())) return stuck();
    if (!moves_->used_up() && (status() == Status::finished || returned)) {
        return failure(fmt::format("the game ended before {}", moves_->describe_next()),
                       "take out the moves that are left over");
    }
    if (has_expect) {
        if (auto wrong = expect()) return wrong;
    }
    if (!rolls_->used_up()) {
        return failure(fmt::format("no die was rolled for {}", rolls_->describe_next()),
                       "take out the rolls that are left over");
    }
    if (!finding || std::ranges::count(faults(), *finding, &Fault::code) > 0) return {};
    return failure(
        fmt::format("it should meet the finding \"{}\", but met none", name_of(*finding)),
        "if the rules now settle this, take the finding out of the scenario");
}

void ScenarioEngine::note_missing_cards(lua_State* lua, int test) {
    ScenarioEngine& engine = of(lua);
    std::optional<Mistake>& first =
        engine.in_game() ? engine.missing_ : engine.missing_at_top_level_;
    if (first || engine.files().number(engine.here(lua)) > 0) return;
    const auto note = [&](int field, int value) {
        if (first || lua_type(lua, field) != LUA_TSTRING || lua_type(lua, value) != LUA_TSTRING)
            return;
        first = missing_value(engine.catalogue(), word_at(lua, field), word_at(lua, value));
    };
    if (!lua_istable(lua, test)) return note(test, test + 1);
    for (lua_pushnil(lua); lua_next(lua, test) != 0; lua_pop(lua, 1)) note(-2, -1);
}

void ScenarioEngine::name_missing_card(Fault& failure) const {
    const bool is_about_nil = failure.message.find("nil") != std::string::npos;
    const std::optional<Mistake>& missing =
        !missing_ && is_about_nil ? missing_at_top_level_ : missing_;
    if (!missing) return;
    failure.message += "; " + missing->message;
    failure.hint = missing->hint;
}

std::optional<Fault> ScenarioEngine::expect() {
    had_finished_ = status() == Status::finished;
    moves_->make_forced_moves();
    const std::size_t earlier = faults().size();
    const bool returned = run_beside(binding<call_expect>, &*moves_);
    if (auto wrong = unexpected_fault(earlier)) return wrong;
    if (!returned && !over()) return stuck();
    if (!expect_was_false_) return {};
    return failure("expect returned false or nil",
                   "use assert(condition, \"why\") to learn which part");
}

/// Those from `first_of_expect` on were met in `expect`, where failing is the point.
std::optional<Fault> ScenarioEngine::unexpected_fault(std::size_t first_of_expect) const {
    for (std::size_t number = 0; number < faults().size(); ++number) {
        Fault fault = faults()[number];
        // A value that no card has is a suspicion, which the games report.
        if (fault.code == spec_->scenario.finding || fault.code == Code::unknown_value) continue;
        if (fault.code == Code::scenario_failed) return failure(fault.message, fault.hint);
        const bool is_its_own = files().number(fault.place) == 0;
        const bool is_verdict = is_its_own && number >= first_of_expect;
        if (!is_verdict && !(is_its_own && fault.code == Code::script_error)) {
            fault.message = fmt::format("it met {}: {}", name_of(fault.code), fault.message);
        }
        if (is_verdict &&
            (fault.hint == script::plain_error_hint || fault.code == Code::broken_claim)) {
            fault.hint = "correct the rules, or the scenario";
        }
        if (is_verdict && !had_finished_ &&
            fault.message.ends_with("nil value (local 'outcome')")) {
            fault.message = "it expects an outcome, but the game is not over";
            fault.hint =
                "see why the rules do not reach game:finish here, or add the missing moves";
        }
        fault.code = Code::scenario_failed;
        fault.fatal = true;
        return fault;
    }
    return std::nullopt;
}

Fault ScenarioEngine::stuck() const {
    const std::string asked =
        fmt::format("{} is asked \"{}\"", seat_label(decision().seat), decision().prompt);
    return failure(moves_->used_up()
                       ? asked + ", and no move is left"
                       : fmt::format("{}, is no option when {}", moves_->describe_next(), asked),
                   moves_->hint(*this));
}

constexpr Declaration scenario_rows[] = {
    {"scenario(name: string, spec: ScenarioSpec|fun())", binding<ScenarioEngine::declare>,
     "Declares a worked example, in `scenarios.lua`. It may call the rules' global functions."},
    {"put(zone: Zone, ...: Card|string|table|fun(card: Card): any): Card", binding<put_cards>,
     "Moves cards from the box to the zone, and returns them. Each is given by its name or id, by "
     "a table of fields, which may have a `count`, or by a test."},
    {"find_card(which: string|table|fun(card: Card): any): Card", binding<find_card>,
     "The game's first card with that name or id, those fields or that test, wherever it is."},
    {"Outcome.winners: List", "The players who won."},
    {"Outcome.scores: number[]", "The scores by seat, if the game ended with any."},
    {"Outcome.reason: string", "What `game:finish` gave as its `reason`."},
};

} // namespace

Topic scenario_topic() { return {"scenarios", scenario_rows, {scenario_keys}}; }

ScenarioList list_scenarios(const Game& game) {
    if (!game.rules || !game.scenarios) return {};
    const ScenarioEngine engine(game, game.players.min);
    ScenarioList list;
    if (engine.load_fault()) {
        engine.name_missing_card(list.fault.emplace(*engine.load_fault()));
        return list;
    }
    for (const ScenarioSpec& spec : engine.specs()) list.scenarios.push_back(spec.scenario);
    return list;
}

ScenarioOutcome run_scenario(const Game& game, const Scenario& scenario,
                             std::vector<std::int64_t>* line_counts) {
    ScenarioEngine match(game, scenario.players);
    const std::vector<ScenarioSpec>& all = match.specs();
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
        match.observers().listeners.push_back(&log);
        match.count_lines(line_counts);
        outcome.failure = match.play(all[scenario.number]);
        if (outcome.failure) match.name_missing_card(*outcome.failure);
        outcome.log = log.entries();
        outcome.table = describe_table(match, std::nullopt);
    }
    if (outcome.failure) outcome.failure->code = Code::scenario_failed;
    outcome.faults = match.faults();
    for (const RuleUse& rule : match.usage().rules) outcome.rules.emplace_back(rule.id);
    return outcome;
}

} // namespace playproof::rules
