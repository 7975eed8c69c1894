#pragma once

// Bleed made of pixels. The picture itself is never changed: a second one lies beneath it.

#include "face/finished/finished_face.hpp"

namespace playproof::face {

/// The radius to which its corners were cut, leaving them clear, white or black; or else zero.
Length rounded_corners_of(const ImageItem& image);

/// What goes beneath it and `margin` past it. Corners are filled to `radius` first.
ImageItem surround_of(const ImageItem& image, Length margin, Length radius, MadeBleed style);

} // namespace playproof::face
