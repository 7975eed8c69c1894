#pragma once

#include "app/project.hpp"

namespace playproof::app {

/// Tells a saved game again, with the variants and settings that it was saved with, and then any
/// that the request adds. Each fault on the way is a finding. `whole` leaves out no step.
Outcome replay(const Project& project, const fs::path& file, bool whole, Diagnostics& diagnostics);

} // namespace playproof::app
