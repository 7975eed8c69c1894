#pragma once

#include "kit/print_list.hpp"

namespace playproof::kit {

/// What every page's layout may use: the game's facts, the kit's colours, and up to `most_cards`
/// of the entries to show.
Value page_names(const Kit& kit, const PrintList& entries, std::size_t most_cards);

/// The `id`, `name`, `count`, `copies` and `size` of each component among the entries. `copies` has
/// those in further languages too.
Value::List components_in(const Kit& kit, const PrintList& entries);

} // namespace playproof::kit
