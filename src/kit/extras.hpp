#pragma once

#include "kit/canvas.hpp"
#include "kit/manifest.hpp"

namespace playproof::kit {

/// The parts list, how to print and assemble each part, and which values are provisional.
Part cover_part(const Job& job, const Prints& prints, const std::vector<Part>& parts);
/// What `--since` leaves to do at the table.
Part changes_part(const Job& job, const Changes& changes);
/// One sheet from which to read `offset_x` and `offset_y`.
Part calibration_part(const Job& job);
/// A box for each size of card, or several where one would not fit the paper.
Part tuck_box_part(const Job& job, const Prints& prints);
Part score_pad_part(const Job& job);
Part feedback_part(const Job& job);

/// A few of the prints, spread like a hand in the middle of `box`.
void draw_fan(Canvas& canvas, const Job& job, const Prints& prints, std::size_t most, Rect box);

} // namespace playproof::kit
