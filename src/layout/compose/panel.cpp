#include "layout/compose/panel.hpp"

#include "game/outline.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace playproof::layout {
namespace {

/// Five points, touching every side of a box of one point.
std::vector<Point> star_corners() {
    std::vector<Point> corners;
    for (int corner = 0; corner < 10; ++corner) {
        const double angle = corner * std::numbers::pi / 5;
        const double reach = corner % 2 == 0 ? 1 : 0.48;
        corners.push_back({1_pt * (0.5 + reach * std::sin(angle) / 1.902),
                           1_pt * ((1 - reach * std::cos(angle)) / 1.809)});
    }
    return corners;
}

} // namespace

ElementPanel::ElementPanel(const Attributes& attributes)
    : shape_(attributes.word("shape")), cut_(shape_of(attributes.scope().request())),
      card_(attributes.scope().deck().size), radii_(read_sides(attributes.value("radius"))) {
    if (auto points = read_points(attributes.value("points"))) points_ = std::move(*points);
    if (const auto path = parse_svg_path(attributes.word("path"))) {
        const Value view = attributes.value("view");
        const auto side = [&](std::size_t index) { return read_number(view[index]).value(); };
        path_ = path->transformed(Transform::scale(1 / side(0), 1 / side(1)));
    }
    fill_ = attributes.paint("fill").value_or(Paint());
    stroke_ = attributes.paint("stroke").value_or(Paint());
    if (attributes.element().type == &shape_element() && attributes.has_own("colour")) {
        (shape_ == "line" ? stroke_ : fill_) = attributes.paint("colour").value_or(Paint());
    }
    if (shape_ == "line" && stroke_.brush.empty()) stroke_ = fill_;
    const Length shorter = std::min(card_.width, card_.height);
    line_.width = attributes.length("stroke_width", shorter).value();
    for (const RelativeLength& dash :
         read_lengths(attributes.value("dash")).value_or(std::vector<RelativeLength>())) {
        line_.dashes.push_back(std::max(dash.of(shorter), 0.01_mm));
    }
}

std::optional<double> ElementPanel::proportion() const {
    if (!points_.empty() || !path_.empty() || shape_ == "rectangle" || shape_ == "line" ||
        shape_ == "cut")
        return {};
    return shape_ == "hex" ? 2 / std::numbers::sqrt3 : 1;
}

bool ElementPanel::is_plain_box() const {
    return shape_ == "rectangle" && points_.empty() && path_.empty() && !radii_;
}

Path ElementPanel::polygon(const Rect& box, Length radius) const {
    std::vector<Point> corners;
    for (const auto& [x, y] : points_)
        corners.push_back({box.x + x.of(box.width), box.y + y.of(box.height)});
    if (points_.size() == 2) return Path::line(corners.front(), corners.back());
    if (!corners.empty()) return Path::polygon(corners, radius);
    if (shape_ == "hex") return Path::polygon(cut_outline(Shape::hex, box).points, radius);
    if (shape_ == "star") corners = star_corners();
    if (shape_ == "triangle") corners = {{0.5_pt, 0_pt}, {1_pt, 1_pt}, {0_pt, 1_pt}};
    if (shape_ == "diamond")
        corners = {{0.5_pt, 0_pt}, {1_pt, 0.5_pt}, {0.5_pt, 1_pt}, {0_pt, 0.5_pt}};
    for (Point& corner : corners) corner = unit_box_onto(box).apply(corner);
    return Path::polygon(corners, radius);
}

Path ElementPanel::outline(const Rect& box) const {
    if (!path_.empty()) return path_.transformed(unit_box_onto(box));
    const Length shorter = std::min(box.width, box.height);
    const Point centre = box.centre();
    std::array<Length, 4> radii;
    for (std::size_t corner = 0; radii_ && corner < 4; ++corner)
        radii[corner] = (*radii_)[corner].of(shorter);
    if (!points_.empty()) return polygon(box, radii[0]);
    if (shape_ == "rectangle") return Path::rectangle(box, radii);
    if (shape_ == "ellipse") return Path::ellipse(box);
    if (is_circle()) return Path::ellipse(Rect{centre.x, centre.y}.grown(shorter / 2));
    if (shape_ == "line") {
        return box.width >= box.height ? Path::line({box.x, centre.y}, {box.right(), centre.y})
                                       : Path::line({centre.x, box.y}, {centre.x, box.bottom()});
    }
    if (shape_ != "cut") return polygon(box, radii[0]);
    if (cut_ == Shape::round) return Path::ellipse(box);
    if (cut_.is_rectangular()) return Path::rectangle(box, radii);
    // An outline that keeps an even distance from the cut, where stretching one would not.
    const Length margin = (shorter - std::min(card_.width, card_.height)) / 2;
    return cut_outline(
        cut_, {centre.x - card_.width / 2, centre.y - card_.height / 2, card_.width, card_.height},
        margin);
}

std::optional<ShapeItem> ElementPanel::fill(const Rect& box) const {
    if (!has_fill() || shape_ == "line" || box.width <= Length() || box.height <= Length())
        return std::nullopt;
    return ShapeItem{outline(box), fill_.over(box)};
}

std::optional<ShapeItem> ElementPanel::stroke(const Rect& box) const {
    if (stroke_.brush.empty() || line_.width <= Length()) return std::nullopt;
    return ShapeItem{outline(box), {}, {stroke_.over(box), line_.width, line_.dashes}};
}

} // namespace playproof::layout
