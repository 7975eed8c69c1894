#pragma once

#include "lab/recording/recorder.hpp"
#include "runs/shard_file.hpp"

// This stage turns many games into statistics. `balance`, `compare` and `tune` each plan some
// experiments from a forecast of the game's cost, and draw estimates with intervals from what the
// experiments recorded.

namespace playproof::lab {

struct Recordings {
    std::vector<Recording> of; ///< by experiment
    RunEnd end = RunEnd::complete;

    std::int64_t games() const;
};

Recordings run_experiments(const std::vector<Experiment>& experiments, const Schedule& schedule);

/// What one shard of the experiments gives to `merge_experiments`.
Value play_shard(const std::vector<Experiment>& experiments, const Schedule& schedule);
Recordings merge_experiments(const std::vector<Experiment>& experiments, const ShardSet& shards,
                             int jobs);

/// A warning, if Ctrl-C was pressed.
void note_interruption(Diagnostics& diagnostics);

} // namespace playproof::lab
