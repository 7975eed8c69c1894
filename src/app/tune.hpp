#pragma once

#include "app/play_settings.hpp"

namespace playproof::app {

struct TuneSettings {
    PlaySettings play;
    std::vector<std::string> ranges;  ///< each `--vary`
    std::vector<std::string> targets; ///< each `--target`
};

/// Sweeps the ranges, confirms the best on fresh seeds, and gives it as TOML. It writes no file.
Outcome tune(const Project& project, const TuneSettings& settings, Diagnostics& diagnostics);
/// The shards hold the sweep; the confirmation is played here.
Outcome merge_tune(const Project& project, const runs::ShardSet& shards, Diagnostics& diagnostics);

} // namespace playproof::app
