#include "lab/recording/lead_watch.hpp"

#include <algorithm>

namespace playproof::lab {

void LeadWatch::begin() {
    leaders_.clear();
    round_ = 0;
    decisions_ = 0;
}

void LeadWatch::decide(rules::Match& match) {
    const std::int64_t round = match.result().rounds;
    const bool due = round == 0 ? decisions_++ % match.players() == 0 : round != round_;
    if (round_ == 0 && round > 0) leaders_.clear();
    round_ = round;
    if (!due || match.players() < 2) return;
    if (!match.running_scores(scores_)) {
        // One that runs away would take seconds in every game.
        const std::optional<table::Fault> fault = match.running_score_fault();
        if (fault && fault->costly)
            throw Failure(fault->code, fault->message, fault->place, fault->hint);
        return;
    }
    const auto best = std::ranges::max_element(scores_);
    leaders_.emplace_back();
    if (std::ranges::count(scores_, *best) == 1) {
        leaders_.back() = table::id<table::Seat>(best - scores_.begin());
    }
}

void LeadWatch::end(const rules::Match& match, std::int64_t game, MetricSums& sums) const {
    const table::Seats winners = match.result().winners;
    if (leaders_.size() < 2 || match.status() != table::Status::finished || winners.empty()) return;
    int changes = 0;
    std::optional<table::Seat> last;
    for (const auto& leader : leaders_) {
        if (leader && last && leader != last) ++changes;
        if (leader) last = leader;
    }
    if (last && !winners.has(*last)) ++changes;
    sums.add(Metric::lead_changes, {}, game, changes);
    for (std::size_t percent = 10; percent < 100; percent += 10) {
        const auto& leader = leaders_[leaders_.size() * percent / 100];
        if (!leader) continue;
        sums.add(Metric::leader_wins, std::to_string(percent), game, winners.has(*leader) ? 1 : 0);
    }
}

} // namespace playproof::lab
