#pragma once

#include "sheet/sheet.hpp"

namespace playproof::sheet {

/// One side of a wide sheet that is folded down its middle. Pages count from 0.
struct BookletSpread {
    std::optional<std::size_t> left, right; ///< nothing for a blank page at the end
    bool upside_down = false;
};

/// Fronts and reverses in turn, from the outermost sheet in.
std::vector<BookletSpread> booklet_spreads(std::size_t page_count, Flip flip);

/// Half of the paper.
constexpr Size booklet_page(Size paper) { return {paper.height / 2, paper.width}; }

} // namespace playproof::sheet
