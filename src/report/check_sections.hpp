#pragma once

#include "report/check_report.hpp"
#include "report/common.hpp"

// The parts of `check_text`. Each is empty or ends in a newline, and a table in a blank line.

namespace playproof::report {

using runs::about;
using runs::percent;

std::string components_section(const Game& game, const playtest::Playtest& playtest,
                               const CheckStyle& style);
std::string coverage_section(const Game& game, const playtest::Playtest& playtest,
                             const CheckStyle& style);

} // namespace playproof::report
