#pragma once

#include "spreadsheet/grid.hpp"

namespace playproof::spreadsheet {

/// The cards of every grid that holds some. Says which sheets were skipped, and why.
std::vector<CardTable> read_worksheets(std::vector<CellGrid> grids, ReadContext& context);

} // namespace playproof::spreadsheet
