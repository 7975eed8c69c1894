#pragma once

#include "playtest/coverage/line_trace.hpp"

#include <set>

namespace playproof::playtest {

/// Parts of the rules that nothing has reached yet.
struct Missing {
    std::set<int> lines; ///< each has a probe
    std::set<std::string> rules;

    bool empty() const { return lines.empty() && rules.empty(); }
};

/// Each with the flags that reach it, such as "--set decline=true".
struct ReachedBySettings {
    std::map<int, std::string> lines;
    std::map<std::string, std::string> rules;
    std::string cut_short; ///< why the search ended early; empty if it did not
};

/// Tells code that is switched off from code that is dead, by playing some games with each other
/// setting that the game declares: its other player counts, each flag turned over, each of an
/// option's `choices`, 1 for an option that is 0, and each variant.
ReachedBySettings try_other_settings(const LineTrace& trace, const Plan& plan,
                                     const std::vector<Tally>& played, Missing missing);

/// Those that the game allows and the plan leaves out.
std::vector<int> other_player_counts(const Game& game, const Plan& plan);

} // namespace playproof::playtest
