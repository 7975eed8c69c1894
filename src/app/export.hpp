#pragma once

#include "app/project.hpp"

namespace playproof::app {

struct ExportRequest {
    std::string target;
    std::string language; ///< empty for the game's own
    std::vector<std::string> decks;
    /// As typed, by the name of the flag: "dpi", "bleed", "corners", "profile", "base-url",
    /// "paper".
    std::map<std::string, std::string> options;
    bool force = false; ///< export in spite of misprints
};

std::vector<std::string> export_targets();

/// Writes to a folder named after the target, inside the project's output folder.
Outcome export_game(const Project& project, const ExportRequest& request, Diagnostics& diagnostics);

} // namespace playproof::app
