#pragma once

#include "report/check_report.hpp"

// The parts of `check_text`. Each is empty or ends in a newline, and a table in a blank line.

namespace playproof::report {

using Rows = std::vector<std::vector<std::string>>;

/// A table whose first row is faint. `alignment` is as for `text_table`.
std::string titled_table(const Rows& rows, std::string_view alignment, const CheckStyle& style);
/// To about three figures: "52", "9.41", "1,204".
std::string about(double number);

std::string components_section(const Game& game, const playtest::Playtest& playtest,
                               const CheckStyle& style);
std::string coverage_section(const Game& game, const playtest::Playtest& playtest,
                             const CheckStyle& style);

} // namespace playproof::report
