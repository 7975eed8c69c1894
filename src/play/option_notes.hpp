#pragma once

// What the terminal says beside an option, in place of the pictures that the page shows.

#include "table/view.hpp"

namespace playproof::play {

struct OptionNote {
    /// With the number of copies, and whatever tells it from options of the same name.
    std::string label;
    /// Those of its card, face or space, if it is just one and the viewer sees it.
    std::string fields;
};

/// One for each option of the pending decision. The view is that of the seat which decides.
std::vector<OptionNote> option_notes(const table::MatchState& match, const table::View& view);

} // namespace playproof::play
