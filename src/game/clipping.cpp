#include "game/clipping.hpp"

#include <polyclipping/clipper.hpp>

#include <cmath>

namespace playproof {
namespace {

namespace clipper = ClipperLib;

/// Clipper counts in whole numbers.
constexpr double steps_per_point = 1000;

/// Outer edges run one way round and holes the other, whichever way the path ran.
clipper::Paths to_polygons(const Path& path) {
    clipper::Paths polygons;
    for (const std::vector<Point>& ring : path.flattened()) {
        clipper::Path& polygon = polygons.emplace_back();
        for (const Point point : ring) {
            polygon.emplace_back(std::llround(point.x.pt() * steps_per_point),
                                 std::llround(point.y.pt() * steps_per_point));
        }
    }
    clipper::SimplifyPolygons(polygons, clipper::pftNonZero);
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

Path joined_paths(const Path& a, const Path& b) {
    clipper::Clipper both;
    both.AddPaths(to_polygons(a), clipper::ptSubject, true);
    both.AddPaths(to_polygons(b), clipper::ptClip, true);
    clipper::Paths joined;
    both.Execute(clipper::ctUnion, joined, clipper::pftNonZero, clipper::pftNonZero);
    return from_polygons(joined);
}

} // namespace playproof
