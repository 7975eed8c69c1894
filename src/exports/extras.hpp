#pragma once

// The rulebook and the box, which go with the components of a whole game. A fault in either leaves
// it out, and does not stop the export of the rest.

#include "exports/export_run.hpp"

namespace playproof::exports {

/// Calls `make` with a kit like the run's, and returns what that finds.
Diagnostics make_aside(ExportRun& run, const std::function<void(const kit::Kit&)>& make);
/// Whether `what`, such as "rulebook", can go out with those findings. The run is told of them.
bool accept_extra(ExportRun& run, const std::string& what, const Diagnostics& found);

/// For reading on a screen. Returns its file, or nothing if there is no rulebook to give.
std::optional<std::string> write_rulebook_pdf(ExportRun& run);

} // namespace playproof::exports
