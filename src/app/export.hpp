#pragma once

#include "app/project.hpp"
#include "exports/export_run.hpp"

namespace playproof::app {

using exports::export_flags;
using exports::export_targets;
using exports::ExportRequest;

/// Writes to a folder named after the target, inside the project's output folder.
Outcome export_game(const Project& project, const ExportRequest& request, Diagnostics& diagnostics);

} // namespace playproof::app
