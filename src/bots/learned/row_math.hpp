#pragma once

#include "bots/learned/model.hpp"

// Eigen's quick square root differs from one maker's processor to another's.
#define EIGEN_FAST_MATH 0
#include <Eigen/Core>

#include <bit>

// Eigen works on each unit of a row apart. Sums across a row and the functions below are written
// out, since their rounding would otherwise depend on the processor and the C library, and one seed
// must train one model everywhere.

namespace playproof::bots {

using Units = Eigen::Array<float, row_width, 1>;

inline Eigen::Map<Units, Eigen::Aligned16> units(Row& row) {
    return Eigen::Map<Units, Eigen::Aligned16>(row.values.data());
}

inline Eigen::Map<const Units, Eigen::Aligned16> units(const Row& row) {
    return Eigen::Map<const Units, Eigen::Aligned16>(row.values.data());
}

inline float sum_of(const Units& terms) {
    Eigen::Array4f lanes = terms.head<4>();
    for (int at = 4; at < row_width; at += 4) lanes += terms.segment<4>(at);
    return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

/// 1 for each unit that is above zero, and else 0.
template <typename Part>
auto is_positive(const Part& part) {
    return (part * 1e30F).max(0).min(1).eval();
}

/// e to a power of 0 or less, to about four digits.
inline float falling_exp(float power) {
    const float twos = std::max(power, -60.0F) * 1.442695F + 127;
    const auto whole = static_cast<std::int32_t>(twos);
    const float part = twos - static_cast<float>(whole);
    const float scale = std::bit_cast<float>(whole * (1 << 23));
    return scale * (1 + part * (0.695977F + part * (0.224940F + part * 0.079083F)));
}

} // namespace playproof::bots
