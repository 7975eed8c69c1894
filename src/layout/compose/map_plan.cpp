#include "layout/compose/map_plan.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <set>

namespace playproof::layout {
namespace {

using face::Path;

/// Larger spaces only look odd.
constexpr Length largest_fitted_space = 48_mm;
/// From point to point, of a hex that is 1 from side to side.
constexpr double hex_height = 2 / std::numbers::sqrt3;

/// The size at which two spaces this far apart would touch.
double separation(SpaceShape shape, double across, double down) {
    across = std::abs(across);
    down = std::abs(down);
    if (shape == SpaceShape::circle) return std::hypot(across, down);
    return std::max(across, shape == SpaceShape::square ? down : across / 2 + down / hex_height);
}

struct ClosestPair {
    double distance = std::numeric_limits<double>::infinity();
    std::size_t first = 0, second = 0;
};

/// Sweeps from the left, keeping only the points that could still be closer.
ClosestPair closest_pair(const std::vector<Point>& points, const std::vector<std::size_t>& order,
                         SpaceShape shape) {
    ClosestPair best;
    std::set<std::pair<double, std::size_t>> near;
    std::size_t passed = 0;
    for (const std::size_t index : order) {
        const double x = points[index].x.pt(), y = points[index].y.pt();
        for (; x - points[order[passed]].x.pt() > best.distance; ++passed)
            near.erase({points[order[passed]].y.pt(), order[passed]});
        const double reach = best.distance * hex_height;
        for (auto other = near.lower_bound({y - reach, 0});
             other != near.end() && other->first <= y + reach; ++other) {
            const double distance =
                separation(shape, x - points[other->second].x.pt(), y - other->first);
            if (distance < best.distance) best = {distance, other->second, index};
        }
        if (best.distance == 0) break;
        near.emplace(y, index);
    }
    return best;
}

Point part_way(Point from, Point to, double share) {
    return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

Length distance_to(Point point, Point from, Point to) {
    const double across = (to.x - from.x).pt(), down = (to.y - from.y).pt();
    const double along = ((point.x - from.x).pt() * across + (point.y - from.y).pt() * down) /
                         std::max(across * across + down * down, 1e-12);
    const Point nearest = part_way(from, to, std::clamp(along, 0.0, 1.0));
    return Length::from_pt(std::hypot((point.x - nearest.x).pt(), (point.y - nearest.y).pt()));
}

/// A parabola whose middle is `bulge` to one side of the straight line.
std::vector<Point> bent_line(Point from, Point to, Length bulge) {
    if (bulge == Length()) return {from, to};
    constexpr int steps = 32;
    const double across = (to.x - from.x).pt(), down = (to.y - from.y).pt();
    const double length = std::max(std::hypot(across, down), 1e-6);
    std::vector<Point> points;
    for (int step = 0; step <= steps; ++step) {
        const double share = static_cast<double>(step) / steps;
        const Length aside = bulge * (4 * share * (1 - share) / length);
        const Point straight = part_way(from, to, share);
        points.push_back({straight.x - aside * down, straight.y + aside * across});
    }
    return points;
}

} // namespace

MapPlan::MapPlan(const Deck& board, const MapSettings& settings, const Rect& box)
    : board_(board), box_(box), shape_(board.tiling == Tiling::hex      ? SpaceShape::hex
                                       : board.tiling == Tiling::square ? SpaceShape::square
                                                                        : settings.shape),
      from_the_left_(board.spaces.size()) {
    // Until they are placed, one of the designer's units is a point.
    for (const Space& space : board.spaces)
        centres_.push_back({Length::from_pt(space.x), Length::from_pt(space.y)});
    std::iota(from_the_left_.begin(), from_the_left_.end(), 0);
    std::ranges::stable_sort(from_the_left_, {}, [&](std::size_t at) { return centres_[at].x; });
    place(settings);
}

void MapPlan::place(const MapSettings& settings) {
    const bool is_grid = board_.tiling != Tiling::free;
    const bool is_linked =
        std::ranges::any_of(board_.spaces, [](const Space& each) { return !each.links.empty(); });
    const double share = is_grid ? 1 : is_linked ? 0.7 : 0.92;
    const auto gap = [&] {
        const double least = closest_pair(centres_, from_the_left_, shape_).distance;
        return least > 0 && std::isfinite(least) ? std::optional(least) : std::nullopt;
    };
    if (settings.area) {
        const auto [left, top, right, bottom] = *settings.area;
        const Length across = box_.width / (right - left), down = box_.height / (bottom - top);
        for (Point& at : centres_)
            at = {box_.x + across * (at.x.pt() - left), box_.y + down * (at.y.pt() - top)};
        const Length fitted =
            std::min(Length::from_pt(gap().value_or(1e6) * share), largest_fitted_space);
        size_ = settings.size.value_or(is_grid ? std::min(across, down) : fitted);
        return;
    }
    Rect span{centres_.front().x, centres_.front().y};
    for (const Point at : centres_) span = face::united(span, {at.x, at.y});
    const double tall = shape_ == SpaceShape::hex ? hex_height : 1;
    const double units =
        share *
        (is_grid ? 1 : gap().value_or(std::max({span.width.pt() / 8, span.height.pt() / 8, 1e-3})));
    Length unit = std::min(box_.width / (span.width.pt() + units),
                           box_.height / (span.height.pt() + units * tall));
    size_ = settings.size.value_or(is_grid ? unit : std::min(unit * units, largest_fitted_space));
    unit = is_grid
               ? size_
               : std::max(std::min((box_.width - size_) / std::max(span.width.pt(), 1e-9),
                                   (box_.height - size_ * tall) / std::max(span.height.pt(), 1e-9)),
                          Length());
    if (!is_grid && span.width == Length() && span.height == Length()) unit = {};
    const Length left =
        box_.x + size_ / 2 + (box_.width - size_ - unit * span.width.pt()) * settings.share_left;
    const Length top =
        box_.y + size_ * tall / 2 +
        (box_.height - size_ * tall - unit * span.height.pt()) * settings.share_above;
    for (Point& at : centres_)
        at = {left + unit * (at.x - span.x).pt(), top + unit * (at.y - span.y).pt()};
}

Path MapPlan::outline(std::size_t space) const {
    const Point at = centres_[space];
    const Rect square = Rect{at.x, at.y}.grown(size_ / 2);
    if (shape_ == SpaceShape::circle) return Path::ellipse(square);
    if (shape_ == SpaceShape::square)
        return Path::rectangle(square, board_.tiling == Tiling::free ? size_ * 0.08 : Length());
    const Length tall = size_ * hex_height;
    return face::cut_outline(Shape::hex, {square.x, at.y - tall / 2, size_, tall});
}

Rect MapPlan::inside(std::size_t space) const {
    const Point at = centres_[space];
    return Rect{at.x, at.y}.grown(size_ * (shape_ == SpaceShape::square ? 0.44 : 0.39));
}

bool MapPlan::is_in_the_box(std::size_t space) const {
    const Rect bounds = outline(space).bounds().grown(-0.05_mm);
    return bounds.x >= box_.x && bounds.y >= box_.y && bounds.right() <= box_.right() &&
           bounds.bottom() <= box_.bottom();
}

std::optional<std::pair<std::size_t, std::size_t>> MapPlan::overlap() const {
    const ClosestPair closest = closest_pair(centres_, from_the_left_, shape_);
    if (closest.distance >= (size_ - 0.05_mm).pt()) return std::nullopt;
    return std::pair(std::min(closest.first, closest.second),
                     std::max(closest.first, closest.second));
}

bool MapPlan::touch(std::size_t a, std::size_t b) const {
    const Space &first = board_.spaces[a], &second = board_.spaces[b];
    return board_.tiling != Tiling::free &&
           separation(shape_, first.x - second.x, first.y - second.y) < 1.01;
}

double MapPlan::reach(Point centre, Point point) const {
    return separation(shape_, (point.x - centre.x).pt(), (point.y - centre.y).pt()) /
           std::max(size_.pt() / 2, 1e-6);
}

std::optional<std::size_t> MapPlan::obstacle(const std::vector<Point>& line, std::size_t from,
                                             std::size_t to, std::int64_t& work) const {
    const Length clear = size_ * (shape_ == SpaceShape::circle ? 0.56 : 0.68);
    const auto x_of = [&](std::size_t at) { return centres_[at].x; };
    for (std::size_t step = 1; step < line.size(); ++step) {
        const auto [left, right] = std::minmax(line[step - 1].x, line[step].x);
        for (auto other = std::ranges::lower_bound(from_the_left_, left - clear, {}, x_of);
             other != from_the_left_.end() && x_of(*other) <= right + clear; ++other) {
            ++work;
            if (*other != from && *other != to &&
                distance_to(centres_[*other], line[step - 1], line[step]) < clear)
                return *other;
        }
    }
    return std::nullopt;
}

MapPlan::Route MapPlan::route(std::size_t from, std::size_t to, std::int64_t& work) const {
    const bool is_grid = board_.tiling != Tiling::free;
    const Point start = centres_[from], end = centres_[to];
    Route route{bent_line(start, end, is_grid ? size_ * 0.5 : Length())};
    if (!is_grid) route.through = obstacle(route.points, from, to, work);
    const auto is_inside = [&](Point at) {
        return face::overlap(Rect{at.x, at.y}.grown(0.01_mm), box_.grown(size_ * 0.3)).has_value();
    };
    for (const double bulge : {0.4, -0.4, 0.75, -0.75, 1.2, -1.2, 1.8, -1.8}) {
        if (!route.through) break;
        std::vector<Point> bent = bent_line(start, end, size_ * bulge);
        if (std::ranges::all_of(bent, is_inside) && !obstacle(bent, from, to, work))
            route = {std::move(bent)};
    }
    // On a grid it ends inside its cells, since their edges are other cells' too.
    const double edge = is_grid ? 0.7 : 1;
    for (const Point centre : {start, end}) {
        std::vector<Point>& points = route.points;
        const auto outside =
            std::ranges::find_if(points, [&](Point at) { return reach(centre, at) > edge; });
        if (outside == points.end() || outside == points.begin()) return {{}, route.through};
        const double before = reach(centre, *(outside - 1));
        *(outside - 1) = part_way(*(outside - 1), *outside,
                                  (edge - before) / (reach(centre, *outside) - before));
        points.erase(points.begin(), outside - 1);
        std::ranges::reverse(points);
    }
    return route;
}

} // namespace playproof::layout
