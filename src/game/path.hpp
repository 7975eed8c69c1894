#pragma once

#include "base/units.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace playproof {

/// An affine map. Build one by chaining: `Transform::turn(90).then(Transform::move(at))`.
struct Transform {
    double xx = 1, yx = 0, xy = 0, yy = 1;
    Point shift;

    static Transform move(Point by);
    static Transform scale(double x, double y);
    /// Clockwise.
    static Transform turn(double degrees, Point about = {});

    Transform then(const Transform& next) const;
    /// Of a map that flattens nothing.
    Transform inverse() const;
    Point apply(Point point) const;
    /// The upright box round the mapped one.
    Rect apply(const Rect& box) const;
    /// By how much lengths grow, on average.
    double magnification() const;
};

struct Path {
    enum class Verb : std::uint8_t { move, line, curve, close };

    std::vector<Verb> verbs;
    std::vector<Point> points; ///< one for a move or a line, three for a curve

    static Path rectangle(const Rect& box, Length radius = {});
    /// Radii run clockwise from the top left.
    static Path rectangle(const Rect& box, const std::array<Length, 4>& radii);
    static Path ellipse(const Rect& box);
    static Path polygon(const std::vector<Point>& corners, Length radius = {});
    static Path line(Point from, Point to);

    Path& move_to(Point to);
    Path& line_to(Point to);
    Path& curve_to(Point first, Point second, Point to);
    Path& close();
    Path& append(const Path& other);

    bool empty() const { return verbs.empty(); }
    /// Calls `visit` with each verb and its points.
    template <typename Visit>
    void for_each_step(Visit visit) const {
        std::size_t at = 0;
        for (const Verb verb : verbs) {
            const std::size_t count = verb == Verb::curve ? 3 : verb == Verb::close ? 0 : 1;
            visit(verb, std::span(points).subspan(at, count));
            at += count;
        }
    }
    Path transformed(const Transform& transform) const;
    /// Each subpath as short straight steps.
    std::vector<std::vector<Point>> flattened() const;
    Rect bounds() const;
    bool contains_all(std::span<const Point> spots) const;
};

/// SVG path data, with one point for each of its units. Nothing if it is malformed.
std::optional<Path> parse_svg_path(std::string_view data);

} // namespace playproof
