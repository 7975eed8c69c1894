#pragma once

#include "exports/export_run.hpp"

namespace playproof::exports {

/// A PDF/X-1a for each deck, with two pages for each copy of a card.
void write_press_files(ExportRun& run, layout::Side first, bool turn_upright);

} // namespace playproof::exports
