#include "typeset/bending.hpp"

#include "face/shaped_line.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace playproof::typeset {
namespace {

/// Finer than `Path::flattened`, since each corner would show as a kink in a word.
std::vector<Point> finely_flattened(const Path& path) {
    constexpr int steps = 64;
    std::vector<Point> points;
    int subpaths = 0;
    path.for_each_step([&](Path::Verb verb, std::span<const Point> at) {
        subpaths += verb == Path::Verb::move ? 1 : 0;
        if (subpaths != 1) return;
        if (verb != Path::Verb::curve)
            return points.push_back(at.empty() ? Point(points.front()) : at[0]);
        const Point from = points.back();
        for (int step = 1; step <= steps; ++step) {
            const double t = static_cast<double>(step) / steps, u = 1 - t;
            const auto blend = [&](Length Point::*axis) {
                return from.*axis * (u * u * u) + at[0].*axis * (3 * u * u * t) +
                       at[1].*axis * (3 * u * t * t) + at[2].*axis * (t * t * t);
            };
            points.push_back({blend(&Point::x), blend(&Point::y)});
        }
    });
    return points;
}

/// Each letter of the run, with its marks, as a run of its own.
std::vector<GlyphRun> letters_of(const GlyphRun& run) {
    std::vector<GlyphRun> letters;
    GlyphRun blank = run;
    blank.glyphs = {};
    blank.clusters = {};
    blank.text = {};
    std::size_t bytes = 0, glyphs = 0;
    for (const cairo_text_cluster_t& cluster : run.clusters) {
        const auto count = static_cast<std::size_t>(cluster.num_glyphs);
        const std::size_t first = run.right_to_left ? run.glyphs.size() - glyphs - count : glyphs;
        if (count > 0) {
            GlyphRun& letter = letters.emplace_back(blank);
            const auto own = std::span(run.glyphs).subspan(first, count);
            letter.glyphs.assign(own.begin(), own.end());
            letter.text = run.text.substr(bytes, static_cast<std::size_t>(cluster.num_bytes));
            letter.clusters = {cluster};
        }
        bytes += static_cast<std::size_t>(cluster.num_bytes);
        glyphs += count;
    }
    if (run.right_to_left) std::ranges::reverse(letters);
    for (std::size_t index = 0; index < letters.size(); ++index) {
        cairo_rectangle_t& ink = letters[index].ink;
        ink.x = letters[index].glyphs.front().x;
        const double end = index + 1 < letters.size() ? letters[index + 1].glyphs.front().x
                                                      : run.ink.x + run.ink.width;
        ink.width = std::max(end - ink.x, 0.01);
    }
    return letters;
}

} // namespace

Curve::Curve(const Path& path) {
    for (const Point point : finely_flattened(path)) {
        const Point last = points_.empty() ? point : points_.back();
        const Length step = 1_pt * std::hypot((point.x - last.x).pt(), (point.y - last.y).pt());
        if (!points_.empty() && step < 0.001_pt) continue;
        distances_.push_back(length() + step);
        points_.push_back(point);
    }
}

Point Curve::point_at(Length distance) const {
    const auto to = static_cast<std::size_t>(
        std::lower_bound(distances_.begin() + 1, distances_.end() - 1, distance) -
        distances_.begin());
    const double share = (distance - distances_[to - 1]) / (distances_[to] - distances_[to - 1]);
    const Point a = points_[to - 1], b = points_[to];
    return {a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

Transform Curve::placing(Length from, Length to) const {
    const Length middle = (from + to) / 2;
    const Point a = point_at(from - 0.5_pt), b = point_at(to + 0.5_pt);
    const double degrees = std::atan2((b.y - a.y).pt(), (b.x - a.x).pt()) * 180 / std::numbers::pi;
    return Transform::move({-middle, {}})
        .then(Transform::turn(degrees))
        .then(Transform::move(point_at(middle)));
}

void Curve::bend_letters(const Item& item, Items& bent) const {
    TextItem text = std::get<TextItem>(item.what);
    const std::shared_ptr<const ShapedLine> whole = text.line;
    for (const GlyphRun& run : whole->runs) {
        for (const GlyphRun& letter : letters_of(run)) {
            text.line = std::make_shared<ShapedLine>(ShapedLine{{letter}, letter.text, letter.ink});
            const Rect ink = text.ink();
            bent.push_back(
                {GroupItem{{{text, item.origin}}, placing(ink.x, ink.right())}, item.origin});
        }
    }
}

Items Curve::bend(const Items& items) const {
    Items bent;
    if (points_.size() < 2) return bent;
    for (const Item& item : items) {
        const Rect box = item.bounds();
        const auto* shape = std::get_if<ShapeItem>(&item.what);
        if (std::holds_alternative<TextItem>(item.what)) {
            bend_letters(item, bent);
        } else if (shape && shape->path.points.size() == 2) {
            constexpr int steps = 40;
            const Point from = shape->path.points.front(), to = shape->path.points.back();
            ShapeItem rule{{}, {}, shape->stroke};
            for (int step = 0; step <= steps; ++step) {
                const Length x = from.x + (to.x - from.x) * step / steps;
                const Point at = placing(x, x).apply(Point{x, from.y});
                step == 0 ? rule.path.move_to(at) : rule.path.line_to(at);
            }
            bent.push_back({std::move(rule), item.origin});
        } else {
            bent.push_back({GroupItem{{item}, placing(box.x, box.right())}, item.origin});
        }
    }
    return bent;
}

} // namespace playproof::typeset
