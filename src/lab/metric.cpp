#include "lab/metric.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <cmath>

namespace playproof::lab {
namespace {

constexpr std::array metric_table{
#define METRIC(metric, ...) MetricInfo{Metric::metric, __VA_ARGS__},
#include "lab/metrics.inc"
#undef METRIC
};

} // namespace

std::span<const MetricInfo> metrics() { return metric_table; }

const MetricInfo& info(Metric metric) { return metric_table[static_cast<std::size_t>(metric)]; }

std::string label(Metric metric, std::string_view subject) {
    return replace_all(std::string(info(metric).label), "{}", subject);
}

FigureUnit unit_of_difference(FigureUnit unit) {
    return unit == FigureUnit::share || unit == FigureUnit::points ? FigureUnit::points
                                                                   : FigureUnit::change;
}

std::string interval_text(const Estimate& estimate, FigureUnit unit) {
    if (!std::isfinite(estimate.low)) return "one game";
    if (estimate.high - estimate.low < 1e-9) return "every game";
    return fmt::format("{} to {}", bare_text(estimate.low, unit), bare_text(estimate.high, unit));
}

std::string to_text(const Estimate& estimate, FigureUnit unit) {
    return fmt::format("{} ({})", to_text(estimate.value, unit), interval_text(estimate, unit));
}

} // namespace playproof::lab
