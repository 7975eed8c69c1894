#pragma once

#include "playtest/coverage/line_trace.hpp"
#include "playtest/scenarios.hpp"

namespace playproof::playtest {

/// What reached a part of the rules, if anything did.
struct Reach {
    enum class By : std::uint8_t { play, scenario, other_setting, nothing };

    By by = By::nothing;
    /// The share of games that reached it; unknown for a line that the traced games ran.
    std::optional<double> share;
    /// Times it ran in a game, on average. For a line with a `share`, it ran at least this often.
    double per_game = 0;
    std::string setting; ///< for `other_setting`: the flags
};

struct LineCoverage {
    int line = 0; ///< of the `RuleFiles`
    Reach reach;
};

/// A heading of the rulebook, an id that the script cites, or both.
struct RuleCoverage {
    std::string id;
    std::optional<Heading> heading;
    bool is_cited = false;
    Place citation; ///< the first; unknown for an id that the script computes
    Reach reach;
    std::int64_t games = 0; ///< that cited it

    const std::string& title() const { return heading ? heading->title : id; }
};

struct Coverage {
    /// The rulebook's rules in its order, then other ids. Left out unless they are cited: the
    /// title, what is marked as not a rule, and a heading with rules under it.
    std::vector<RuleCoverage> rules;
    std::vector<LineCoverage> lines; ///< rising
    /// Why what nothing reached may still be only switched off; empty if all settings were tried.
    std::string doubt;
};

Coverage measure_coverage(const Game& game, const Plan& plan, const LineTrace& trace,
                          const std::vector<Tally>& runs, const ScenarioRun& scenarios);

} // namespace playproof::playtest
