#include "sheet/honeycomb.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace playproof::sheet {
namespace {

/// A place in a honeycomb: across and down, in steps of `nesting_steps`. Their sum is even.
using HexCell = std::pair<int, int>;

bool is_tall(Size hex) { return hex.height > hex.width; }

/// From a hex to a neighbour that it meets along a slanting edge.
Size nesting_steps(Size hex, Length gap) {
    const Size wide = is_tall(hex) ? hex.turned() : hex;
    const double slope = wide.width / wide.height / 2;
    const Length flat = (wide.height + gap) / 2;
    const Length tip = (wide.width + gap * std::hypot(1.0, slope)) / 2;
    const Size steps{tip * 2 - flat * slope, flat};
    return is_tall(hex) ? steps.turned() : steps;
}

/// To the neighbour beyond each edge, in the order of `hex_corners`.
std::array<HexCell, 6> neighbour_steps(Size hex) {
    if (is_tall(hex)) return {{{1, -1}, {2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}}};
    return {{{-1, -1}, {0, -2}, {1, -1}, {1, 1}, {0, 2}, {-1, 1}}};
}

/// Row by row. A row of wide hexes goes up and down, so that each touches the one before it.
std::vector<HexCell> cells_in(Size hex, std::size_t most, Size room, Size steps) {
    const auto is_inside = [&](int across, int down) {
        return fits({steps.width * across + hex.width, steps.height * down + hex.height}, room);
    };
    std::vector<HexCell> cells;
    for (int row = 0; is_inside(0, row) && cells.size() < most; row += is_tall(hex) ? 1 : 2) {
        for (int across = 0; is_inside(across, row) && cells.size() < most; ++across) {
            const int lower = (across + row) % 2;
            if (lower == 0 || (!is_tall(hex) && is_inside(across, row + 1)))
                cells.emplace_back(across, row + lower);
        }
    }
    return cells;
}

/// With each edge moved out by its own margin.
std::vector<Point> moved_out(const std::array<Point, 6>& corners,
                             const std::array<Length, 6>& margins) {
    const auto outwards = [&](std::size_t edge) {
        const double x = (corners[(edge + 1) % 6].x - corners[edge].x).pt();
        const double y = (corners[(edge + 1) % 6].y - corners[edge].y).pt();
        return std::array{y / std::hypot(x, y), -x / std::hypot(x, y)};
    };
    std::vector<Point> moved;
    for (std::size_t at = 0; at < 6; ++at) {
        const std::size_t before = (at + 5) % 6;
        const auto [ax, ay] = outwards(before);
        const auto [bx, by] = outwards(at);
        const double turn = ax * by - ay * bx;
        moved.push_back({corners[at].x + (margins[before] * by - margins[at] * ay) / turn,
                         corners[at].y + (margins[at] * ax - margins[before] * bx) / turn});
    }
    return moved;
}

} // namespace

std::array<Point, 6> hex_corners(const Rect& trim) {
    const auto at = [&](double across, double down) {
        return Point{trim.x + trim.width * across, trim.y + trim.height * down};
    };
    if (is_tall(trim.size()))
        return {at(0.5, 0), at(1, 0.25), at(1, 0.75), at(0.5, 1), at(0, 0.75), at(0, 0.25)};
    return {at(0, 0.5), at(0.25, 0), at(0.75, 0), at(1, 0.5), at(0.75, 1), at(0.25, 1)};
}

bool can_nest(Size hex, Length width, Length gap) {
    return !is_tall(hex) || nesting_steps(hex, gap).width + hex.width <= width + tolerance;
}

std::vector<Placement> honeycomb(Size hex, std::size_t most, Rect room, Length gap, Length bleed) {
    const Size steps = nesting_steps(hex, gap);
    const std::vector<HexCell> cells = cells_in(hex, most, room.size(), steps);
    const std::set<HexCell> filled(cells.begin(), cells.end());
    // Less for a small or a thin hex, whose bleed would reach past an empty cell or its own points.
    const Length shorter = std::min(hex.width, hex.height);
    const double stretch = std::max(hex.width, hex.height) / shorter;
    bleed = std::min(bleed * std::min(1.0, 1.2 / stretch), shorter / 8);

    std::vector<Placement> slots;
    for (const auto& [across, down] : cells) {
        const Rect trim{room.x + steps.width * across, room.y + steps.height * down, hex.width,
                        hex.height};
        std::array<Length, 6> margins;
        for (std::size_t edge = 0; edge < 6; ++edge) {
            const HexCell step = neighbour_steps(hex)[edge];
            const bool is_shared = filled.contains({across + step.first, down + step.second});
            margins[edge] = is_shared ? std::min(bleed, gap / 2) : bleed;
        }
        std::vector<Point> ink = moved_out(hex_corners(trim), margins);
        const auto [left, right] = std::ranges::minmax(ink, {}, &Point::x);
        const auto [top, bottom] = std::ranges::minmax(ink, {}, &Point::y);
        slots.push_back({.trim = trim,
                         .ink = {left.x, top.y, right.x - left.x, bottom.y - top.y},
                         .ink_corners = std::move(ink)});
    }
    return slots;
}

} // namespace playproof::sheet
