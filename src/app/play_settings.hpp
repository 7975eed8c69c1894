#pragma once

#include "app/project.hpp"
#include "runs/shard_file.hpp"

// What the jobs that play many games share.

namespace playproof::app {

using bots::bots_usage;
using runs::parse_seconds;
using runs::Shard;

struct PlaySettings {
    /// As `--bots` takes it; nothing leaves the choice to the budget.
    std::optional<std::string> bots;
    /// In seconds. Without `--games`, play goes on until it is up.
    std::optional<double> time;
    std::optional<Shard> shard;
};

void refuse_game_without_rules(const Game& game, Diagnostics& diagnostics);
void refuse_shard_with(const std::string& flags, Diagnostics& diagnostics);
/// Refuses a game without rules, flags that clash, and unknown bots. Gives the bots.
runs::Bots check_play_settings(const Project& project, const PlaySettings& settings,
                               Diagnostics& diagnostics);

/// Its time, or that part of it, starts now.
runs::Schedule schedule_of(const Request& request, const PlaySettings& settings,
                           double part_of_time = 1);

/// What a job returns in place of its result when it was given `--shard`. `command` names its row
/// in merge.cpp. `settings` are the job's own, which all shards must share; the project's are
/// added.
Outcome shard_outcome(const Project& project, std::string_view command, const Shard& shard,
                      Value settings, Value figures);

} // namespace playproof::app
