#pragma once

#include "kit/parts.hpp"

namespace playproof::kit {

/// The rulebook in the kit's one language, on pages of any size. None if the game has no rulebook.
std::vector<pdf::Page> rulebook_on(const Kit& kit, Size page);

} // namespace playproof::kit
