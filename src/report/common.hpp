#pragma once

#include "lab/estimate.hpp"
#include "runs/scheduler.hpp"

// This stage writes what play has shown as text, JSON, CSV and HTML. Its reports share these parts.

namespace playproof::report {

using Rows = std::vector<std::vector<std::string>>;

/// {"value", "low", "high", "games"}. A bound that one game cannot give is null.
Value estimate_json(const lab::Estimate& estimate);
/// {"decisions", "fallbacks"}: how often bots needed imagined games, and found none.
Value imagined_json(const bots::BotEffort& effort);
/// Null for all of them together.
Value players_json(int players);
Value texts_json(const std::vector<std::string>& texts);
/// "complete", "too-many-endless", "out-of-time" or "interrupted".
std::string_view end_name(runs::RunEnd end);

/// "3-6 players".
std::string counts_text(const std::vector<int>& player_counts);
/// Sentences on a run that was cut short and on provisional values, if either applies.
std::vector<std::string> caveats(runs::RunEnd end, const std::vector<std::string>& provisional);
/// With its first row faint, and a blank line after it; empty if that is its only row.
/// `alignment` is as for `text_table`.
std::string headed_table(const Rows& rows, std::string_view alignment, bool colour);

} // namespace playproof::report
