#pragma once

#include "lab/figures.hpp"
#include "lab/forecast.hpp"

namespace playproof::lab {

struct ComparedGame {
    std::string name;
    const Game* game = nullptr;
};

/// One figure on both sides.
struct Change {
    Metric metric{};
    std::string subject;
    std::string title; ///< its label, with a card's title in place of its key
    int players = all_counts;
    Estimate before, after;
    Estimate difference; ///< paired, so much narrower than the two would suggest
    Significance test;
};

struct CompareRequest {
    std::array<ComparedGame, 2> sides;
    std::vector<int> player_counts;
    Casting casting; ///< its model is that of the first side
    std::optional<std::int64_t> games;
    std::uint64_t seed = 1;
};

struct Comparison {
    std::array<ComparedGame, 2> sides;
    std::vector<int> player_counts;
    int overall = all_counts; ///< as in Balance
    std::string bot;
    std::uint64_t seed = 1;
    std::array<std::int64_t, 2> games{};
    RunEnd end = RunEnd::complete;
    std::vector<std::string> provisional;
    std::vector<Change> changes; ///< every figure, whether or not its change holds
    int comparisons = 0;
};

std::array<Forecast, 2> forecast_sides(const CompareRequest& request, int jobs);

/// With one model for both sides, if they need one.
Bots cast_sides(const CompareRequest& request, const std::array<Forecast, 2>& forecasts, int jobs);

/// Plays both sides on the same seeds, and reports the faults that their games meet.
Comparison compare(const CompareRequest& request, const std::array<Forecast, 2>& forecasts,
                   const Bots& bots, const Schedule& schedule, Diagnostics& diagnostics);

} // namespace playproof::lab
