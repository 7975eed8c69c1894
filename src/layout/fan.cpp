#include "layout/fan.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace playproof::layout {

using namespace face;

Items pictured(const FacePtr& face, const Transform& transform, Colour edge) {
    const Length radius = face->shape == Shape::card ? 3_mm : Length();
    const Path outline = cut_outline(face->shape, face->trim(), {}, radius).transformed(transform);
    return {{ShapeItem{outline, white}},
            {FaceItem{face, transform, {}, radius}},
            {ShapeItem{outline, {}, {edge, 0.15_mm}}}};
}

Fan::Fan(std::vector<FacePtr> faces, double turn, double step) : faces_(std::move(faces)) {
    Point centre;
    for (std::size_t index = 0; index < faces_.size(); ++index) {
        const Size size = faces_[index]->size;
        const double degrees =
            turn * (static_cast<double>(index * 2 + 1) - static_cast<double>(faces_.size())) / 2;
        if (index > 0) {
            const double heading = (degrees - turn / 2) * std::numbers::pi / 180;
            const Length apart = (size.width + faces_[index - 1]->size.width) * (step / 2);
            centre = {centre.x + apart * std::cos(heading), centre.y + apart * std::sin(heading)};
        }
        places_.push_back(Transform::move({size.width / -2, size.height / -2})
                              .then(Transform::turn(degrees))
                              .then(Transform::move(centre)));
        const Rect covered = places_.back().apply(faces_[index]->trim());
        bounds_ = index == 0 ? covered : united(bounds_, covered);
    }
}

Size Fan::size_in(Size room, double largest) const {
    const double scale = std::max(
        std::min({largest, room.width / bounds_.width, room.height / bounds_.height}), 0.0);
    return {bounds_.width * scale, bounds_.height * scale};
}

Items Fan::drawn(const Rect& place, Colour edge) const {
    const double scale = place.width / bounds_.width;
    const Transform into_place = Transform::move({-bounds_.x, -bounds_.y})
                                     .then(Transform::scale(scale, scale))
                                     .then(Transform::move({place.x, place.y}));
    Items items;
    for (std::size_t index = 0; scale > 0 && index < faces_.size(); ++index) {
        std::ranges::move(pictured(faces_[index], places_[index].then(into_place), edge),
                          std::back_inserter(items));
    }
    return items;
}

} // namespace playproof::layout
