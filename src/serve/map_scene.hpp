#pragma once

#include "table/catalogue.hpp"

namespace playproof::serve {

/// The spaces and links of each map, for the page. What lies on a space is among the zones.
Value map_scenes(const table::Catalogue& catalogue);

} // namespace playproof::serve
