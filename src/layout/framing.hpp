#pragma once

#include "game/card.hpp"

namespace playproof::layout {

/// Whether the field is the focus or zoom of one of the card's pictures, as `art_zoom` is of `art`.
bool frames_a_picture(const Card& card, const Field& field);

} // namespace playproof::layout
