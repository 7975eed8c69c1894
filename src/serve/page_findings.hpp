#pragma once

#include "base/diagnostic.hpp"

namespace playproof::serve {

/// Diagnostics as the page shows them. Replays are named by their path below `output`.
Value page_findings(const Diagnostics& diagnostics, const fs::path& output = {});
/// The source line at a place, cut to a readable length.
std::string quoted_line(const Place& place);

} // namespace playproof::serve
