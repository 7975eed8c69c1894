#include "rules/engine.hpp"

#include "base/invariant.hpp"
#include "base/text.hpp"
#include "rules/binding/arguments.hpp"
#include "rules/calls/effects.hpp"
#include "rules/slip_cause.hpp"
#include "script/timer.hpp"
#include "table/view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

namespace playproof::rules {

using script::fail;
using script::Halt;

namespace {

constexpr std::string_view rules_chunk = "rules", scenarios_chunk = "scenarios";
constexpr int stack_room = 80;
/// Invariants are asserted when a game finishes, and at one in this many decisions if it waits.
constexpr std::int64_t decisions_per_assertion = 16;

int begin_game(lua_State* lua) {
    Engine::of(lua).refresh_visibility(lua);
    return play_game(lua, LUA_OK, 0);
}

[[noreturn]] void fail_without_result(lua_State* lua) {
    lua_Debug function = {};
    if (push_global(lua, "play") == LUA_TFUNCTION) lua_getinfo(lua, ">S", &function);
    throw Mistake{"play came to its end, and nobody has won or lost",
                  "say how the game ends, with game:finish { score = ... } or "
                  "{ winners = ... }",
                  Code::no_result, function.source ? function.source + 1 : "",
                  function.lastlinedefined};
}

void expect_play(lua_State* lua) {
    if (push_global(lua, "play") != LUA_TFUNCTION) {
        lua_pushglobaltable(lua);
        const auto close = nearest("play", script::text_keys(lua, -1));
        fail("the rules have no function named play",
             close && *close != "play" ? fmt::format("is \"{}\" meant to be it?", *close)
                                       : "write function play() ... end, without the word local");
    }
}

} // namespace

struct Snapshot::Contents {
    const Engine* engine = nullptr;
    script::Sandbox::Image image;
    State state;
};

Snapshot::Snapshot() = default;
Snapshot::Snapshot(Snapshot&&) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&&) noexcept = default;
Snapshot::~Snapshot() = default;

int push_global(lua_State* lua, const char* name) {
    lua_pushglobaltable(lua);
    lua_pushstring(lua, name);
    const int type = lua_rawget(lua, -2);
    lua_remove(lua, -2);
    return type;
}

int play_game(lua_State* lua, int /*status*/, lua_KContext step) {
    if (step == 0 && push_global(lua, "setup") != LUA_TNIL) {
        lua_callk(lua, 0, 0, 1, script::continuation<play_game>);
    }
    if (step <= 1) {
        expect_play(lua);
        lua_callk(lua, 0, 0, 2, script::continuation<play_game>);
    }
    fail_without_result(lua);
}

Engine::Engine(const Game& game, int players)
    : Dealer(game, players), rules_(script::compile(game.rules->text(), rules_chunk)), files_(game),
      rules_text_(rules::rules_text(game)), sandbox_(game.limits.instructions, this),
      thread_(sandbox_.new_thread()), beside_(sandbox_.new_thread()),
      top_level_lines_(files_.line_count() + 1) {}

void Engine::load(script::Declarations scenario_calls) {
    const Game& game = *catalogue().game;
    scenario_calls_ = scenario_calls;
    const bool scenario = !scenario_calls.empty();
    if (scenario) scenarios_ = script::compile(game.scenarios->text(), scenarios_chunk);
    Modules modules = game.modules;
    // A slip in a module of the scenarios must not stop the games.
    if (!scenario)
        std::erase_if(modules, [](const Module& each) { return each.only_for_scenarios; });
    required_ = script::Required(modules);
    const Mistake* mistake = rules_.mistake ? &*rules_.mistake : required_.mistake();
    if (!mistake && scenarios_.mistake) mistake = &*scenarios_.mistake;
    if (mistake) {
        add_fault(fault_of(*mistake));
    } else {
        for (const std::string& name : tallied_names(game)) record(name);
        line_counts_ = &top_level_lines_;
        run_beside(script::binding<run_top_level>, nullptr);
        line_counts_ = nullptr;
    }
    end_top_level();
    fresh_state_ = state();
    if (std::ranges::any_of(faults(), &Fault::fatal)) {
        std::erase_if(fresh_state_.faults, [](const Fault& fault) { return !fault.fatal; });
        load_fault_ = fresh_state_.faults.front();
        fresh_state_.status = Status::stopped;
        return set_state(fresh_state_);
    }
    sandbox_.settle();
    lua_checkstack(thread_, stack_room);
    sandbox_.save(fresh_image_);
}

int Engine::run_top_level(lua_State* lua) {
    Engine& self = of(lua);
    self.objects_.create(lua, self.catalogue());
    // The rules run later, so their own globals of these names win.
    for (const Declaration& call : self.scenario_calls_) {
        if (!call.function) continue;
        lua_pushcfunction(lua, call.function);
        lua_setglobal(lua, std::string(call.name).c_str());
    }
    self.required_.open(lua, {&self.rules_, &self.scenarios_});
    script::push_chunk(lua, self.rules_);
    lua_call(lua, 0, 0);
    if (!self.rules_.globals_set.contains("play")) expect_play(lua);
    const std::string& text = self.rules_text_;
    if (text.find("local function setup(") != std::string::npos &&
        text.find("setup(") == text.rfind("setup(")) {
        fail("setup is local, so it would never run", "leave out the word local before it");
    }
    if (!self.scenario_calls_.empty()) {
        script::push_chunk(lua, self.scenarios_);
        lua_call(lua, 0, 0);
    }
    bind_effects(lua);
    return 0;
}

