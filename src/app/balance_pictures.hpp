#pragma once

#include "lab/balance.hpp"
#include "layout/composer.hpp"

namespace playproof::app {

/// Small PNG files of the cards' fronts, by design. Those that conclusions name come first, since
/// a large game has pictures of only so many. A card that cannot be drawn has none: that is for
/// preflight to report.
std::map<std::string, std::string> draw_balance_pictures(const lab::Balance& balance,
                                                         layout::Composer& composer, int jobs);

} // namespace playproof::app
