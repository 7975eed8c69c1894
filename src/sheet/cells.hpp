#pragma once

#include "sheet/sheet.hpp"

namespace playproof::sheet {

/// That fit in a line.
std::size_t how_many(Length piece, Length room, Length gap);
Length span_of(std::size_t count, Length piece, Length gap);

/// A grid of rectangles, of which the first `count` are filled.
struct Cells {
    Point corner;
    Size size;
    std::size_t columns = 1, count = 0;
    Length gap, bleed;

    /// Its bleed stops halfway to a neighbour.
    Placement at(std::size_t index) const;
};

} // namespace playproof::sheet
