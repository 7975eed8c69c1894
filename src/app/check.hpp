#pragma once

#include "app/play_settings.hpp"
#include "base/files/output_files.hpp"

namespace playproof::app {

struct CheckSettings {
    /// As `--bots` takes it: one name, or one for each seat.
    std::string bots = "random";
    /// Walks every history instead of sampling, unless that takes more than `nodes` nodes.
    bool exhaustive = false;
    std::int64_t nodes = 1'000'000;
    /// Plays only a part of the games, and gives figures for `merge` instead of a verdict.
    std::optional<Shard> shard;
    /// Seconds of play after which it reports what it has.
    std::optional<double> time;
    /// False for a caller that lays the cards out itself, and reports what does not fit.
    bool preflight = true;
    bool details = false;         ///< of components and coverage, in the text
    fs::path replays = "replays"; ///< their folder, in the output folder
};

/// Counts, preflight, scenarios, then sample games at every player count. The replays, and the
/// removal of stale ones, are staged in `files`, which the caller commits, even when the game has
/// errors: the findings name those files. The findings are settled before the summary is written.
Outcome check(const Project& project, const CheckSettings& settings, OutputFiles& files,
              Diagnostics& diagnostics);

/// The same, and writes the replays itself.
Outcome check(const Project& project, const CheckSettings& settings, Diagnostics& diagnostics);

/// The `check` that gave these shards, finished from their figures.
Outcome merge_check(const Project& project, const runs::ShardSet& shards, Diagnostics& diagnostics);

} // namespace playproof::app
