#pragma once

#include "game/deck.hpp"
#include "game/path.hpp"

namespace playproof::face {

using playproof::parse_svg_path;
using playproof::Path;
using playproof::Transform;

/// How far a face's background reaches past the trim edge.
constexpr Length full_bleed = 0.125_in;
/// How far inside the trim edge text should stay.
constexpr Length safe_margin = 3_mm;

/// `margin`, or less on a piece too small to spare it.
Length safe_margin_of(Size size, Length margin = safe_margin);

/// Where a component is cut, moved outwards by `margin`: the bleed's edge, or with a negative
/// margin the safe zone's. Only a `card`, `square` or `oblong` takes `corner_radius`.
Path cut_outline(const Shape& shape, const Rect& trim, Length margin = {},
                 Length corner_radius = {});

/// The smallest box that holds both.
Rect united(const Rect& a, const Rect& b);
/// What both hold, if anything.
std::optional<Rect> overlap(const Rect& a, const Rect& b);

} // namespace playproof::face
