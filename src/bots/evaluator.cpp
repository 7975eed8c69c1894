#include "bots/evaluator.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace playproof::bots {

using namespace rules;

namespace {

constexpr int sample_games = 12;
constexpr std::int64_t longest_sample = 2'000;
/// Of an ending's value, the part that its scores decide. It guides play when wins are rare.
constexpr double score_weight = 0.4;

} // namespace

double Evaluator::ScoreScale::rank(double value) {
    mean += (value - mean) / ++count;
    deviation += (std::abs(value - mean) - deviation) / count;
    const double off = value - mean;
    return off == 0 ? 0.5 : 0.5 + 0.5 * off / (std::abs(off) + 1.5 * deviation);
}

std::optional<Fault> Evaluator::begin(const Snapshot& world, Random& random, BotEffort& effort) {
    running_.assign(match_.players(), {});
    final_ = running_;
    if (is_cooperative_) return std::nullopt;
    is_cooperative_ = true;
    can_lose_ = false;
    bool any_finished = false;
    for (int game = 0; game < sample_games && *is_cooperative_; ++game) {
        match_.restore(world);
        match_.reseed(random.next());
        const Milestone before(match_);
        Rollout rollout(match_, random, longest_sample);
        match_.choose(rollout.choose(match_), &rollout);
        effort += before.effort_since(match_);
        if (match_.status() == Status::stopped && match_.faults().back().costly)
            return match_.faults().back();
        const int winners = match_.result().winners.count();
        any_finished = any_finished || match_.status() == Status::finished;
        can_lose_ = can_lose_ || (winners == 0 && match_.status() == Status::finished);
        is_cooperative_ = winners == 0 || winners == match_.players();
    }
    is_cooperative_ = match_.players() == 1 || (*is_cooperative_ && any_finished);
    return std::nullopt;
}

double lead_of(const Result& result, std::span<const double> scores, Seat seat,
               bool is_cooperative) {
    const double total = std::accumulate(scores.begin(), scores.end(), 0.0);
    const auto seats = static_cast<double>(scores.size());
    if (is_cooperative) return total / seats;
    const Seats side = result.with_teammates(Seats(seat));
    double own = 0;
    for (std::size_t member = 0; member < scores.size(); ++member) {
        if (side.has(id<Seat>(member))) own += scores[member];
    }
    const double members = side.count();
    return members == seats ? own / seats : own / members - (total - own) / (seats - members);
}

double Evaluator::lead_in(const std::vector<double>& scores, std::size_t seat) const {
    return lead_of(match_.result(), scores, id<Seat>(seat), *is_cooperative_);
}

void Evaluator::read_running_scores() {
    if (const std::optional<Fault> fault = match_.running_scores_in_place(scores_)) {
        throw Failure(fault->code, fault->message, fault->place, fault->hint);
    }
}

double Evaluator::lead(Seat seat) {
    read_running_scores();
    return lead_in(scores_, index(seat));
}

double Evaluator::ending(Seat seat) const {
    const Seats winners = match_.result().winners;
    if (winners.empty()) return *is_cooperative_ ? 0 : 0.4;
    if (!winners.has(seat)) return 0;
    if (*is_cooperative_) return 1;
    const int sides = match_.result().sides_among(Seats::first(match_.players()));
    return 1 - 0.5 * (match_.result().sides_among(winners) - 1) / std::max(sides - 1, 1);
}

const std::vector<double>& Evaluator::values() {
    const auto seats = static_cast<std::size_t>(match_.players());
    const Result& result = match_.result();
    values_.assign(seats, 0.5);
    if (!match_.over()) {
        if (!match_.has_running_score()) return values_;
        read_running_scores();
        for (std::size_t seat = 0; seat < seats; ++seat) {
            values_[seat] = 0.1 + 0.8 * running_[seat].rank(lead_in(scores_, seat));
        }
        return values_;
    }
    const bool is_scored = match_.status() == Status::finished && !result.scores.empty();
    for (std::size_t seat = 0; seat < seats; ++seat) {
        values_[seat] = ending(id<Seat>(seat));
        if (!is_scored) continue;
        const double lead = lead_in(result.scores, seat) * (result.lowest_wins ? -1 : 1);
        values_[seat] += score_weight * (final_[seat].rank(lead) - values_[seat]);
    }
    return values_;
}

} // namespace playproof::bots
