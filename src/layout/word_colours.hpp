#pragma once

#include "face/colour.hpp"

#include <set>

namespace playproof::layout {

using namespace face;

/// The colour that a word names, or else a dark one picked by its letters, which avoids those
/// `taken` while it can.
Colour colour_for(std::string_view word, const std::vector<Colour>& taken = {});

/// The lines of a layout's palette: a colour for each word, all different while there are enough.
std::string palette_lines(const std::set<std::string>& words);

/// Near-black or white, whichever reads better on that colour.
face::Colour ink_on(face::Colour ground);

} // namespace playproof::layout
