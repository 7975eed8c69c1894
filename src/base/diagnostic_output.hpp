#pragma once

#include "base/diagnostic.hpp"

namespace playproof {

/// With its place, the source line and the hint; ends in a newline.
std::string to_text(const Diagnostic& diagnostic, bool colour = false);
/// All of them. A flood of one code is cut short, with a line saying how many more there are.
std::string to_text(const Diagnostics& diagnostics, bool colour = false);
/// The "findings" list of every command's JSON.
Value to_findings(const Diagnostics& diagnostics);

} // namespace playproof
