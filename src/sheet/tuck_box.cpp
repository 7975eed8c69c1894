#include "sheet/tuck_box.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace playproof::sheet {
namespace {

constexpr Length tongue = 14_mm;
constexpr Length glue_tab_width = 10_mm;
/// Anything thinner cannot be folded by hand.
constexpr Length least_depth = 6_mm;

void add_arc(std::vector<Point>& points, Point centre, Length radius, double from, double to) {
    constexpr int steps = 12;
    for (int step = 0; step <= steps; ++step) {
        const double angle = (from + (to - from) * step / steps) * std::numbers::pi / 180;
        points.push_back(
            {centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)});
    }
}

void add_dust_flap(std::vector<Point>& points, Rect side, Length height) {
    const Length taper = std::min(2.5_mm, side.width / 4);
    points.insert(points.end(), {{side.x, side.y},
                                 {side.x + taper, side.y - height},
                                 {side.right() - taper, side.y - height},
                                 {side.right(), side.y}});
}

/// The upper edge, from left to right. The lower one mirrors it, but for the thumb notch.
std::vector<Point> upper_edge(const TuckBox& box, bool with_notch) {
    const Length dust = std::min({box.depth + tongue / 2, box.front.width / 3, 20_mm});
    const Length radius = std::min(9_mm, box.back.width / 4);
    const Length inset = 0.5_mm;
    const Rect lid = box.top;
    std::vector<Point> points{{lid.x, lid.bottom()}, {lid.x, lid.y}, {lid.x + inset, lid.y}};
    add_arc(points, {lid.x + inset + radius, radius}, radius, 180, 270);
    add_arc(points, {lid.right() - inset - radius, radius}, radius, 270, 360);
    points.insert(points.end(), {{lid.right() - inset, lid.y}, {lid.right(), lid.y}});
    add_dust_flap(points, box.left, dust);
    if (with_notch) add_arc(points, {box.front.centre().x, box.front.y}, radius * 0.8, 180, 0);
    add_dust_flap(points, box.right, dust);
    points.push_back({box.glue_tab.right(), box.glue_tab.y + 3_mm});
    return points;
}

} // namespace

TuckBox tuck_box(Size card, Length stack) {
    const Length width = card.width + box_clearance;
    const Length height = card.height + box_clearance;
    const Length depth = std::max(stack + box_clearance, least_depth);
    const Length y = tongue + depth;
    TuckBox box{.depth = depth};
    box.back = {{}, y, width, height};
    box.left = {width, y, depth, height};
    box.front = {box.left.right(), y, width, height};
    box.right = {box.front.right(), y, depth, height};
    box.glue_tab = {box.right.right(), y, glue_tab_width, height};
    box.top = {{}, tongue, width, depth};
    box.bottom = {{}, y + height, width, depth};
    box.bounds = {box.glue_tab.right(), y * 2 + height};

    box.outline = upper_edge(box, true);
    const auto lower = upper_edge(box, false);
    for (auto point = lower.rbegin(); point != lower.rend(); ++point) {
        box.outline.push_back({point->x, box.bounds.height - point->y});
    }
    for (const Rect panel : {box.left, box.front, box.right, box.glue_tab}) {
        box.folds.push_back({{panel.x, panel.y}, {panel.x, panel.bottom()}});
    }
    for (const Rect panel : {box.top, box.bottom, box.left, box.right}) {
        for (const Length edge : {panel.y, panel.bottom()}) {
            box.folds.push_back({{panel.x, edge}, {panel.right(), edge}});
        }
    }
    return box;
}

} // namespace playproof::sheet
