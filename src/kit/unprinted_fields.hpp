#pragma once

#include "kit/print_list.hpp"

namespace playproof::kit {

/// Names, for each deck, the fields that a built-in layout left off its cards. With a layout of
/// one's own that is taken to be meant.
void note_unprinted_fields(const Kit& kit, const PrintList& entries);

} // namespace playproof::kit
