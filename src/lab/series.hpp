#pragma once

#include "playtest/stored.hpp"

#include <array>

namespace playproof::lab {

/// Games are dealt into this many groups by their number. How much a figure moves when one group
/// is left out gives its error (the jackknife), whatever the figure's formula, however its terms
/// depend on each other within a game, and for paired runs too.
constexpr std::size_t group_count = 64;

/// A figure over all games, and over all but each group. Arithmetic carries both along.
class Sample {
public:
    Sample(double constant = 0);

    double value() const { return whole_; }
    double variance() const;

    Sample operator+(const Sample& other) const;
    Sample operator-(const Sample& other) const;
    Sample operator*(const Sample& other) const;
    /// Zero where the divisor is.
    Sample operator/(const Sample& other) const;

private:
    friend class Series;

    template <typename Operation>
    Sample combined(const Sample& other, Operation operation) const;

    double whole_;
    std::array<double, group_count> without_{};
    std::uint64_t groups_ = 0; ///< a bit for each that adds anything
};

/// A sum for each group. Terms are rounded to fixed steps and added as whole numbers, so that
/// series merge exactly, in any order.
class Series {
public:
    void add(std::int64_t game, double term);
    void merge(const Series& other);

    Sample sum() const;

    Value save() const;
    static Series load(const playtest::Stored& stored);

    bool operator==(const Series&) const = default;

private:
    __extension__ using Wide = __int128;

    std::array<Wide, group_count> sums_{};
};

} // namespace playproof::lab
