#pragma once

#include "tables/grid.hpp"

namespace playproof::tables {

/// CSV, TSV and their kin. Throws a Failure at a quote that is never closed.
Grid read_delimited(const SourcePtr& source, Reading& reading);

} // namespace playproof::tables
