#include "rules/engine.hpp"

#include "base/text.hpp"
#include "rules/arguments.hpp"
#include "rules/script_facts.hpp"

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace playproof::rules {

using script::fail;
using script::Halt;

namespace {

constexpr std::size_t most_names = 10'000;
constexpr int stack_room = 80;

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
                  Code::no_result, std::string(rules_chunk), function.lastlinedefined};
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

Engine::Engine(const Game& game, int players, lua_CFunction scenario)
    : Dealer(game, players), rules_(script::compile(game.rules->text(), rules_chunk)),
      scenario_(scenario), sandbox_(game.limits.instructions, this), thread_(sandbox_.new_thread()),
      beside_(sandbox_.new_thread()), top_level_lines_(game.rules->line_count() + 1),
      last_offered_(catalogue.cards.size()) {
    if (scenario) scenarios_ = script::compile(game.scenarios->text(), scenarios_chunk);
    if (const auto& mistake = rules_.mistake ? rules_.mistake : scenarios_.mistake) {
        load_fault = fault_of(*mistake);
    } else {
        for (const std::string& name : tallied_names(game)) {
            state.result.records.push_back({keep(name)});
        }
        line_counts = &top_level_lines_;
        sandbox_.begin(beside_, true, count_line);
        lua_pushcfunction(beside_, script::binding<run_top_level>);
        if (!advance(beside_, nullptr)) load_fault = state.faults.back();
        line_counts = nullptr;
    }
    if (load_fault) {
        state.faults = {*load_fault};
        state.status = Status::stopped;
    } else {
        sandbox_.settle();
        lua_checkstack(thread_, stack_room);
        sandbox_.save(fresh_image_);
    }
    in_game = true;
    fresh_state_ = state;
}

int Engine::run_top_level(lua_State* lua) {
    Engine& self = of(lua);
    self.objects.create(lua, self);
    if (self.scenario_) lua_register(lua, "scenario", self.scenario_);
    script::forbid_unknown_globals(lua, {&self.rules_, &self.scenarios_});
    script::push_chunk(lua, self.rules_);
    lua_call(lua, 0, 0);
    if (!self.rules_.globals_set.contains("play")) expect_play(lua);
    const std::string& text = self.catalogue.game->rules->text();
    if (text.find("local function setup(") != std::string::npos &&
        text.find("setup(") == text.rfind("setup(")) {
        fail("setup is local, so it would never run", "leave out the word local before it");
    }
    if (self.scenario_) {
        script::push_chunk(lua, self.scenarios_);
        lua_call(lua, 0, 0);
    }
    return 0;
}

void Engine::count_line(lua_State* lua, lua_Debug* event) {
    std::vector<std::int64_t>* counts = of(lua).line_counts;
    if (!counts || event->currentline < 1 || event->currentline >= std::ssize(*counts)) return;
    if (of(lua).scenario_) {
        lua_getinfo(lua, "S", event);
        if (event->source + 1 != rules_chunk) return;
    }
    ++(*counts)[event->currentline];
}

void Engine::count_lines(std::vector<std::int64_t>* counts) {
    line_counts = counts;
    if (!counts) return;
    counts->resize(std::max(counts->size(), top_level_lines_.size()));
    for (std::size_t line = 0; line < top_level_lines_.size(); ++line) {
        (*counts)[line] += top_level_lines_[line];
    }
}

void Engine::reset(std::uint64_t seed, bool counted) {
    state = fresh_state_;
    state.luck = Random(Random::derive(seed, 0));
    if (load_fault) return;
    sandbox_.restore(fresh_image_);
    sandbox_.begin(thread_, counted, line_counts ? count_line : nullptr);
}

void Engine::start(std::uint64_t seed, Policy* policy) {
    reset(seed, false);
    if (load_fault) return;
    lua_pushcfunction(thread_, script::binding<begin_game>);
    advance(thread_, policy);
}

bool Engine::start_with(lua_CFunction body, std::uint64_t seed, Policy* policy) {
    reset(seed, true);
    if (load_fault) return false;
    lua_pushcfunction(thread_, body);
    return advance(thread_, policy);
}

bool Engine::run_beside(lua_CFunction body, Policy* policy) {
    state.status = Status::deciding;
    sandbox_.begin(beside_, true, line_counts ? count_line : nullptr);
    lua_pushcfunction(beside_, body);
    return advance(beside_, policy);
}

void Engine::choose(std::size_t option, Policy* policy) {
    if (state.status != Status::deciding || option >= state.decision.count()) {
        throw std::out_of_range("there is no such option to choose");
    }
    take(option);
    advance(thread_, policy);
}

bool Engine::advance(lua_State* thread, Policy* policy) {
    policy_ = policy;
    Halt halt = sandbox_.resume(thread, 0);
    if (halt == Halt::overdue) {
        retrace_from(fresh_state_);
        sandbox_.restore(fresh_image_);
        sandbox_.begin(thread, true);
        lua_pushcfunction(thread, script::binding<begin_game>);
        halt = sandbox_.resume(thread, 0);
        stop_retracing();
    }
    // `game:finish` leaves the script as an error does.
    if (halt == Halt::failed && state.status != Status::finished) {
        const SourcePtr& source = source_of(script::current_line(thread).first);
        state.faults.push_back(fault_of(sandbox_.mistake(thread, source->text())));
        state.status = Status::stopped;
        tell({Event::Kind::fault});
    }
    return halt == Halt::returned;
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
                     counted(catalogue.game->limits.decisions, "decision")),
         "give it an ending that must come, or raise decisions in [limits]", Code::endless);
}

