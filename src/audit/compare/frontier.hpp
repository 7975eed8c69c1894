#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace playproof::audit {

/// Higher is better in each of its numbers.
using Point = std::vector<double>;

struct Beaten {
    /// For each point, one that is no worse in any number and better in some.
    std::vector<std::optional<std::size_t>> by;
    /// The points whose search was given up. None is, among a thousand or fewer.
    int unsettled = 0;
};

/// The points all have as many numbers. They go into a tree of boxes, and a search opens only boxes
/// that could hold a better point, and only so many, so that the work is never that of all pairs.
Beaten find_beaten(const std::vector<Point>& points);

} // namespace playproof::audit
