#pragma once

#include "audit/compare/frontier.hpp"

namespace playproof::audit {

/// Cost as a constant plus a weight for each number.
struct LineFit {
    double constant = 0;
    std::vector<double> weights; ///< none is negative
    double explained = 0;        ///< R², among the points that lie along it
    /// How far a cost must be from the line for the point to be off it.
    double tolerance = 0;
    /// For each point, the cost that the others would give it.
    std::vector<double> expected;
};

/// Least squares, fitted again without the points that lie far off, so that they do not pull the
/// line towards themselves. Nothing if there are too few points, or cost does not follow them.
std::optional<LineFit> fit_line(const std::vector<Point>& numbers,
                                const std::vector<double>& costs);

} // namespace playproof::audit
