#pragma once

#include "lab/metric.hpp"
#include "runs/sums.hpp"

#include <optional>

namespace playproof::lab {

/// One sum over another, such as wins over games, or picks over offers.
struct Ratio {
    GroupedSum sum, weight;
    std::int64_t games = 0;

    static auto fields() {
        return std::tuple{SumField{"games", &Ratio::games}, SumField{"sum", &Ratio::sum},
                          SumField{"weight", &Ratio::weight}};
    }
};

/// A metric of one subject, ready for arithmetic.
struct MetricTotal {
    Sample sum, weight;
    std::int64_t games = 0;

    Sample ratio() const { return sum / weight; }
    MetricTotal& operator+=(const MetricTotal& other);
    Estimate estimate(Metric metric) const;
    /// For a share: the chance of being this far from `expected`, if that is the truth.
    double p_against(const Sample& expected) const;
};

/// A difference between shares of wins, such as one with a card and one without.
struct Effect {
    Sample size;
    std::int64_t games = 0;
    double least_variance = 0; ///< as for `estimate_mean`

    /// Within a whole win either way.
    Estimate estimate() const;
    /// The chance of being this far from `expected`, if that is the truth.
    double p_against(double expected) const {
        return p_value(size - expected, games, least_variance);
    }
};

/// Of two shares from the same seeds.
Effect paired_difference(const MetricTotal& with, const MetricTotal& without);

/// Their values are kept to three significant digits.
enum class HistogramOf : std::uint8_t { rounds, decisions, scores };

/// The sums of every metric over some games.
class MetricSums {
public:
    /// Once a game for each metric and subject.
    void add(Metric metric, std::string_view subject, std::int64_t game, double sum,
             double weight = 1);
    void count(HistogramOf which, double value);
    void merge(const MetricSums& other);
    /// Frees every other metric, but for those that these are worked out from.
    void keep_only(std::span<const Metric> kept);

    /// Of no games, if it was never added.
    MetricTotal read(Metric metric, std::string_view subject = {}) const;
    /// Numbers in their order, then other names in theirs.
    std::vector<std::string> subjects(Metric metric) const;
    const Histogram& histogram(HistogramOf which) const;

    Value save() const;
    static MetricSums load(const Stored& stored);

private:
    std::map<Metric, NamedSums<Ratio>> ratios_;
    std::array<Histogram, 3> histograms_;
};

/// Nothing if it was not measured. It also gives `Metric::seat_gap`, which is never added.
std::optional<Estimate> estimate_of(const MetricSums& sums, Metric metric,
                                    std::string_view subject = {});

} // namespace playproof::lab
