#pragma once

#include "playtest/exact_sum.hpp"

#include <algorithm>

namespace playproof::playtest {

/// The mean, spread and range of a figure over games. A sampled game weighs 1; in an exhaustive
/// walk each weighs its probability. Measures merge exactly, in any order.
class Measure {
public:
    /// The value must be a number. Past 1e150 it counts as that, so that its square stays finite.
    void add(double value, double weight = 1) {
        value = std::clamp(value, -1e150, 1e150);
        ++count_;
        min_ = std::min(min_, value);
        max_ = std::max(max_, value);
        weight_.add(weight);
        sum_.add(value * weight);
        squares_.add(value * value * weight);
    }

    void merge(const Measure& other);

    std::int64_t count() const { return count_; }
    double weight() const { return weight_.total(); }
    double sum() const { return sum_.total(); }
    // Each of these is 0 when nothing was added.
    double mean() const;
    /// Of the values themselves: it divides by n, not by n - 1.
    double sd() const;
    /// Of the mean of sampled games.
    double standard_error() const;
    double min() const { return count_ > 0 ? min_ : 0; }
    double max() const { return count_ > 0 ? max_ : 0; }

    /// {"mean", "sd", "min", "max"}, each null when nothing was added.
    Value summary() const;
    Value save() const;
    static Measure load(const Stored& stored);

    bool operator==(const Measure&) const = default;

private:
    std::int64_t count_ = 0;
    double min_ = std::numeric_limits<double>::infinity();
    double max_ = -std::numeric_limits<double>::infinity();
    ExactSum weight_, sum_, squares_;
};

/// A Measure of whole numbers that also knows how often each came up.
class Distribution {
public:
    void add(std::int64_t value, double weight = 1);
    void merge(const Distribution& other);

    const Measure& measure() const { return measure_; }
    const std::map<std::int64_t, ExactSum>& weights() const { return weights_; }
    /// The least value that is enough for that share of the games, such as 0.999.
    std::int64_t covering(double share) const;

    Value save() const;
    static Distribution load(const Stored& stored);

    bool operator==(const Distribution&) const = default;

private:
    Measure measure_;
    std::map<std::int64_t, ExactSum> weights_;
};

/// What never happened in that many games is rarer than this share, at 95% confidence.
double rarest_excluded(std::int64_t games);

/// "25%", "0.2%" or "0.03%". Never "0%" or "100%" unless that is exact.
std::string percent(double share);

} // namespace playproof::playtest
