#pragma once

#include "spreadsheet/grid.hpp"

namespace playproof::spreadsheet {

struct HeaderGuess {
    std::size_t index = 0; ///< among the grid's rows; those above it are titles
    bool looks_like_card = false;
    bool certain = false;
};

/// The grid has at least one row.
HeaderGuess guess_header(const CellGrid& grid);

} // namespace playproof::spreadsheet
