#pragma once

#include "lab/forecast.hpp"

namespace playproof::lab {

struct BalanceRequest {
    Casting casting;
    std::optional<Bots> ladder; ///< the rungs above `random`; nothing leaves them to the budget
    std::optional<std::int64_t> games;
    std::uint64_t seed = 1;
    /// A moment's random play, and no ladder.
    bool quick = false;
    /// How many experiments the shards hold. A version with other trial games may have made other
    /// choices within the budget, so the plan is fitted to this.
    std::optional<std::size_t> experiments_played;
};

/// The experiments of a balance report: the main games at each player count, then as many runs of
/// random play (unless the main games are that), then the ladder.
struct BalancePlan {
    std::vector<int> player_counts;
    bool cooperative = false;
    bool quick = false;
    std::uint64_t seed = 1;
    Bots bots;
    std::vector<Experiment> experiments;
    std::size_t first_random = 0;
    std::size_t first_rung = 0;
    int ladder_players = 0;
    bool has_own_ladder = false; ///< the request named it
    double scale = 1;            ///< its main games, over the usual number

    /// Whether one trained bot takes every seat, so that the cards can be studied.
    bool is_learnt() const { return are_alike(bots) && bots.front().model; }
};

/// Its experiments play the forecast's probed game, so the forecast must outlive it.
BalancePlan plan_balance(const Forecast& forecast, const BalanceRequest& request);

} // namespace playproof::lab
