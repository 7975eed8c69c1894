#pragma once

#include "sheet/sheet.hpp"

#include <functional>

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

/// Fronts measured from the corner of all of them.
struct Filling {
    std::vector<Placement> slots;
    std::vector<Block> blocks;
    Size size;
};

/// Fills as many sheets as it takes with the pieces in `order`, each of which fits the room.
using Filler = std::function<std::vector<Filling>(std::span<const std::size_t> order, Size room)>;

/// Gives `fill` the pieces, tallest first, in the frames that take the fewest sheets. Fronts lie
/// below a level fold, so that a piece meets its back at the head, and stands when it is folded.
std::vector<SheetSide> impose_filled(std::span<const Piece> pieces, const PageSetup& settings,
                                     const Filler& fill);

/// Appends the one or two pages of a sheet with these fronts, and their backs behind them.
void add_sheet(std::vector<SheetSide>& pages, SheetSide fronts, std::span<const Piece> pieces,
               const Frame& frame, const PageSetup& settings);

} // namespace playproof::sheet
