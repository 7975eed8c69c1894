#include "runs/time_limit.hpp"

#include "base/diagnostic.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace playproof::runs {

Deadline seconds_from_now(double seconds) {
    const std::chrono::duration<double> span(std::min(seconds, 1e9));
    return std::chrono::steady_clock::now() + std::chrono::duration_cast<Deadline::duration>(span);
}

double parse_seconds(std::string_view typed) {
    const std::map<std::string_view, double> units{{"", 1},   {"s", 1},    {"sec", 1},
                                                   {"m", 60}, {"min", 60}, {"h", 3600}};
    const std::size_t digits = std::min(typed.find_first_not_of("0123456789."), typed.size());
    const double amount = parse_number(typed.substr(0, digits)).value_or(0);
    const auto unit = units.find(trim(typed.substr(digits)));
    if (amount > 0 && unit != units.end()) return amount * unit->second;
    throw Failure(Code::usage, fmt::format("--time cannot be \"{}\"", typed), {},
                  "give a time such as 30s, 5m or 2h");
}

} // namespace playproof::runs
