#pragma once

#include "lab/forecast.hpp"

namespace playproof::lab {

/// Where a figure should lie, at every player count.
struct TuneTarget {
    std::string typed;
    Metric metric{};
    std::string subject;
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();

    FigureUnit unit() const { return info(metric).unit; }
    /// "8 to 10", "at most 5%".
    std::string wanted() const;
    /// How far outside it a value is, in steps that can be compared between targets.
    double miss(double value) const;
    /// How far from its middle, likewise. It settles which of several that meet it is best.
    double stray(double value) const;
};

/// Reads `--target`: "rounds=8..10", "win-rate=40%..70%", "tag-win:traitor=..50%", "fairness".
std::vector<TuneTarget> parse_targets(const std::vector<std::string>& typed,
                                      Diagnostics& diagnostics);

/// Refuses those that this game has no figure for. "length" becomes rounds or decisions.
void suit_targets(std::vector<TuneTarget>& targets, const Game& game, const Forecast& forecast,
                  Diagnostics& diagnostics);

} // namespace playproof::lab
