#include "game/outline.hpp"

#include <algorithm>
#include <cmath>

namespace playproof {
namespace {

/// Cells along each side of the grid that is laid over the path.
constexpr std::size_t fineness = 96;

/// For each cell, whether the level line at `y` is inside the path all the way across it.
std::vector<bool> cells_inside(const std::vector<std::vector<Point>>& rings, const Rect& bounds,
                               Length y) {
    std::vector<double> crossings;
    for (const std::vector<Point>& ring : rings) {
        Point a = ring.back();
        for (const Point b : ring) {
            if ((a.y <= y) != (b.y <= y)) {
                const Length x = a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y));
                crossings.push_back((x - bounds.x) / bounds.width * fineness);
            }
            a = b;
        }
    }
    std::ranges::sort(crossings);
    std::vector<bool> inside(fineness);
    for (std::size_t at = 0; at + 1 < crossings.size(); at += 2) {
        const auto first = static_cast<std::size_t>(std::ceil(std::max(crossings[at] - 1e-6, 0.0)));
        const auto last = std::min(static_cast<std::size_t>(crossings[at + 1] + 1e-6), fineness);
        for (std::size_t cell = first; cell < last; ++cell) inside[cell] = true;
    }
    return inside;
}

} // namespace

Rect box_inside(const Path& path) {
    const Rect bounds = path.bounds();
    Rect best{bounds.centre().x, bounds.centre().y, {}, {}};
    if (bounds.width <= Length() || bounds.height <= Length()) return best;
    const auto rings = path.flattened();
    const Size cell{bounds.width / fineness, bounds.height / fineness};
    std::vector<double> stacked(fineness); // whole cells in each column, ending at this row
    double best_worth = 0;
    for (std::size_t row = 0; row < fineness; ++row) {
        const Length top = bounds.y + cell.height * static_cast<double>(row);
        const auto above = cells_inside(rings, bounds, top + cell.height * 0.001);
        const auto below = cells_inside(rings, bounds, top + cell.height * 0.999);
        for (std::size_t at = 0; at < fineness; ++at)
            stacked[at] = above[at] && below[at] ? stacked[at] + 1 : 0;
        for (std::size_t first = 0; first < fineness; ++first) {
            double rows = stacked[first];
            for (std::size_t last = first; last < fineness && stacked[last] > 0; ++last) {
                rows = std::min(rows, stacked[last]);
                const Length width = cell.width * static_cast<double>(last - first + 1);
                const Length height = cell.height * rows;
                const double worth = width.pt() * height.pt() * std::min(width, height).pt();
                if (worth <= best_worth) continue;
                best_worth = worth;
                best = {bounds.x + cell.width * static_cast<double>(first),
                        top + cell.height - height, width, height};
            }
        }
    }
    return best;
}

} // namespace playproof
