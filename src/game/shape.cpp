#include "game/shape.hpp"

#include "game/outline.hpp"

namespace playproof {
namespace {

Shape mapped(const CutPath& outline, const Transform& map) {
    return Shape(CutPath{outline.path.transformed(map)});
}

} // namespace

Shape::Shape(CutPath outline)
    : kind_(custom), outline_(std::make_shared<const CutPath>(std::move(outline))) {}

std::string_view Shape::name() const {
    constexpr std::array<std::string_view, 6> names{"card", "round",  "square",
                                                    "hex",  "oblong", "outline"};
    return names.at(kind_);
}

Shape Shape::mirrored() const {
    if (!outline_) return *this;
    return mapped(*outline_, Transform::scale(-1, 1).then(Transform::move({1_pt, {}})));
}

Shape Shape::turned(bool clockwise) const {
    if (!outline_) return *this;
    return mapped(*outline_, Transform::turn(clockwise ? 90 : -90, {0.5_pt, 0.5_pt}));
}

bool Shape::operator==(const Shape& other) const {
    if (!outline_ || !other.outline_ || outline_ == other.outline_)
        return kind_ == other.kind_ && outline_ == other.outline_;
    return outline_->path.verbs == other.outline_->path.verbs &&
           outline_->path.points == other.outline_->path.points;
}

} // namespace playproof
