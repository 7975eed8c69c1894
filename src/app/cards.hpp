#pragma once

#include "app/project.hpp"

namespace playproof::app {

/// The components as they were read, with their counts checked.
Outcome list_cards(const Project& project, Diagnostics& diagnostics);

} // namespace playproof::app
