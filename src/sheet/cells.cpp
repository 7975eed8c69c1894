#include "sheet/cells.hpp"

#include <algorithm>
#include <cmath>

namespace playproof::sheet {

std::size_t how_many(Length piece, Length room, Length gap) {
    const double count = std::floor((room + gap + tolerance) / (piece + gap));
    return count < 1 ? 0 : static_cast<std::size_t>(count);
}

Length span_of(std::size_t count, Length piece, Length gap) {
    return (piece + gap) * static_cast<double>(count) - gap;
}

Placement Cells::at(std::size_t index) const {
    const std::size_t column = index % columns;
    const std::size_t row = index / columns;
    const Rect trim{corner.x + (size.width + gap) * static_cast<double>(column),
                    corner.y + (size.height + gap) * static_cast<double>(row), size.width,
                    size.height};
    const auto reach = [&](bool has_neighbour) {
        return has_neighbour ? std::min(bleed, gap / 2) : bleed;
    };
    const Length left = reach(column > 0);
    const Length top = reach(row > 0);
    const Length right = reach(column + 1 < columns && index + 1 < count);
    const Length bottom = reach(index + columns < count);
    return {.trim = trim,
            .ink = {trim.x - left, trim.y - top, trim.width + left + right,
                    trim.height + top + bottom}};
}

} // namespace playproof::sheet
