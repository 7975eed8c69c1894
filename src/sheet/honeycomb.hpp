#pragma once

#include "sheet/sheet.hpp"

#include <array>

namespace playproof::sheet {

/// Clockwise, of the hex that fills `trim`.
std::array<Point, 6> hex_corners(const Rect& trim);

/// Whether a room is wide enough for hexes of that size to lie edge to edge.
bool can_nest(Size hex, Length width, Length gap);

/// As many hexes as fit, up to `most`, nested from the top left of `room`. Their bleed stops
/// halfway to a neighbour. They must be able to nest.
std::vector<Placement> honeycomb(Size hex, std::size_t most, Rect room, Length gap, Length bleed);

} // namespace playproof::sheet
