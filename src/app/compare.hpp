#pragma once

#include "app/play_settings.hpp"

namespace playproof::app {

struct CompareSettings {
    PlaySettings play;
    /// Each is "default", variants and settings joined by commas, or another game. One alone is
    /// compared with the game as it is.
    std::vector<std::string> sides;
    bool details = false;
};

/// Plays two sides on the same seeds, and tells what changed beyond noise. It writes no file.
Outcome compare(const Project& project, const CompareSettings& settings, Diagnostics& diagnostics);

} // namespace playproof::app
