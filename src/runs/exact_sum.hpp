#pragma once

#include "base/stored.hpp"

#include <array>
#include <map>

namespace playproof::runs {

__extension__ using Wide = __int128;

/// A sum that is never rounded until it is read, so that neither the order nor the grouping of its
/// terms can change it. That is what makes results the same at any `--jobs`, and across shards.
class ExactSum {
public:
    /// The term must be finite.
    void add(double term) {
        if (term > -0x1p62 && term < 0x1p62) {
            const auto whole = static_cast<std::int64_t>(term);
            if (static_cast<double>(whole) == term) {
                wholes_ += whole;
                return;
            }
        }
        add_by_exponent(term);
    }

    void merge(const ExactSum& other);
    double total() const;

    Value save() const;
    static ExactSum load(const Stored& stored);

    bool operator==(const ExactSum&) const = default;

private:
    void add_by_exponent(double term);

    Wide wholes_ = 0;
    /// The other terms: for each power of two, the sum of the mantissas that it scales.
    std::map<int, Wide> mantissas_;
};

/// Games are dealt into this many groups by their number, so that the lab can tell a figure's
/// error.
constexpr std::size_t group_count = 64;

/// A sum for each group of games. There are many of these, so each term is rounded to a fixed step
/// and added as a whole number. That is as independent of order as an ExactSum, and much smaller.
class GroupedSum {
public:
    void add(std::int64_t game, double term);
    void merge(const GroupedSum& other);

    double total() const;
    /// For each group, the total of all the others.
    std::array<double, group_count> totals_without() const;
    /// A bit for each group that adds anything.
    std::uint64_t groups() const;

    Value save() const;
    static GroupedSum load(const Stored& stored);

private:
    std::array<Wide, group_count> sums_{};
};

} // namespace playproof::runs
