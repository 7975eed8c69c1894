#pragma once

#include "sheet/sheet.hpp"

namespace playproof::sheet {

/// A box in one piece, measured from the corner of its bounds.
struct TuckBox {
    Size bounds;
    Length depth;
    Rect front, back, left, right, top, bottom, glue_tab;
    std::vector<Point> outline;
    std::vector<Segment> folds;
};

/// Room round the cards, in each direction.
constexpr Length box_clearance = 1.5_mm;

/// For a stack of cards this thick.
TuckBox tuck_box(Size card, Length stack);

} // namespace playproof::sheet
