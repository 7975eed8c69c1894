#pragma once

// The only job that uses the network.

#include "app/request.hpp"

#include <chrono>

namespace playproof::app {

/// Refreshes the local copy of each source that has a `url`, and then of each picture that the game
/// gives by address. `patience` is for one download.
Outcome pull(const Request& request, std::chrono::seconds patience, Diagnostics& diagnostics);

} // namespace playproof::app
