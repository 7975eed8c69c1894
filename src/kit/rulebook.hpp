#pragma once

#include "kit/kit.hpp"

namespace playproof::kit {

/// One for each language that has a rulebook.
std::vector<KitPart> rulebook_parts(const Kit& kit);
/// The same, set on half pages and arranged to be folded.
std::vector<KitPart> booklet_parts(const Kit& kit);

} // namespace playproof::kit
