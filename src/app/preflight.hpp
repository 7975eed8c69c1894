#pragma once

#include "app/project.hpp"
#include "layout/composer.hpp"

namespace playproof::app {

struct PreflightOptions {
    std::vector<std::string> languages; ///< empty for all the game's
    /// The cards that will be printed; empty for all.
    std::vector<const Card*> cards;
    Length bleed = face::full_bleed;
    Length safe = face::safe_margin;
};

/// Makes every face of the game, and reports all that would misprint.
void preflight(const Project& project, Diagnostics& diagnostics);
/// The same with the composer that will make the faces for printing, which then has them ready.
void preflight(const Project& project, layout::Composer& composer, const PreflightOptions& options,
               Diagnostics& diagnostics);

} // namespace playproof::app
