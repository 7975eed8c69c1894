#pragma once

#include "lab/series.hpp"

namespace playproof::lab {

/// A figure with its 95% interval. From one game, the interval of a mean is infinite.
struct Estimate {
    double value = 0, low = 0, high = 0;
    std::int64_t games = 0;
};

/// Nothing is claimed from fewer games than this.
constexpr std::int64_t fewest_games_to_test = 20;

/// `least_variance` guards against a sample that happens to show no spread, such as a rare card
/// that won each of its few games.
Estimate estimate_mean(const Sample& sample, std::int64_t games, double least_variance = 0);

/// Wilson's interval, which stays within 0 and 1 and is not empty at either. There were `trials`
/// in all; several in one game count for less, as far as they go together.
Estimate estimate_share(const Sample& sample, std::int64_t games, double trials);

/// The chance of a difference this far from zero, either way, if the true one is zero.
double p_value(const Sample& difference, std::int64_t games, double least_variance = 0);

/// Of a share of that many independent trials.
double share_variance(double share, double trials);

/// The chance that Student's t lies beyond `t`, either way.
double student_tail(double t, int degrees);

} // namespace playproof::lab
