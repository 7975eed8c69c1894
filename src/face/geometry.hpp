#pragma once

#include "base/units.hpp"
#include "game/deck.hpp"

#include <array>
#include <span>
#include <vector>

namespace playproof::face {

/// How far a face's background reaches past the trim edge.
constexpr Length full_bleed = 0.125_in;
/// How far inside the trim edge text should stay.
constexpr Length safe_margin = 3_mm;

/// `margin`, or less on a piece too small to spare it.
Length safe_margin_of(Size size, Length margin = safe_margin);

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

/// Where a component is cut, moved outwards by `margin`: the bleed's edge, or with a negative
/// margin the safe zone's. Only a `card`, `square` or `oblong` takes `corner_radius`.
Path cut_outline(Shape shape, const Rect& trim, Length margin = {}, Length corner_radius = {});

/// SVG path data, with one point for each of its units. Nothing if it is malformed.
std::optional<Path> parse_svg_path(std::string_view data);

/// The smallest box that holds both.
Rect united(const Rect& a, const Rect& b);
/// What both hold, if anything.
std::optional<Rect> overlap(const Rect& a, const Rect& b);

} // namespace playproof::face
