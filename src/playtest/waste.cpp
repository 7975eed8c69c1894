#include "playtest/waste.hpp"

namespace playproof::playtest {
namespace {

// Costs are in decisions, or work that takes about as long.
constexpr std::int64_t cost_of_a_round = 10;
constexpr std::int64_t cost_of_a_runaway = 1'000'000;
constexpr std::int64_t least_cost = 1'000;
constexpr std::int64_t allowance = 200'000;
constexpr std::int64_t allowance_per_game = 200;
/// A run that came this far wastes little, and leaving later games out keeps memory flat.
constexpr std::int64_t games_watched = 20'000;

} // namespace

std::int64_t Waste::of(const rules::Match& match) {
    if (match.status() != table::Status::stopped) return 0;
    const table::Fault& fault = match.faults().back();
    if (fault.costly) return cost_of_a_runaway;
    if (fault.code != Code::endless) return 0;
    const std::int64_t cost = fault.decisions + fault.round * cost_of_a_round;
    return cost < least_cost ? 0 : std::min(cost, cost_of_a_runaway);
}

void Waste::add(std::int64_t game, std::int64_t cost) {
    if (game < games_watched) costs_[game] = cost;
}

void Waste::merge(const Waste& other) { costs_.insert(other.costs_.begin(), other.costs_.end()); }

std::optional<std::int64_t> Waste::last_game() const {
    std::int64_t total = 0;
    for (const auto& [game, cost] : costs_) {
        total += cost;
        if (total >= allowance + allowance_per_game * game) return game;
    }
    return std::nullopt;
}

Value Waste::save() const {
    Value saved = Value::List{};
    for (const auto& [game, cost] : costs_) saved.push(Value::Map{{"game", game}, {"cost", cost}});
    return saved;
}

Waste Waste::load(const Stored& stored) {
    Waste waste;
    for (const Stored& entry : stored.items()) {
        waste.add(entry["game"].whole(), entry["cost"].whole(0, cost_of_a_runaway));
    }
    return waste;
}

} // namespace playproof::playtest
