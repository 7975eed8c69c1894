#include "rules/match.hpp"

#include "rules/engine.hpp"

#include <utility>

namespace playproof::rules {

Match::Match(const Game& game, int players) : Match(std::make_unique<Engine>(game, players)) {}

Match::Match(std::unique_ptr<Engine> engine)
    : MatchState(engine->catalogue, engine->state), engine_(std::move(engine)) {}

Match::Match(Match&&) noexcept = default;
Match& Match::operator=(Match&&) noexcept = default;
Match::~Match() = default;

const Fault* Match::load_fault() const {
    return engine_->load_fault ? &*engine_->load_fault : nullptr;
}

void Match::start(std::uint64_t seed, Policy* policy) { engine_->start(seed, policy); }
void Match::choose(std::size_t option, Policy* policy) { engine_->choose(option, policy); }

Place Match::place() const { return engine_->place(); }

bool Match::has_running_score() const { return engine_->running_score != LUA_NOREF; }

std::optional<Fault> Match::score_aside(std::vector<double>& scores) {
    std::vector<std::int64_t>* const line_counts = engine_->line_counts;
    const Lookahead lookahead(*this, engine_->spare);
    engine_->line_counts = line_counts;
    return engine_->running_scores(scores);
}

bool Match::running_scores(std::vector<double>& scores) {
    return has_running_score() && status() != Status::stopped && !score_aside(scores);
}

std::optional<Fault> Match::running_score_fault() {
    if (!has_running_score() || status() == Status::stopped) return std::nullopt;
    std::vector<double> scores;
    return score_aside(scores);
}

void Match::save(Snapshot& snapshot) const { engine_->save(snapshot); }
void Match::restore(const Snapshot& snapshot) { engine_->restore(snapshot); }
void Match::reseed(std::uint64_t seed) { engine_->state.luck = Random(seed); }

void Match::set_chance(Chance* chance) { engine_->chance = chance; }
void Match::add_listener(Listener& listener) { engine_->listeners.push_back(&listener); }
void Match::remove_listener(Listener& listener) { std::erase(engine_->listeners, &listener); }
void Match::count_lines(std::vector<std::int64_t>* counts) { engine_->count_lines(counts); }

Lookahead::Lookahead(Match& match, Snapshot& room)
    : match_(match), real_(room), chance_(std::exchange(match.engine().chance, nullptr)),
      listeners_(std::exchange(match.engine().listeners, {})),
      line_counts_(std::exchange(match.engine().line_counts, nullptr)) {
    match.save(room);
}

Lookahead::~Lookahead() {
    Engine& engine = match_.engine();
    engine.restore(real_);
    engine.chance = chance_;
    engine.listeners = std::move(listeners_);
    engine.line_counts = line_counts_;
}

} // namespace playproof::rules