bool Engine::ask(lua_State* lua) {
    if (!in_game || scores_ || lua_isyieldable(lua) == 0 ||
        state.result.decisions >= catalogue.game->limits.decisions) {
        refuse_decision(lua);
    }
    const std::optional<std::size_t> again = retraced_choice();
    const std::size_t option = again     ? *again
                               : policy_ ? policy_->choose({catalogue, state})
                                         : Policy::pause;
    if (option >= state.decision.count()) return false;
    take(option);
    return true;
}

void Engine::count_offers(std::size_t option) {
    const Decision& decision = state.decision;
    const Seats seat(decision.seat);
    CardUse* const uses = state.usage.cards.data();
    std::uint64_t* const last_offered = last_offered_.data();
    const std::uint64_t offer = ++offers_;
    for (const OptionPart& part : decision.options.parts) {
        if (part.kind != OptionPart::Kind::card || last_offered[part.id] == offer) continue;
        last_offered[part.id] = offer;
        ++uses[part.id].offered;
        uses[part.id].offered_to |= seat;
    }
    for (const OptionPart& part : decision.options[option]) {
        if (part.kind != OptionPart::Kind::card) continue;
        ++uses[part.id].chosen;
        uses[part.id].chosen_by |= seat;
    }
}

inline void Engine::count_decision(std::size_t option, std::size_t count) {
    state.tape.choices.push_back(static_cast<std::uint32_t>(option));
    if (is_heard()) {
        tell({.kind = Event::Kind::chose, .number = static_cast<std::int64_t>(option)});
    }
    ++state.result.decisions;
    state.result.forced += count == 1 ? 1 : 0;
    state.result.options += static_cast<std::int64_t>(count);
}

void Engine::take(std::size_t option) {
    if (state.decision.options.may_hold_cards) count_offers(option);
    count_decision(option, state.decision.count());
}

Random* Engine::unwatched_stream(lua_State* lua, Seat seat) const {
    if (!policy_ || policy_->random_seats.empty() || is_heard() || is_retracing() || scores_ ||
        !watched_zones.empty() || state.result.decisions >= catalogue.game->limits.decisions ||
        lua_isyieldable(lua) == 0) {
        return nullptr;
    }
    return policy_->random_seats[index(seat)];
}

std::size_t Engine::answer_unwatched(Random& stream, Seat seat, std::size_t count,
                                     std::span<const CardId> cards) {
    const std::size_t option = count == 1 ? 0 : stream.below(static_cast<std::uint32_t>(count));
    CardUse* const uses = state.usage.cards.data();
    std::uint64_t* const last_offered = last_offered_.data();
    const std::uint64_t offer = ++offers_;
    for (const CardId card : cards) {
        if (std::exchange(last_offered[index(card)], offer) == offer) continue;
        ++uses[index(card)].offered;
        uses[index(card)].offered_to |= Seats(seat);
    }
    if (option < cards.size()) {
        ++uses[index(cards[option])].chosen;
        uses[index(cards[option])].chosen_by |= Seats(seat);
    }
    count_decision(option, count);
    return option;
}

