#pragma once

#include "kit/print_list.hpp"

namespace playproof::kit {

/// A part for each tray that has prints. What is too large for the paper is an error, and so is a
/// deck without a back when backs were asked for.
std::vector<KitPart> component_parts(const Kit& kit, const PrintList& entries);

/// One side of a board that is larger than the paper, over several pages. None if the paper is
/// too small for that.
std::vector<pdf::Page> board_pages(const Kit& kit, const face::FacePtr& face,
                                   const std::string& name);

} // namespace playproof::kit
