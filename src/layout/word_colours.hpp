#pragma once

#include "face/colour.hpp"

namespace playproof::layout {

using namespace face;

/// The colour that a word names, or else a dark one picked by its letters, which avoids those
/// `taken` while it can.
Colour colour_for(std::string_view word, const std::vector<Colour>& taken = {});

} // namespace playproof::layout
