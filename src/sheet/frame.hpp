#pragma once

#include "sheet/sheet.hpp"

namespace playproof::sheet {

/// One way to use the paper: its orientation, and where on it the fronts may go.
struct Frame {
    Size page;
    Rect area;
    /// About the page's middle: for a fold, or for the printer's flip.
    bool mirrors_columns = true;
};

/// Every frame that the settings allow, the preferred one first.
std::vector<Frame> frames(const PageSetup& settings);

/// Where a block of fronts goes: in the middle, or else against the fold.
Rect position_block(Size block, const Frame& frame, Sides sides);

/// Appends the one or two pages of a sheet with these fronts, and their backs behind them.
void add_sheet(std::vector<SheetSide>& pages, SheetSide fronts, std::span<const Piece> pieces,
               const Frame& frame, const PageSetup& settings);

} // namespace playproof::sheet
