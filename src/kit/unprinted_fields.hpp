#pragma once

#include "kit/prints.hpp"

namespace playproof::kit {

/// Names, for each deck, the fields that a built-in layout left off its cards. With a layout of
/// one's own that is taken to be meant.
void note_unprinted_fields(const Job& job, const Prints& prints);

} // namespace playproof::kit
