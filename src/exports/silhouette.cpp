#include "exports/silhouette.hpp"

#include <algorithm>

namespace playproof::exports {
namespace {

constexpr Length mark_clearance = 3_mm;

/// Round the outer edges of all three marks.
Rect mark_frame(Size page) {
    return Rect{{}, {}, page.width, page.height}.grown(SilhouetteMarks::thickness / 2 -
                                                       SilhouetteMarks::inset);
}

} // namespace

face::Path SilhouetteMarks::on(Size page) const {
    const Rect frame = mark_frame(page);
    const Length arm = length + thickness / 2;
    face::Path marks =
        face::Path::rectangle({frame.x, frame.y, square + thickness, square + thickness});
    const auto angle = [&](Point corner, double across, double down) {
        const auto at = [&](Length x, Length y) {
            return Point{corner.x + x * across, corner.y + y * down};
        };
        marks.append(
            face::Path::polygon({at({}, {}), at(arm, {}), at(arm, thickness),
                                 at(thickness, thickness), at(thickness, arm), at({}, arm)}));
    };
    angle({frame.right(), frame.y}, -1, 1);
    angle({frame.x, frame.bottom()}, 1, -1);
    return marks;
}

bool SilhouetteMarks::are_clear_of(const Rect& ink, Size page) const {
    const Rect frame = mark_frame(page);
    const Length arm = length + thickness / 2;
    const Rect parts[] = {{frame.x, frame.y, square + thickness, square + thickness},
                          {frame.right() - arm, frame.y, arm, thickness},
                          {frame.right() - thickness, frame.y, thickness, arm},
                          {frame.x, frame.bottom() - thickness, arm, thickness},
                          {frame.x, frame.bottom() - arm, thickness, arm}};
    return std::ranges::none_of(parts, [&](const Rect& part) {
        return face::overlap(part.grown(mark_clearance), ink).has_value();
    });
}

} // namespace playproof::exports
