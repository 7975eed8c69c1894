#pragma once

#include "lab/compare.hpp"

namespace playproof::report {

/// With `details`, the figures that did not change are all listed too.
std::string compare_text(const lab::Comparison& comparison, bool details, bool colour);
Value compare_json(const lab::Comparison& comparison);

} // namespace playproof::report
