#include "game/path.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace playproof {
namespace {

/// How far along its tangents a quarter circle's Bezier handles lie.
constexpr double arc_handle = 0.5522847498;

Point between(Point from, Point to, double share) {
    return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

Length distance(Point a, Point b) {
    return Length::from_pt(std::hypot((a.x - b.x).pt(), (a.y - b.y).pt()));
}

void round_corner(Path& path, Point from, Point corner, Point to) {
    path.curve_to(between(from, corner, arc_handle), between(to, corner, arc_handle), to);
}

/// Each corner is cut back by its reach along both sides, and rounded.
Path rounded(const std::vector<Point>& corners, const std::vector<Length>& reaches) {
    Path path;
    const std::size_t count = corners.size();
    for (std::size_t index = 0; index < count; ++index) {
        const Point corner = corners[index];
        const auto towards = [&](Point other) {
            const Length side = distance(corner, other);
            return side > Length() ? between(corner, other, reaches[index] / side) : corner;
        };
        const Point entry = towards(corners[(index + count - 1) % count]);
        index == 0 ? path.move_to(entry) : path.line_to(entry);
        if (reaches[index] > Length()) {
            round_corner(path, entry, corner, towards(corners[(index + 1) % count]));
        }
    }
    return path.close();
}

std::vector<Point> corners_of(const Rect& box) {
    return {
        {box.x, box.y}, {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}};
}

Rect box_round(std::span<const Point> points) {
    if (points.empty()) return {};
    const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
    return {left.x, top.y, right.x - left.x, bottom.y - top.y};
}

bool are_apart(const Rect& a, const Rect& b) {
    return a.right() < b.x || b.right() < a.x || a.bottom() < b.y || b.bottom() < a.y;
}

/// A curve that keeps clear of `near` becomes one line, which passes on the same side of all that.
std::vector<std::vector<Point>> outlines_of(const Path& path, const std::optional<Rect>& near) {
    using Verb = Path::Verb;
    constexpr int steps = 12;
    std::vector<std::vector<Point>> outlines;
    path.for_each_step([&](Verb verb, std::span<const Point> next) {
        if (verb == Verb::close) return;
        if (verb == Verb::move || outlines.empty())
            outlines.emplace_back().reserve(path.points.size());
        std::vector<Point>& outline = outlines.back();
        if (verb != Verb::curve) return outline.push_back(next[0]);
        const Point start = outline.empty() ? next[0] : outline.back();
        if (near && are_apart(*near, box_round(std::array{start, next[0], next[1], next[2]})))
            return outline.push_back(next[2]);
        for (int step = 1; step <= steps; ++step) {
            const double t = static_cast<double>(step) / steps;
            const Point middle = between(next[0], next[1], t);
            outline.push_back(between(between(between(start, next[0], t), middle, t),
                                      between(middle, between(next[1], next[2], t), t), t));
        }
    });
    return outlines;
}

} // namespace

Transform Transform::move(Point by) { return {.shift = by}; }

Transform Transform::scale(double x, double y) { return {.xx = x, .yy = y}; }

Transform Transform::turn(double degrees, Point about) {
    // Quarter turns are exact, so that what was upright stays on the pixel grid.
    const auto snapped = [](double ratio) { return std::abs(ratio) < 1e-12 ? 0.0 : ratio; };
    const double sine = snapped(std::sin(degrees * std::numbers::pi / 180));
    const double cosine = snapped(std::cos(degrees * std::numbers::pi / 180));
    return move({-about.x, -about.y}).then({cosine, sine, -sine, cosine, about});
}

Transform Transform::then(const Transform& next) const {
    return {xx * next.xx + yx * next.xy, xx * next.yx + yx * next.yy, xy * next.xx + yy * next.xy,
            xy * next.yx + yy * next.yy, next.apply(shift)};
}

Transform Transform::inverse() const {
    const double area = xx * yy - xy * yx;
    Transform back{yy / area, -yx / area, -xy / area, xx / area};
    back.shift = back.apply(Point{-shift.x, -shift.y});
    return back;
}

Point Transform::apply(Point point) const {
    return {point.x * xx + point.y * xy + shift.x, point.x * yx + point.y * yy + shift.y};
}

Rect Transform::apply(const Rect& box) const {
    std::vector<Point> corners = corners_of(box);
    for (Point& corner : corners) corner = apply(corner);
    return box_round(corners);
}

double Transform::magnification() const { return std::sqrt(std::abs(xx * yy - xy * yx)); }

Path Path::rectangle(const Rect& box, Length radius) {
    if (radius > Length()) return rectangle(box, {radius, radius, radius, radius});
    return {{Verb::move, Verb::line, Verb::line, Verb::line, Verb::close}, corners_of(box)};
}

Path Path::rectangle(const Rect& box, const std::array<Length, 4>& radii) {
    std::vector<Length> reaches;
    for (const Length radius : radii) {
        reaches.push_back(std::max({}, std::min({radius, box.width / 2, box.height / 2})));
    }
    return rounded(corners_of(box), reaches);
}

Path Path::ellipse(const Rect& box) {
    const std::vector<Point> corners = corners_of(box);
    Path path;
    path.move_to(between(corners[3], corners[0], 0.5));
    for (std::size_t index = 0; index < 4; ++index) {
        round_corner(path, path.points.back(), corners[index],
                     between(corners[index], corners[(index + 1) % 4], 0.5));
    }
    return path.close();
}

Path Path::polygon(const std::vector<Point>& corners, Length radius) {
    if (corners.empty()) return {};
    std::vector<Length> reaches;
    const std::size_t count = corners.size();
    for (std::size_t index = 0; index < count; ++index) {
        reaches.push_back(
            std::min({radius, distance(corners[index], corners[(index + 1) % count]) / 2,
                      distance(corners[index], corners[(index + count - 1) % count]) / 2}));
    }
    return rounded(corners, reaches);
}

Path Path::line(Point from, Point to) { return Path().move_to(from).line_to(to); }

Path& Path::move_to(Point to) {
    verbs.push_back(Verb::move);
    points.push_back(to);
    return *this;
}

Path& Path::line_to(Point to) {
    verbs.push_back(Verb::line);
    points.push_back(to);
    return *this;
}

Path& Path::curve_to(Point first, Point second, Point to) {
    verbs.push_back(Verb::curve);
    points.insert(points.end(), {first, second, to});
    return *this;
}

Path& Path::close() {
    verbs.push_back(Verb::close);
    return *this;
}

Path& Path::append(const Path& other) {
    verbs.insert(verbs.end(), other.verbs.begin(), other.verbs.end());
    points.insert(points.end(), other.points.begin(), other.points.end());
    return *this;
}

Path Path::transformed(const Transform& transform) const {
    Path result = *this;
    for (Point& point : result.points) point = transform.apply(point);
    return result;
}

std::vector<std::vector<Point>> Path::flattened() const { return outlines_of(*this, {}); }

Rect Path::bounds() const {
    if (std::ranges::find(verbs, Verb::curve) == verbs.end()) return box_round(points);
    std::vector<Point> all;
    for (const auto& outline : flattened()) all.insert(all.end(), outline.begin(), outline.end());
    return box_round(all);
}

bool Path::contains_all(std::span<const Point> spots) const {
    const std::vector<std::vector<Point>> outlines = outlines_of(*this, box_round(spots));
    return std::ranges::all_of(spots, [&](Point point) {
        int winding = 0;
        for (const auto& outline : outlines) {
            Point a = outline.back();
            for (const Point b : outline) {
                if ((a.y <= point.y) != (b.y <= point.y) &&
                    between(a, b, (point.y - a.y) / (b.y - a.y)).x > point.x) {
                    winding += b.y > a.y ? 1 : -1;
                }
                a = b;
            }
        }
        return winding != 0;
    });
}

} // namespace playproof
