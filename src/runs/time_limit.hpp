#pragma once

#include <chrono>
#include <string_view>

namespace playproof::runs {

using Deadline = std::chrono::steady_clock::time_point;

Deadline seconds_from_now(double seconds);
/// Reads `--time`: "90", "90s", "5m" or "2h". Throws a Failure.
double parse_seconds(std::string_view typed);

} // namespace playproof::runs
