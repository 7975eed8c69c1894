#pragma once

// Where things go on the table of a room in a browser, which is 1600 by 1000 pixels.

#include "base/units.hpp"

#include <vector>

namespace playproof::exports {

struct RoomBox {
    int x = 0, y = 0, width = 0, height = 0;
};

inline constexpr RoomBox room_hand{50, 820, 1500, 176};

struct RoomThing {
    Size size;
    bool is_board = false; ///< if not, it has a label above it and may have a button below
};

/// The place that holds a pile of such pieces.
RoomBox pile_round(const RoomBox& piece);

/// A box for each thing, all at one scale and clear of each other and of the hand. That is the
/// largest at which they fit, up to a card that the hand just holds. Nothing if they never do.
std::optional<std::vector<RoomBox>> plan_room(const std::vector<RoomThing>& things);

} // namespace playproof::exports
