#include "game/clipping.hpp"

#include <polyclipping/clipper.hpp>

#include <algorithm>
#include <cmath>

namespace playproof {
namespace {

namespace clipper = ClipperLib;

/// Clipper counts in whole numbers.
constexpr double steps_per_point = 1000;

clipper::Paths as_drawn(const Path& path) {
    clipper::Paths polygons;
    for (const std::vector<Point>& ring : path.flattened()) {
        clipper::Path& polygon = polygons.emplace_back();
        for (const Point point : ring) {
            polygon.emplace_back(std::llround(point.x.pt() * steps_per_point),
                                 std::llround(point.y.pt() * steps_per_point));
        }
    }
    return polygons;
}

/// Outer edges run one way round and holes the other, whichever way the path ran.
clipper::Paths to_polygons(const Path& path, bool even_odd = false) {
    clipper::Paths polygons = as_drawn(path);
    clipper::SimplifyPolygons(polygons, even_odd ? clipper::pftEvenOdd : clipper::pftNonZero);
    return polygons;
}

Path from_polygons(const clipper::Paths& polygons) {
    Path path;
    for (const clipper::Path& polygon : polygons) {
        std::vector<Point> corners;
        for (const clipper::IntPoint& point : polygon) {
            corners.push_back({1_pt * (static_cast<double>(point.X) / steps_per_point),
                               1_pt * (static_cast<double>(point.Y) / steps_per_point)});
        }
        path.append(Path::polygon(corners));
    }
    return path;
}

} // namespace

Path offset_path(const Path& path, Length margin) {
    constexpr Length flatness = 0.01_mm;
    clipper::ClipperOffset offset(2, flatness.pt() * steps_per_point);
    offset.AddPaths(to_polygons(path), clipper::jtRound, clipper::etClosedPolygon);
    clipper::Paths moved;
    offset.Execute(moved, margin.pt() * steps_per_point);
    if (moved.empty()) return Path::polygon(std::vector(3, path.bounds().centre()));
    clipper::CleanPolygons(moved, flatness.pt() * steps_per_point / 4);
    return from_polygons(moved);
}

Silhouette silhouette_of(std::span<const Area> areas) {
    clipper::Clipper all;
    for (const Area& area : areas)
        all.AddPaths(to_polygons(area.path, area.even_odd), clipper::ptSubject, true);
    clipper::Paths joined;
    all.Execute(clipper::ctUnion, joined, clipper::pftNonZero, clipper::pftNonZero);
    // Rounding leaves specks where edges almost meet.
    std::erase_if(joined, [](const clipper::Path& polygon) {
        return std::abs(clipper::Area(polygon)) < steps_per_point * steps_per_point;
    });
    Silhouette made{from_polygons(joined),
                    static_cast<std::size_t>(std::ranges::count_if(joined, clipper::Orientation))};
    if (areas.size() != 1 || joined.size() != 1) return made;
    const clipper::Paths drawn = as_drawn(areas.front().path);
    if (drawn.size() == 1 &&
        std::abs(std::abs(clipper::Area(drawn.front()) / clipper::Area(joined.front())) - 1) <
            1e-6) {
        made.path = areas.front().path;
        if (made.path.verbs.back() != Path::Verb::close) made.path.close();
    }
    return made;
}

} // namespace playproof
