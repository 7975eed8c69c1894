#include "runs/cutoff.hpp"

#include "runs/sums.hpp"
#include <algorithm>

namespace playproof::runs {
namespace {

constexpr std::int64_t cost_of_a_round = 10;

constexpr std::int64_t least_cost = 1'000;
/// Less thought than this over an endless game is not worth counting.
constexpr std::int64_t least_thought = 100'000;

} // namespace

std::int64_t Cutoff::cost_of(const rules::Match& match, std::int64_t thought) {
    if (match.status() != table::Status::stopped) return 0;
    const table::Fault& fault = match.faults().back();
    if (fault.costly) return cost_of_a_runaway;
    if (fault.code != Code::endless) return 0;
    const std::int64_t cost = std::max({fault.decisions + fault.round * cost_of_a_round,
                                        match.work(), thought < least_thought ? 0 : thought});
    return cost < least_cost ? 0 : std::min(cost, cost_of_a_runaway);
}

void Cutoff::add(std::int64_t game, std::int64_t cost) {
    if (game < allowance_.games_watched) costs_[game] = cost;
    if (const auto last = last_game()) costs_.erase(costs_.upper_bound(*last), costs_.end());
}

void Cutoff::merge(const Cutoff& other) { merge_sums(costs_, other.costs_); }

std::optional<std::int64_t> Cutoff::last_game() const {
    std::int64_t total = 0;
    for (const auto& [game, cost] : costs_) {
        total += cost;
        if (total >= allowance_.at_first + allowance_.per_game * game) return game;
    }
    return std::nullopt;
}

std::int64_t Cutoff::total_cost() const {
    std::int64_t total = 0;
    for (const auto& [game, cost] : costs_) total += cost;
    return total;
}

Value Cutoff::save() const { return save_sums(costs_, {"game", "cost"}); }

Cutoff Cutoff::load(const Stored& stored) {
    Cutoff cutoff;
    load_sums(stored, cutoff.costs_, {"game", "cost"});
    return cutoff;
}

} // namespace playproof::runs
