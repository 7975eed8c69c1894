#pragma once

// The kit's panels of a box, laid where a vendor's template has them.

#include "exports/gamecrafter/catalogue.hpp"
#include "kit/pieces.hpp"

namespace playproof::exports {

/// The front with its lid and sides, and then the back.
face::FacePtr tuck_box_picture(const kit::Kit& kit, const kit::PrintList& entries,
                               const BoxPicture& plan);
/// The front, with the four sides round it.
face::FacePtr lid_picture(const kit::Kit& kit, const kit::PrintList& entries,
                          const BoxPicture& plan);
/// The back, likewise.
face::FacePtr base_picture(const kit::Kit& kit, const kit::PrintList& entries,
                           const BoxPicture& plan);

} // namespace playproof::exports
