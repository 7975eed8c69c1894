#pragma once

#include "playtest/tally.hpp"

namespace playproof::playtest {

/// The first few random games of a plan, traced line by line before the rest are played.
struct LineTrace {
    /// The game to play from here on: the same, with probes on the lines that tracing missed.
    Game probed;
    std::vector<int> probed_lines;
    /// By line of the `RuleFiles`: how often it ran, on average. The top level counts once a game.
    std::vector<double> runs_per_game;
    std::vector<Tally> tallies;
    /// False if the script's syntax or its top level failed, so that nothing can be said of it.
    bool loads = true;
    /// Random play never asks for the running score, so only the traced games find it broken.
    std::optional<table::Fault> score_fault;
};

/// The same for every shard of the plan.
LineTrace trace_lines(const Game& game, const Plan& plan);

/// Plays the plan with the trace's probes.
std::vector<Tally> play_with_probes(const LineTrace& trace, const Plan& plan);

} // namespace playproof::playtest
