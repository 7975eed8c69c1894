#pragma once

#include "runs/exact_sum.hpp"

namespace playproof::lab {

using namespace runs;

/// A figure over all games, and over all but each group of them. Arithmetic carries both along.
/// How much the figure moves when one group is left out gives its error (the jackknife), whatever
/// its formula, however its terms depend on each other within a game, and for paired runs too.
class Sample {
public:
    Sample(double constant = 0);
    explicit Sample(const GroupedSum& sum)
        : whole_(sum.total()), without_(sum.totals_without()), groups_(sum.groups()) {}

    double value() const { return whole_; }
    double variance() const;
    /// Where its error comes from a few games that lie far to one side, about how much one of them
    /// moves it. Near zero where games lie evenly on both sides.
    double jump() const;

    Sample operator+(const Sample& other) const;
    Sample operator-(const Sample& other) const;
    Sample operator*(const Sample& other) const;
    /// Zero where the divisor is.
    Sample operator/(const Sample& other) const;

private:
    template <typename Operation>
    Sample combined(const Sample& other, Operation operation) const;

    double whole_;
    std::array<double, group_count> without_{};
    std::uint64_t groups_ = 0; ///< a bit for each that adds anything
};

/// A figure with its 95% interval. From one game, the interval of a mean is infinite.
struct Estimate {
    double value = 0, low = 0, high = 0;
    std::int64_t games = 0;

    /// Of a share: that of all the rest.
    Estimate complement() const { return {1 - value, 1 - high, 1 - low, games}; }
};

/// Nothing is claimed from fewer games than this.
constexpr std::int64_t fewest_games_to_test = 20;

/// The variance to use for a figure that one unusual game moves by `step`. A run may hold few such
/// games or none, and then shows too little spread, so four more are allowed for. That gives nearly
/// the exact Poisson bounds. They are left out again once the run holds twenty of its own.
double allowing_for_rare_games(double variance, double step);
/// The same for a mean, or a difference of two, with the step that its own games suggest.
double variance_of_mean(const Sample& sample, double least_step = 0);
/// Of `after - before` on the same seeds, however few of the pairs differ.
double paired_variance(const Sample& before, const Sample& after, std::int64_t games,
                       bool are_shares);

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

/// At most this share of reports make any claim that only chance supports.
constexpr double false_alarm_rate = 0.05;

struct Significance {
    double p = 1;
    /// It survived the number of comparisons.
    bool holds = false;
};

/// All the comparisons of one report. Each topic gets an equal part of `false_alarm_rate`, so that
/// hundreds of cards do not drown a few seats; within a topic, Holm's method shares it out.
class Claims {
public:
    /// The test must stay where it is until `settle`.
    void add(const std::string& topic, Significance& test);
    /// Sets every test's `holds`, and gives their number.
    int settle();

private:
    std::map<std::string, std::vector<Significance*>> topics_;
};

} // namespace playproof::lab
