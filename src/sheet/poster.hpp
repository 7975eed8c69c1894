#pragma once

#include "sheet/sheet.hpp"

namespace playproof::sheet {

/// A board, and the equal panels that it folds into.
struct FoldingBoard {
    Size size;
    int across = 1, down = 1;
};

/// One page of a board.
struct PosterPage {
    int column = 0, row = 0;
    /// The part of the board that this page supplies, measured on the board.
    Rect part;
    /// That part and the strips, right and below, on which its neighbours are glued. There is none
    /// at a fold.
    Rect shown;
    /// Where the board's own corner would be on this page.
    Point origin;
};

/// A board at full size, over as few pages as it takes. No page lies across a fold.
struct Poster {
    Size page;
    int columns = 0, rows = 0;
    std::vector<PosterPage> panels; ///< row by row
    /// Alignment marks, measured on the board. Each is on a seam, so both pages show it.
    std::vector<Point> targets;
};

constexpr Length glue_strip = 8_mm;

/// The pages that `tile_board` would give, without the work.
std::int64_t poster_page_count(const FoldingBoard& board, const PageSetup& settings);
/// Nothing if the paper is too small to hold more than its glue strips.
std::optional<Poster> tile_board(const FoldingBoard& board, const PageSetup& settings);

} // namespace playproof::sheet
