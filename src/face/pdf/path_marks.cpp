#include "face/pdf/path_marks.hpp"

#include "base/fingerprint.hpp"

#include <algorithm>

namespace playproof::face {
namespace {

constexpr Length hair = 0.03_mm;

bool is_level(Point a, Point b) {
    return distance_between(a.x, b.x) < hair || distance_between(a.y, b.y) < hair;
}

Rect box_round(std::span<const Point> points) {
    Point from = points.front(), to = from;
    for (const Point point : points) {
        from = {std::min(from.x, point.x), std::min(from.y, point.y)};
        to = {std::max(to.x, point.x), std::max(to.y, point.y)};
    }
    return {from.x, from.y, to.x - from.x, to.y - from.y};
}

/// The corners of each subpath. None unless every stretch runs straight across or down.
std::vector<std::vector<Point>> level_runs(const Path& path) {
    if (std::ranges::count(path.verbs, Path::Verb::curve) > 0) return {};
    std::vector<std::vector<Point>> runs;
    bool all_level = true;
    path.for_each_step([&](Path::Verb verb, std::span<const Point> at) {
        if (verb == Path::Verb::move) return runs.push_back({at[0]});
        const Point to = verb == Path::Verb::close ? runs.back().front() : at[0];
        all_level = all_level && is_level(runs.back().back(), to);
        if (to != runs.back().back()) runs.back().push_back(to);
    });
    std::erase_if(runs, [](const std::vector<Point>& run) { return run.size() < 2; });
    if (!all_level) runs.clear();
    return runs;
}

/// A rounded box has a straight top between its corners, which all have one radius.
Length corner_radius_of(const Path& path, const Rect& box) {
    Length along_top = box.width, along_side = box.height;
    path.for_each_step([&](Path::Verb, std::span<const Point> at) {
        if (at.empty()) return;
        const Length x = at.back().x - box.x, y = at.back().y - box.y;
        if (y < hair / 4) along_top = std::min(along_top, x);
        if (x < hair / 4) along_side = std::min(along_side, y);
    });
    return distance_between(along_top, along_side) < 0.5_mm ? std::max(along_top, along_side)
                                                            : Length();
}

Mark rule_along(const Rect& box, Length width) {
    const Point middle = box.centre();
    return {.kind = Mark::Kind::rule,
            .box = box.width < box.height ? Rect{middle.x, box.y, {}, box.height}
                                          : Rect{box.x, middle.y, box.width, {}},
            .slack = width};
}

} // namespace

Mark mark_of_path(const Path& path) {
    Mark mark{.box = box_round(path.points)};
    mark.radius = corner_radius_of(path, mark.box);
    // Later points count for more, so that a mirrored or turned shape has another mean.
    Point sum;
    double weight = 0, weights = 0;
    for (const Point point : path.points) {
        weights += ++weight;
        sum = {sum.x + point.x * weight, sum.y + point.y * weight};
    }
    mark.anchors = {{path.points.front(), {sum.x / weights, sum.y / weights}}};
    mark.look = Fingerprint().add(path.points.size()).add(path.verbs.size()).number();
    return mark;
}

std::vector<Mark> marks_of_fill(const Path& path) {
    const std::vector<std::vector<Point>> runs = level_runs(path);
    const auto is_rectangle = [](const std::vector<Point>& run) {
        // A line that is filled as well as stroked still shows as a hair.
        if (run.size() == 2) return true;
        return run.size() == 4 ? is_level(run.back(), run.front()) : run.size() == 5;
    };
    if (runs.empty() || !std::ranges::all_of(runs, is_rectangle)) return {mark_of_path(path)};
    std::vector<Mark> marks;
    for (const std::vector<Point>& run : runs) {
        const Rect box = box_round(run);
        const Length breadth = std::min(box.width, box.height);
        const bool is_rule =
            breadth <= widest_rule && std::max(box.width, box.height) > breadth * 1.4;
        marks.push_back(is_rule ? rule_along(box, breadth) : Mark{.box = box});
    }
    return marks;
}

std::vector<Mark> marks_of_stroke(const Path& path, Length width) {
    std::vector<Mark> marks;
    if (width <= widest_rule) {
        for (const std::vector<Point>& run : level_runs(path)) {
            for (std::size_t at = 0; at + 1 < run.size(); ++at)
                marks.push_back(rule_along(box_round(std::span(run).subspan(at, 2)), width));
        }
    }
    if (!marks.empty()) return marks;
    Mark mark = mark_of_path(path);
    mark.kind = Mark::Kind::outline;
    mark.is_thin = width <= widest_rule;
    mark.slack = width * 5; // a mitre
    if (mark.is_thin) return {mark};
    mark.box = mark.box.grown(width / 2);
    if (mark.radius > Length()) mark.radius += width / 2;
    return {mark};
}

} // namespace playproof::face
