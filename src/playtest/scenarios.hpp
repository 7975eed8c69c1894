#pragma once

#include "base/diagnostic.hpp"
#include "rules/scenarios.hpp"

#include <set>

namespace playproof::playtest {

struct ScenarioResult {
    rules::Scenario scenario;
    rules::ScenarioOutcome outcome;

    bool passed() const { return !outcome.failure; }
};

struct ScenarioRun {
    std::vector<ScenarioResult> results;
    std::optional<table::Fault> fault; ///< the file could not be run, or not to its end
    std::set<int> lines;               ///< of the `RuleFiles`, that they reached
    std::set<std::string> rules;       ///< that they cited
};

/// Each runs on the game as written, with its own variants and options: what the command line
/// selects would break examples that were worked out for other values.
ScenarioRun run_scenarios(const Game& game, int jobs);

/// `scenario-failed` for each that failed. A scenario that proves a finding of a variant also
/// reports that finding when `game` has that variant, unless it is among those `reported`.
void report_scenarios(const Game& game, const ScenarioRun& run, std::vector<table::Fault> reported,
                      Diagnostics& diagnostics);

} // namespace playproof::playtest
