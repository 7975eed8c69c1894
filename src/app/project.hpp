#pragma once

#include "app/request.hpp"
#include "base/files/output_files.hpp"
#include "game/game.hpp"

namespace playproof::app {

/// A game that was understood, and what is asked of it.
struct Project {
    Game game;
    Request request;
    fs::path output; ///< `-o`, or else out/<the game's id>

    /// `--players`, or else every count that the game allows.
    std::vector<int> player_counts() const;
    OutputFolder output_folder() const;
};

/// Reads the game and its layouts. Nothing, if any of that was refused.
std::optional<Project> open_project(const Request& request, Diagnostics& diagnostics);

/// The words that a key of a `[[deck]]` allows, for the flag of the same name.
std::vector<std::string> component_key_choices(std::string_view key);

/// For a kit or an export, once it is drawn: one note of all files from outside the game's folder.
void note_outside_files(Diagnostics& diagnostics);

/// A last step for each job's findings: drops repeats and applies `[[accept]]`.
/// True if no error is left, nor a warning under `--strict`.
bool settle_findings(const Project& project, Diagnostics& diagnostics);

} // namespace playproof::app
