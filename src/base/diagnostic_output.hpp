#pragma once

#include "base/diagnostic.hpp"

namespace playproof {

/// With its place, the source line and the hint; ends in a newline.
std::string to_text(const Diagnostic& diagnostic, bool colour = false);
/// All of them. A flood of one code is cut short, with a line saying how many more there are.
std::string to_text(const Diagnostics& diagnostics, bool colour = false);
/// The "findings" list of every command's JSON. How a table was read is no finding.
Value to_findings(const Diagnostics& diagnostics);
/// The "reading" list of a command's JSON, with an entry for each table; nothing if there is none.
Value to_readings(const Diagnostics& diagnostics);

} // namespace playproof
