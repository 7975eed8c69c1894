#pragma once

#include "base/place.hpp"
#include "game/path.hpp"

namespace playproof {

/// A cut of the designer's own, in a box of one point.
struct CutPath {
    Path path; ///< closed; its holes run the other way round
    /// The SVG that it is from, if any, and where that picture lies round the box.
    fs::path file;
    Rect page;
};

/// Stretches the box of one point over `box`.
inline Transform unit_box_onto(const Rect& box) {
    return Transform::scale(box.width.pt(), box.height.pt()).then(Transform::move({box.x, box.y}));
}

/// A large upright box inside a closed path, neither very wide nor very tall if it can help it.
Rect box_inside(const Path& path);

} // namespace playproof
