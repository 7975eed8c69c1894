#pragma once

// The page's charts, as boxes and text that CSS lays out.

#include "audit/audit.hpp"
#include "report/lab/html.hpp"

namespace playproof::audit {

using report::Html;
using report::tag;

/// Columns for numbers, and bars for categories.
Html spread_chart(const Spread& spread, int total);
/// A table whose cells are darker where they hold more cards.
Html cross_chart(const Cross& cross);
/// Each design's cost against what the line would give it.
Html line_chart(const CostLine& line);
Html odds_chart(const CheckedOdds& checked);

} // namespace playproof::audit
