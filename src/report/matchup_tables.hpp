#pragma once

#include "lab/balance.hpp"
#include "playtest/tally.hpp"
#include "report/common.hpp"

// The tags of one group against each other, as `check` and `balance` both show them.

namespace playproof::report {

struct Matchup {
    std::string tag, against;
    lab::Estimate wins;
    bool is_claimed = false; ///< it differs from `even` by more than chance explains
    double even = 0.5;
};

struct MatchupTable {
    std::string group;
    std::vector<std::string> tags;
    std::vector<Matchup> matchups; ///< each pair that met, both ways round

    /// Null if they never met.
    const Matchup* find(const std::string& tag, const std::string& against) const;
    /// Each pair once, the winner first, and the most uneven pair first.
    std::vector<const Matchup*> by_edge() const;
};

/// Of all those runs together. The figures of exhaustive runs are exact.
std::vector<MatchupTable> matchup_tables(std::span<const playtest::Tally> runs);
/// Of the main games, at every player count.
std::vector<MatchupTable> matchup_tables(const lab::Balance& balance);

/// The main bot and the game's own strategies against each other, as one group; or none.
std::vector<MatchupTable> strategy_tables(const lab::Balance& balance);
/// Whether a figure of `Metric::bot_win` is told as a rung of the ladder, and not in that group.
bool is_on_ladder(const lab::Balance& balance, const lab::BalanceFigure& wins);

/// A grid for a few tags, and a list for many: the most uneven, or `all`.
std::string matchups_text(const std::vector<MatchupTable>& tables, bool all, bool colour);
/// By group, a list of {"tag", "against", "value", "low", "high", "games"}.
Value matchups_json(const std::vector<MatchupTable>& tables);

} // namespace playproof::report
