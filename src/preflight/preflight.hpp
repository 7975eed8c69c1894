#pragma once

// Preflight makes the face of every card and reports what would misprint: what the layout could not
// fit or find, and what is too small, too faint, covered or too near the cut.

#include "layout/composer.hpp"

#include <set>

namespace playproof::preflight {

struct PreflightOptions {
    std::vector<std::string> languages; ///< empty for all the game's
    /// The cards that will be printed; empty for all.
    std::vector<const Card*> cards;
    Length bleed = face::full_bleed;
    Length safe = face::safe_margin;
    std::set<const Card*> left_out;
};

/// The composer then has the faces ready for printing. `jobs` is the most threads to use.
void check_cards(layout::Composer& composer, const PreflightOptions& options, int jobs,
                 Diagnostics& diagnostics);

} // namespace playproof::preflight