void Engine::expect_game(const char* call) const {
    if (!in_game) {
        fail(fmt::format("{} comes before any game has begun", call),
             "the top level runs only once, to declare things; move this into setup or play");
    }
    if (scores_) {
        fail(fmt::format("{} comes inside the running score", call),
             "that function may only look at the table");
    }
}

void Engine::refresh_visibility(lua_State* lua) {
    for (const ZoneId zone : watched_zones) {
        Seats seats;
        for (int seat = 0; seat < catalogue.players; ++seat) {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, rules_of(zone).seen_by);
            objects.push(lua, id<Seat>(seat));
            objects.push(lua, catalogue.spec(zone).owner);
            lua_call(lua, 2, 1);
            if (lua_toboolean(lua, -1) != 0) seats |= Seats(id<Seat>(seat));
            lua_pop(lua, 1);
        }
        set_seen_by(zone, seats);
    }
}

int Engine::score_seats(lua_State* lua) {
    Engine& self = of(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, self.running_score);
    read_scores(lua, 1, "the running score", *self.scores_);
    return 0;
}

std::optional<Fault> Engine::running_scores(std::vector<double>& scores) {
    const script::Sandbox::Meter spent = sandbox_.meter();
    scores_ = &scores;
    sandbox_.begin(beside_, true, line_counts ? count_line : nullptr);
    lua_pushcfunction(beside_, script::binding<score_seats>);
    const Halt halt = sandbox_.resume(beside_, 0);
    scores_ = nullptr;
    sandbox_.meter() = spent;
    if (halt == Halt::returned) return std::nullopt;
    return fault_of(sandbox_.mistake(beside_, catalogue.game->rules->text()));
}

void Engine::save(Snapshot& snapshot) const {
    if (!snapshot.contents_) snapshot.contents_ = std::make_unique<Snapshot::Contents>();
    snapshot.contents_->engine = this;
    snapshot.contents_->state = state;
    sandbox_.save(snapshot.contents_->image);
}

void Engine::restore(const Snapshot& snapshot) {
    if (!snapshot.contents_ || snapshot.contents_->engine != this) {
        throw std::logic_error("this match did not save that snapshot");
    }
    state = snapshot.contents_->state;
    sandbox_.restore(snapshot.contents_->image);
}

std::string_view Engine::keep(std::string_view name) {
    if (const auto kept = names_.find(name); kept != names_.end()) return *kept;
    if (names_.size() >= most_names) {
        fail(fmt::format("the rules use more than {} names for records, tags and rules",
                         thousands(most_names)),
             "keep a name the same from game to game, and put what changes in the value");
    }
    return *names_.emplace(name).first;
}

const SourcePtr& Engine::source_of(std::string_view chunk) const {
    return chunk == scenarios_chunk ? catalogue.game->scenarios : catalogue.game->rules;
}

Place Engine::place() const {
    if (load_fault) return load_fault->place;
    const auto [chunk, line] = script::current_line(thread_);
    return {source_of(chunk), line};
}

Fault Engine::fault_of(Mistake mistake) const {
    return {.code = mistake.code,
            .message = std::move(mistake.message),
            .hint = std::move(mistake.hint),
            .place = {source_of(mistake.chunk), mistake.line},
            .rule = std::string(state.rule),
            .round = state.result.rounds,
            .decisions = state.result.decisions,
            .costly = mistake.costly};
}

Fault* Engine::new_fault(lua_State* lua, Code code) {
    const auto [chunk, line] = script::current_line(lua);
    for (const Fault& earlier : state.faults) {
        if (earlier.code == code && earlier.place.line == line) return nullptr;
    }
    state.faults.push_back(fault_of({.code = code, .chunk = std::string(chunk), .line = line}));
    state.faults.back().fatal = false;
    return &state.faults.back();
}

} // namespace playproof::rules
