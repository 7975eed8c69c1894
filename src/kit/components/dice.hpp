#pragma once

#include "kit/drawing/drawing.hpp"
#include "sheet/die_net.hpp"

namespace playproof::kit {

/// A face's own background, to carry on where the face ends. White if it has no plain one.
face::Colour background_of(const face::Face& face);

/// The face as large as the side holds it, on its own background.
void draw_die_side(Drawing& drawing, const sheet::DieNet::Side& side, const face::FacePtr& face,
                   bool is_cube);

/// How many times each side's sticker is needed for one die: twice where a die of three or five
/// sides is made from a blank of six or ten.
int stickers_per_side(const Deck& die);

/// One for each of the dice, with every face on it. Nothing if the die asks for none, or has a
/// number of sides that no solid has, which is reported.
std::optional<PrintEntry> net_entry(const Kit& kit, const Deck& die, const std::string& language);

} // namespace playproof::kit
