#pragma once

#include "kit/drawing/drawing.hpp"
#include "kit/manifest.hpp"

namespace playproof::kit {

/// The parts list, how to print and assemble each part, and which values are provisional.
KitPart cover_part(const Kit& kit, const PrintList& entries, const std::vector<KitPart>& parts);
/// What `--since` leaves to do at the table.
KitPart changes_part(const Kit& kit, const Changes& changes);
/// One sheet from which to read `offset_x` and `offset_y`.
KitPart calibration_part(const Kit& kit);
/// A box for each size of card, or several where one would not fit the paper.
KitPart tuck_box_part(const Kit& kit, const PrintList& entries);
KitPart score_pad_part(const Kit& kit);
KitPart feedback_part(const Kit& kit);

/// A few of the prints, spread like a hand in the middle of `box`.
void draw_fan(Drawing& drawing, const Kit& kit, const PrintList& entries, std::size_t most,
              Rect box);

} // namespace playproof::kit
