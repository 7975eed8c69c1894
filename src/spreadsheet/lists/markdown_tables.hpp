#pragma once

#include "spreadsheet/grid.hpp"

namespace playproof::spreadsheet {

/// A grid for each table. Where there are several, each is named after the heading above it.
std::vector<CellGrid> read_markdown_tables(const SourcePtr& source, ReadContext& context);

} // namespace playproof::spreadsheet
