#pragma once

#include "lab/metric.hpp"
#include "playtest/by_name.hpp"

#include <optional>

namespace playproof::lab {

/// One sum over another, such as wins over games, or picks over offers.
struct Ratio {
    Series sum, weight;
    std::int64_t games = 0;

    void merge(const Ratio& other);
    Value save() const;
    static Ratio load(const playtest::Stored& stored);
};

/// A metric of one subject, ready for arithmetic.
struct Reading {
    Sample sum, weight;
    std::int64_t games = 0;

    Sample ratio() const { return sum / weight; }
    Reading& operator+=(const Reading& other);
    Estimate estimate(Unit unit) const;
    /// For a share: the chance of being this far from `expected`, if that is the truth.
    double p_against(const Sample& expected) const;
};

/// How often each value came up, to three significant digits.
using Histogram = std::map<std::int64_t, std::int64_t>;
enum class Spread : std::uint8_t { rounds, decisions, scores };

/// All that the lab keeps of some games. Its size does not grow with their number, and ledgers
/// merge exactly, in any order.
class Ledger {
public:
    /// Once a game for each metric and subject.
    void add(Metric metric, std::string_view subject, std::int64_t game, double sum,
             double weight = 1);
    void count(Spread spread, double value);
    void merge(const Ledger& other);
    /// Frees every other metric, but for those that these are worked out from.
    void keep_only(std::span<const Metric> kept);

    /// Of no games, if it was never added.
    Reading read(Metric metric, std::string_view subject = {}) const;
    /// Numbers in their order, then other names in theirs.
    std::vector<std::string> subjects(Metric metric) const;
    const Histogram& histogram(Spread spread) const;

    Value save() const;
    static Ledger load(const playtest::Stored& stored);

private:
    std::map<Metric, playtest::ByName<Ratio>> ratios_;
    std::array<Histogram, 3> histograms_;
};

/// Nothing if it was not measured. It also gives `Metric::seat_gap`, which is never added.
std::optional<Estimate> estimate_of(const Ledger& ledger, Metric metric,
                                    std::string_view subject = {});

} // namespace playproof::lab
