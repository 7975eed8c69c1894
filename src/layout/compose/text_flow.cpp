#include "layout/compose/text_flow.hpp"

#include <algorithm>

namespace playproof::layout {
namespace {

using Reach = std::optional<std::pair<Length, Length>>;

template <typename Visit>
void for_each_side(const std::vector<Point>& corners, Visit visit) {
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const Point a = corners[index], b = corners[(index + 1) % corners.size()];
        a.y <= b.y ? visit(a, b) : visit(b, a);
    }
}

Length x_along(Point upper, Point lower, Length y) {
    return upper.x + (lower.x - upper.x) * ((y - upper.y) / (lower.y - upper.y));
}

/// The left and right of all that the outline has between two heights.
Reach reach_between(const std::vector<Point>& corners, Length top, Length bottom) {
    Reach reach;
    const auto include = [&](Length x) {
        reach = reach ? std::pair(std::min(reach->first, x), std::max(reach->second, x))
                      : std::pair(x, x);
    };
    for_each_side(corners, [&](Point upper, Point lower) {
        if (lower.y < top || upper.y > bottom) return;
        include(upper.y >= top ? upper.x : x_along(upper, lower, top));
        include(lower.y <= bottom ? lower.x : x_along(upper, lower, bottom));
    });
    return reach;
}

/// The widest stretch inside the outlines at that height.
Reach widest_at(const std::vector<std::vector<Point>>& outlines, Length y) {
    std::vector<Length> crossings;
    for (const std::vector<Point>& corners : outlines) {
        for_each_side(corners, [&](Point upper, Point lower) {
            if (upper.y <= y && y < lower.y) crossings.push_back(x_along(upper, lower, y));
        });
    }
    std::ranges::sort(crossings);
    Reach widest;
    for (std::size_t index = 0; index + 1 < crossings.size(); index += 2) {
        if (!widest || crossings[index + 1] - crossings[index] > widest->second - widest->first)
            widest = {crossings[index], crossings[index + 1]};
    }
    return widest;
}

} // namespace

TextFlow::TextFlow(const Attributes& attributes)
    : placements_(attributes.scope().placements()), number_(placements_.add_text()),
      gap_(attributes.length("around_gap", attributes.size().max).value()) {
    for (const Value& id : as_list(attributes.value("around"))) around_.push_back(id.to_text());
    if (attributes.value("inside") == true) shape_.emplace(attributes);
}

/// Measured from the spot's top left.
std::vector<TextFlow::Polygon> TextFlow::obstacles_at(const Spot& spot) const {
    const Transform from_face =
        spot.to_face.inverse().then(Transform::move({-spot.box.x, -spot.box.y}));
    const Rect near = Rect{{}, {}, spot.box.width, spot.box.height}.grown(gap_);
    std::vector<Polygon> obstacles;
    for (const std::string& id : around_) {
        for (const Path& outline : placements_.outlines(id)) {
            const Path moved = outline.transformed(from_face);
            if (!overlap(moved.bounds().grown(0.01_mm), near)) continue;
            std::ranges::move(moved.flattened(), std::back_inserter(obstacles));
        }
    }
    return obstacles;
}

Paragraph::Outline TextFlow::outline_of(Size room, std::vector<Polygon> obstacles) const {
    if (!shape_ && obstacles.empty()) return {};
    std::vector<Polygon> inside;
    if (shape_) inside = shape_->outline({{}, {}, room.width, room.height}).flattened();
    return [room, inside = std::move(inside), obstacles = std::move(obstacles),
            gap = gap_](Length top, Length bottom) -> std::pair<Length, Length> {
        // What is past the end has all the width, so that an overflow can be measured.
        if (top >= room.height) return {};
        Length left, right = room.width;
        for (int step = 0; !inside.empty() && step <= 4; ++step) {
            const Length y = std::max(top + (bottom - top) * step / 4, Length());
            const auto [from, to] = widest_at(inside, y).value_or(std::pair(Length(), Length()));
            left = std::max(left, from);
            right = std::min(right, to);
        }
        for (const Polygon& obstacle : obstacles) {
            // A line's own blank already keeps it a little apart from what is above and below.
            const Reach taken = reach_between(obstacle, top - gap / 2, bottom + gap / 2);
            if (!taken) continue;
            if (taken->first - left >= right - taken->second) {
                right = std::min(right, taken->first - gap);
            } else {
                left = std::max(left, taken->second + gap);
            }
        }
        return {left, room.width - right};
    };
}

std::vector<Paragraph::Outline> TextFlow::guesses(Size room) {
    was_guessed_ = true;
    std::vector<Paragraph::Outline> outlines;
    for (Spot spot : placements_.spots(number_)) {
        spot.box = {spot.box.x, spot.box.y, room.width, room.height};
        outlines.push_back(outline_of(room, obstacles_at(spot)));
    }
    if (outlines.empty()) outlines.push_back(outline_of(room, {}));
    return outlines;
}

Paragraph::Outline TextFlow::place(const Spot& spot) {
    std::vector<Polygon> obstacles = obstacles_at(spot);
    if (was_guessed_ && !obstacles.empty()) placements_.add_spot(number_, spot);
    return outline_of(spot.box.size(), std::move(obstacles));
}

} // namespace playproof::layout
