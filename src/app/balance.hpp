#pragma once

#include "app/play_settings.hpp"

namespace playproof::layout {
class Composer;
}

namespace playproof::app {

struct BalanceSettings {
    PlaySettings play;
    /// The bots of the skill ladder, weakest first, or "none"; nothing leaves it to the budget.
    std::optional<std::string> ladder;
};

/// Writes balance.html, balance.json, balance.csv and balance-cards.csv, and a replay for each
/// finding under balance/replays.
Outcome balance(const Project& project, const BalanceSettings& settings, Diagnostics& diagnostics);
Outcome merge_balance(const Project& project, const runs::ShardSet& shards,
                      Diagnostics& diagnostics);

/// The page of a report on a moment of random play, for the kit. The game has rules, `composer` is
/// of that game, and `findings` are those of its check.
std::string quick_balance_html(const Project& project, layout::Composer& composer,
                               const Diagnostics& findings);

} // namespace playproof::app
