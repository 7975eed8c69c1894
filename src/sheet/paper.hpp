#pragma once

#include "base/units.hpp"

#include <vector>

namespace playproof::sheet {

struct Paper {
    std::string name = "A4";   ///< for people
    Size size{210_mm, 297_mm}; ///< upright: never wider than it is tall
    /// Each page is one card and its bleed. `size` then serves for whatever is not a card.
    bool fits_the_card = false;
};

/// What may be typed in place of a size.
std::vector<std::string> paper_names();
/// One of `paper_names`, in any case, or a size such as "200x300mm".
std::optional<Paper> parse_paper(std::string_view text);

/// Lengths this close are the same, so that rounding never costs an exact fit its column.
constexpr Length tolerance = 0.001_mm;

constexpr bool fits(Size piece, Size room) {
    return piece.width <= room.width + tolerance && piece.height <= room.height + tolerance;
}

constexpr Rect whole(Size size) { return {{}, {}, size.width, size.height}; }

constexpr Rect centred(Size size, Point centre) {
    return {centre.x - size.width / 2, centre.y - size.height / 2, size.width, size.height};
}

struct Segment {
    Point from, to;

    constexpr bool operator==(const Segment&) const = default;
};

} // namespace playproof::sheet
