#include "rules/match.hpp"

#include "rules/engine.hpp"

#include <utility>

namespace playproof::rules {

Match::Match(const Game& game, int players) : Match(std::make_unique<Engine>(game, players)) {}

Match::Match(std::unique_ptr<Engine> engine) : MatchState(*engine), engine_(std::move(engine)) {
    engine_->load();
}

Match::Match(Match&&) noexcept = default;
Match& Match::operator=(Match&&) noexcept = default;
Match::~Match() = default;

const Fault* Match::load_fault() const { return engine_->load_fault(); }
void Match::start(std::uint64_t seed, Policy* policy) { engine_->start(seed, policy); }
void Match::choose(std::size_t option, Policy* policy) { engine_->choose(option, policy); }
Place Match::place() const { return engine_->place(); }
std::int64_t Match::work() const { return engine_->work(); }
bool Match::has_running_score() const { return engine_->has_running_score(); }

std::optional<Fault> Match::running_scores_in_place(std::vector<double>& scores) {
    return engine_->running_scores(scores);
}

std::optional<Fault> Match::score_aside(std::vector<double>& scores) {
    const Lookahead lookahead(*this, before_scoring_);
    // The running score's lines count as reached.
    engine_->exchange_line_counts(lookahead.line_counts_);
    return running_scores_in_place(scores);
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
void Match::reseed(std::uint64_t seed) { engine_->reseed(seed); }
const Table& Match::table_at_start() const { return engine_->table_at_start(); }

void Match::set_chance(Chance* chance) { engine_->observers().chance = chance; }
void Match::add_listener(Listener& listener) {
    engine_->observers().listeners.push_back(&listener);
}
void Match::remove_listener(Listener& listener) {
    std::erase(engine_->observers().listeners, &listener);
}
void Match::remember() { engine_->remember(); }
void Match::count_lines(std::vector<std::int64_t>* counts) { engine_->count_lines(counts); }

Lookahead::Lookahead(Match& match, Snapshot& room)
    : engine_(*match.engine_), real_(room), observers_(std::exchange(engine_.observers(), {})),
      line_counts_(engine_.exchange_line_counts(nullptr)),
      was_imagined_(engine_.exchange_imagined(true)) {
    engine_.save(room);
}

Lookahead::~Lookahead() {
    engine_.restore(real_);
    engine_.observers() = std::move(observers_);
    engine_.exchange_line_counts(line_counts_);
    engine_.exchange_imagined(was_imagined_);
}

} // namespace playproof::rules
