#pragma once

#include "game/path.hpp"

namespace playproof {

/// A cut of the designer's own, in a box of one point.
struct CutPath {
    Path path;  ///< closed; its holes run the other way round
    Rect inner; ///< a large upright box inside it, for what the piece shows
};

/// Stretches the box of one point over `box`.
inline Transform unit_box_onto(const Rect& box) {
    return Transform::scale(box.width.pt(), box.height.pt()).then(Transform::move({box.x, box.y}));
}

} // namespace playproof
