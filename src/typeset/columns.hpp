#pragma once

#include "base/units.hpp"

#include <vector>

namespace playproof::typeset {

Length sum_of(const std::vector<Length>& lengths);

/// The widths of a table's columns. Each gets the `least` that it needs, which is its longest
/// word, and a share of the remaining room by how much more it could use, up to its `most`.
std::vector<Length> fit_columns(std::vector<Length> least, const std::vector<Length>& most,
                                Length room);

} // namespace playproof::typeset
