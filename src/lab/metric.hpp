#pragma once

#include "lab/estimate.hpp"
#include "runs/number_text.hpp"

#include <span>

namespace playproof::lab {

/// What the lab measures.
enum class Metric : std::uint8_t {
#define METRIC(metric, ...) metric,
#include "lab/metrics.inc"
#undef METRIC
};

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