void Engine::count_line(lua_State* lua, lua_Debug* event) {
    const Engine& self = of(lua);
    if (!self.line_counts_ || event->currentline < 1) return;
    int line = event->currentline;
    if (!self.scenario_calls_.empty() || !self.catalogue().game->modules.empty()) {
        lua_getinfo(lua, "S", event);
        if (const std::string_view chunk = event->source + 1; chunk != rules_chunk) {
            const auto file = std::ranges::find(self.files_.all(), chunk, &RuleFiles::File::module);
            if (file == self.files_.all().end()) return;
            line += file->lines_before;
        }
    }
    if (line < std::ssize(*self.line_counts_)) ++(*self.line_counts_)[line];
}

void Engine::count_lines(std::vector<std::int64_t>* counts) {
    line_counts_ = counts;
    if (!counts) return;
    counts->resize(std::max(counts->size(), top_level_lines_.size()));
    for (std::size_t line = 0; line < top_level_lines_.size(); ++line) {
        (*counts)[line] += top_level_lines_[line];
    }
}

void Engine::start(std::uint64_t seed, Policy* policy) {
    start_with(script::binding<begin_game>, seed, policy, false);
}

bool Engine::start_with(lua_CFunction body, std::uint64_t seed, Policy* policy, bool counted) {
    set_state(fresh_state_);
    reseed(Random::derive(seed, 0));
    if (load_fault_) return false;
    sandbox_.restore(fresh_image_);
    policy_ = policy;
    return after_halt(thread_, run(thread_, body, counted));
}

bool Engine::run_beside(lua_CFunction body, Policy* policy) {
    set_status(Status::deciding);
    policy_ = policy;
    return after_halt(beside_, run(beside_, body, true));
}

void Engine::choose(std::size_t option, Policy* policy) {
    if (over() || option >= decision().count()) {
        throw std::out_of_range("there is no such option to choose");
    }
    take(option);
    policy_ = policy;
    after_halt(thread_, sandbox_.resume(thread_));
}

bool Engine::after_halt(lua_State* thread, Halt halt) {
    // What an endless game cost decides how many more are played, so its count must be known.
    const bool needs_count = halt == Halt::failed && !sandbox_.meter().counted && !is_imagined_ &&
                             status() != Status::finished && sandbox_.was_told_to_stop();
    if (halt == Halt::overdue || needs_count) {
        retrace_from(fresh_state_);
        sandbox_.restore(fresh_image_);
        halt = sandbox_.run(thread, script::binding<begin_game>, true);
        stop_retracing();
    }
    // `game:finish` leaves the script as an error does.
    if (halt == Halt::failed && status() != Status::finished) {
        add_fault(fault_of_failure(thread));
        set_status(Status::stopped);
        tell({Event::Kind::fault});
    } else if (over() || result().decisions % decisions_per_assertion == 0) {
        PLAYPROOF_ASSERT(!broken_invariant(*this));
    }
    return halt == Halt::returned;
}

ZoneId Engine::declare_zone(ZoneSpec spec, const ZoneRules& rules) {
    const ZoneId zone = add_zone(std::move(spec));
    zone_rules_.resize(index(zone));
    zone_rules_.push_back(rules);
    if (rules.seen_by != LUA_NOREF) watched_zones_.push_back(zone);
    return zone;
}

void Engine::refuse_decision(lua_State* lua) const {
    expect_game("a decision");
    if (lua_isyieldable(lua) == 0) {
        fail("a player is asked to choose inside a function that only answers a question",
             "choose first, then use the choice in the test, key or score; only when_empty, "
             "when_emptied and ties may hold decisions",
             Code::choice_in_callback);
    }
    fail(fmt::format("the game is still going after {}",
                     counted(catalogue().game->limits.decisions, "decision")),
         "give it an ending that must come, or raise decisions in [limits]", Code::endless);
}

bool Engine::ask(lua_State* lua) {
    if (!in_game() || scores_ || lua_isyieldable(lua) == 0 ||
        result().decisions >= catalogue().game->limits.decisions) {
        refuse_decision(lua);
    }
    if (result().options / options_per_decision_allowed >
        std::max(catalogue().game->limits.decisions, Limits().decisions)) {
        throw Mistake{.message = fmt::format("the game is still going after {} options",
                                             thousands(result().options)),
                      .hint = "give it an ending that must come, or raise decisions in [limits]",
                      .code = Code::endless,
                      .costly = true};
    }
    const std::optional<std::size_t> again = retraced_choice();
    const std::size_t option = again ? *again : policy_ ? policy_->choose(*this) : Policy::pause;
    if (option >= decision().count()) return false;
    take(option);
    return true;
}

