#pragma once

#include "play/names.hpp"

namespace playproof::serve {

/// The spaces and links of each map, for the page. What lies on a space is among the zones.
Value map_scenes(const play::Names& names);

} // namespace playproof::serve
