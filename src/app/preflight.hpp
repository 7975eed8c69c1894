#pragma once

#include "app/project.hpp"

namespace playproof::app {

/// Makes every face of the game and its rulebook, and reports all that would misprint.
void preflight(const Project& project, Diagnostics& diagnostics);

} // namespace playproof::app