void Engine::expect_game(const char* call) const {
    if (!in_game()) {
        fail(fmt::format("{} comes before any game has begun", call),
             "the top level runs only once, to declare things; move this into setup or play");
    }
    if (scores_) {
        fail(fmt::format("{} comes inside the running score", call),
             "that function may only look at the table");
    }
}

void Engine::refresh_visibility(lua_State* lua) {
    for (const ZoneId zone : watched_zones_) {
        Seats seats;
        for (int seat = 0; seat < players(); ++seat) {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, rules_of(zone).seen_by);
            objects_.push(lua, id<Seat>(seat));
            objects_.push(lua, catalogue().spec(zone).owner);
            lua_call(lua, 2, 1);
            if (lua_toboolean(lua, -1) != 0) seats |= Seats(id<Seat>(seat));
            lua_pop(lua, 1);
        }
        set_seen_by(zone, seats);
    }
}

int Engine::score_seats(lua_State* lua) {
    Engine& self = of(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, self.running_score_);
    read_scores(lua, 1, "the running score", *self.scores_);
    return 0;
}

std::optional<Fault> Engine::running_scores(std::vector<double>& scores) {
    const script::Sandbox::Meter spent = sandbox_.meter();
    scores_ = &scores;
    const Halt halt = run(beside_, script::binding<score_seats>, true);
    scores_ = nullptr;
    sandbox_.meter() = spent;
    if (halt == Halt::returned) return std::nullopt;
    return fault_of_failure(beside_);
}

void Engine::save(Snapshot& snapshot) const {
    if (!snapshot.contents_) snapshot.contents_ = std::make_unique<Snapshot::Contents>();
    snapshot.contents_->engine = this;
    snapshot.contents_->state = state();
    sandbox_.save(snapshot.contents_->image);
}

void Engine::restore(const Snapshot& snapshot) {
    if (!snapshot.contents_ || snapshot.contents_->engine != this) {
        throw std::logic_error("this match did not save that snapshot");
    }
    set_state(snapshot.contents_->state);
    sandbox_.restore(snapshot.contents_->image);
}

const SourcePtr& Engine::source_of(std::string_view chunk) const {
    const Game& game = *catalogue().game;
    return chunk == scenarios_chunk ? game.scenarios
                                    : source_among(game.modules, chunk, game.rules);
}

std::int64_t Engine::work() const {
    const script::Sandbox::Meter& meter = sandbox_.meter();
    // Calls that go through long lists are seen by the clock alone.
    if (meter.ticks >= script::ticks_per_second) return std::numeric_limits<std::int32_t>::max();
    return meter.instructions / 500 + (std::ssize(tape().draws) + result().options) / 50;
}

Place Engine::place() const { return load_fault_ ? load_fault_->place : here(thread_); }

Place Engine::here(lua_State* lua) const {
    const auto [chunk, line] = script::current_line(lua);
    return {source_of(chunk), line};
}

lua_CFunction Engine::running_call() const {
    lua_State* lua = sandbox_.running();
    lua_Debug frame;
    if (!lua || lua_getstack(lua, 0, &frame) == 0) return nullptr;
    lua_getinfo(lua, "f", &frame);
    const lua_CFunction call = lua_tocfunction(lua, -1);
    lua_pop(lua, 1);
    return call;
}

Fault Engine::fault_of_failure(lua_State* thread) {
    const SourcePtr source = here(thread).source;
    const bool is_of_rules = files_.number({source, 1}) > 0;
    Fault fault = fault_of(sandbox_.mistake(thread, is_of_rules ? rules_text_ : source->text()));
    // Nobody reads the faults of imagined games.
    if (!is_imagined_ || thread == beside_) add_cause(thread, fault);
    return fault;
}

Fault Engine::fault_of(Mistake mistake) const {
    return {.code = mistake.code,
            .message = shortened(mistake.message),
            .hint = std::move(mistake.hint),
            .place = {source_of(mistake.chunk), mistake.line},
            .rule = std::string(rule()),
            .round = result().rounds,
            .decisions = result().decisions,
            .costly = mistake.costly,
            .module = mistake.chunk.ends_with(".lua") ? mistake.chunk : ""};
}

Fault* Engine::new_fault(lua_State* lua, Code code, std::optional<bool> of_copies,
                         std::string_view subject) {
    const auto [chunk, line] = script::current_line(lua);
    for (const Fault& earlier : faults()) {
        if (earlier.code == code && earlier.place.line == line && earlier.of_copies == of_copies &&
            earlier.place.source == source_of(chunk) &&
            (subject.empty() || earlier.deck == subject)) {
            return nullptr;
        }
    }
    Fault& fault = add_fault(fault_of({.code = code, .chunk = std::string(chunk), .line = line}));
    fault.fatal = false;
    fault.deck = subject;
    fault.of_copies = of_copies;
    return &fault;
}

} // namespace playproof::rules
