#pragma once

#include "exports/export_run.hpp"

namespace playproof::exports {

/// Chooses the smallest box that holds the run's components and the rulebook, and the largest
/// booklet that goes in it. Writes both, and adds them to the order.
void write_booklet_and_box(ExportRun& run);

} // namespace playproof::exports
