#pragma once

#include "spreadsheet/grid.hpp"

namespace playproof::spreadsheet {

/// The cards of every grid that holds some. Says which sheets were skipped, and why.
std::vector<CardTable> read_sheets(const std::vector<Grid>& grids, Reading& reading);

} // namespace playproof::spreadsheet
