#pragma once

#include "face/face.hpp"

namespace playproof::face {

struct QrSquares {
    Path dark;     ///< each square is a point wide
    int width = 0; ///< in squares, with the margin
};

/// Throws a Failure if the text is too long.
QrSquares qr_squares(std::string_view text);
ShapeItem squares_in(const QrSquares& squares, const Rect& box, Colour colour);

} // namespace playproof::face
