#pragma once

// What the text and the page both say.

#include "audit/audit.hpp"

namespace playproof::audit {

/// "40 cards, 10 designs".
std::string size_text(const Deck& deck);
/// "from 1 to 6, mean 2.7, median 2", or "12 different values".
std::string summary_text(const Spread& spread);
/// How cards were compared and how to correct that, or why they were not. Empty for a deck that
/// has no numbers.
std::string comparison_text(const Comparison& comparison);
/// "at least 2 cards with ... in 7 drawn".
std::string draw_text(const Draw& draw);
/// "3 things are worth a look."
std::string verdict_text(const Audit& audit);

} // namespace playproof::audit
