#pragma once

#include "tables/grid.hpp"

namespace playproof::tables {

/// The cards of every grid that holds some. Says which sheets were skipped, and why.
std::vector<CardTable> read_sheets(const std::vector<Grid>& grids, Reading& reading);

} // namespace playproof::tables
