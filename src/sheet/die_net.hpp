#pragma once

#include "sheet/sheet.hpp"

namespace playproof::sheet {

/// A die unfolded into one piece, measured from the corner of its bounds.
struct DieNet {
    struct Side {
        std::vector<Point> corners;
        Point centre;       ///< of the largest circle in it
        Length radius;      ///< of that circle
        double degrees = 0; ///< clockwise, that its picture is turned to stand upright in it
    };

    Size bounds;
    /// Except on four sides, the first is opposite the last once it is folded, and so on inwards.
    std::vector<Side> sides;
    std::vector<std::vector<Point>> tabs; ///< one for each pair of edges that are glued together
    std::vector<Segment> cuts, folds;
};

/// The sides of the solid that rolls as a die of that many does: 6 for 3, with each face twice.
/// Nothing if there is none.
std::optional<int> solid_for(int sides);

/// `sides` is that of a solid, and `edge` is its longest edge.
DieNet die_net(int sides, Length edge);

} // namespace playproof::sheet
