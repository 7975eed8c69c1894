#pragma once

// The rulebook and the box as faces of any size, for a print shop. Like a card's, each face has the
// top left of its trim at the origin, and is painted to `face::full_bleed` beyond it.

#include "kit/print_list.hpp"

namespace playproof::kit {

/// The rulebook's pages in the kit's language, in reading order. None if the game has no rulebook.
std::vector<face::FacePtr> rulebook_faces(const Kit& kit, Size trim);

/// Each is upright as it is seen from outside, on a box that stands on its bottom.
struct BoxFaces {
    face::FacePtr front, back; ///< the width by the height
    face::FacePtr left, right; ///< the depth by the height
    face::FacePtr top, bottom; ///< the width by the depth
};

/// The panels of a box whose front has that size. `entries` are what it holds.
BoxFaces box_faces(const Kit& kit, const PrintList& entries, Size front, Length depth);

} // namespace playproof::kit
