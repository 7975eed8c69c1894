#pragma once

#include "table/log.hpp"
#include "table/result.hpp"

namespace playproof::rules {

using namespace table;

/// One `scenario(...)` of `scenarios.lua`.
struct Scenario {
    std::size_t number = 0; ///< its position in the file, from 0
    std::string name;
    Place place;
    int players = 0;             ///< the game's least, unless it says
    Selection selection;         ///< its `variant` (one or a list) and `options`
    std::optional<Code> finding; ///< that it must meet; nothing if it must meet none
};

struct ScenarioList {
    std::vector<Scenario> scenarios;
    std::optional<Fault> fault; ///< the rules or the file could not be run
};

struct ScenarioOutcome {
    /// Nothing if it passed. Its code is `scenario-failed`, and its message does not repeat the
    /// scenario's name.
    std::optional<Fault> failure;
    std::vector<Fault> faults; ///< all that play met, the expected one too
    std::vector<LogEntry> log;
    std::vector<std::string> table; ///< `describe_table` at the end
    std::vector<std::string> rules; ///< the ids that it cited
};

/// Empty for a game without scenarios.
ScenarioList list_scenarios(const Game& game);

/// `game` has `scenario.selection` applied already. `line_counts` is as for `Match::count_lines`.
ScenarioOutcome run_scenario(const Game& game, const Scenario& scenario,
                             std::vector<std::int64_t>* line_counts = nullptr);

} // namespace playproof::rules
