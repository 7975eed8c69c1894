#pragma once

#include "spreadsheet/grid.hpp"
#include "spreadsheet/lists/tree.hpp"

namespace playproof::spreadsheet {

/// A grid for each list of records in the tree, with their keys as its header.
std::vector<CellGrid> grids_of_records(const Datum& root, const SourcePtr& source,
                                       ReadContext& context);

} // namespace playproof::spreadsheet
