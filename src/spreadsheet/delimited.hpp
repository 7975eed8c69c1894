#pragma once

#include "spreadsheet/grid.hpp"

namespace playproof::spreadsheet {

/// CSV, TSV and their kin. Throws a Failure at a quote that is never closed.
Grid read_delimited(const SourcePtr& source, Reading& reading);

} // namespace playproof::spreadsheet
