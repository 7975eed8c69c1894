#include "face/geometry.hpp"

#include "game/clipping.hpp"
#include "game/outline.hpp"

#include <algorithm>
#include <cmath>

namespace playproof::face {
namespace {

/// Points at the left and right, with every side moved out by `margin`.
std::vector<Point> wide_hex(Size size, Length margin) {
    const Length a = size.width / 2;
    const Length b = size.height / 2;
    const double slope = (a / 2) / b;
    const Length tip = a + margin * std::hypot(1.0, slope);
    const Length flat = b + margin;
    const Length shoulder = tip - flat * slope;
    return {{-tip, {}}, {-shoulder, -flat}, {shoulder, -flat},
            {tip, {}},  {shoulder, flat},   {-shoulder, flat}};
}

} // namespace

Length safe_margin_of(Size size, Length margin) {
    return std::min(margin, std::min(size.width, size.height) / 10);
}

Path cut_outline(const Shape& shape, const Rect& trim, Length margin, Length corner_radius) {
    if (const CutPath* outline = shape.outline()) {
        const Path cut = outline->path.transformed(unit_box_onto(trim));
        return margin == Length() ? cut : offset_path(cut, margin);
    }
    if (shape == Shape::round) return Path::ellipse(trim.grown(margin));
    if (shape != Shape::hex) {
        return Path::rectangle(trim.grown(margin),
                               corner_radius > Length() ? corner_radius + margin : Length());
    }
    const bool is_tall = trim.height > trim.width;
    return Path::polygon(wide_hex(is_tall ? trim.size().turned() : trim.size(), margin))
        .transformed(Transform::turn(is_tall ? 90 : 0).then(Transform::move(trim.centre())));
}

Rect united(const Rect& a, const Rect& b) {
    const Point corner{std::min(a.x, b.x), std::min(a.y, b.y)};
    return {corner.x, corner.y, std::max(a.right(), b.right()) - corner.x,
            std::max(a.bottom(), b.bottom()) - corner.y};
}

std::optional<Rect> overlap(const Rect& a, const Rect& b) {
    const Point corner{std::max(a.x, b.x), std::max(a.y, b.y)};
    const Size size{std::min(a.right(), b.right()) - corner.x,
                    std::min(a.bottom(), b.bottom()) - corner.y};
    if (size.width < Length() || size.height < Length()) return std::nullopt;
    return Rect{corner.x, corner.y, size.width, size.height};
}

} // namespace playproof::face
