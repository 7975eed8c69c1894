#pragma once

#include "lab/estimate.hpp"
#include "runs/number_text.hpp"

#include <span>

namespace playproof::lab {

/// What the lab measures. Each has a row in `metrics()`, in this order.
enum class Metric : std::uint8_t {
    finished,
    win_rate,
    no_winner,
    shared_win,
    ending,
    rounds,
    decisions,
    options,
    forced,
    no_difference,
    seat_win,
    seat_gap,
    seat_score,
    score,
    winning_score,
    score_spread,
    margin,
    lead_changes,
    leader_wins,
    tag_share,
    tag_win,
    record,
    bot_win,
    card_seen,
    card_chosen,
    card_win,
    card_held_effect,
    card_choice_effect,
    // The rest only serve to work others out.
    any_seat_wins,
    divided,
    card_chance,
    card_forced,

    card_trial,
    card_surprise,
};

constexpr std::size_t metric_count = static_cast<std::size_t>(Metric::card_surprise) + 1;

struct MetricInfo {
    Metric metric;
    std::string_view name;  ///< in JSON, CSV and targets
    std::string_view label; ///< `{}` stands for its subject; empty if it is never shown
    FigureUnit unit = FigureUnit::number;
    /// A game that lacks the subject adds nothing, so it is a share of this one's games.
    bool of_finished = false;

    bool has_subject() const { return label.find("{}") != std::string_view::npos; }
};

std::span<const MetricInfo> metrics();
const MetricInfo& info(Metric metric);
/// "Wins of seat 2".
std::string label(Metric metric, std::string_view subject);
FigureUnit unit_of_difference(FigureUnit unit);

/// "52.0% to 56.2%".
std::string interval_text(const Estimate& estimate, FigureUnit unit);
/// "54.1% (52.0% to 56.2%)".
std::string to_text(const Estimate& estimate, FigureUnit unit);

} // namespace playproof::lab
