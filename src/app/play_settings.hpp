#pragma once

#include "app/project.hpp"
#include "lab/forecast.hpp"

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

/// A run of few games or little time is not kept waiting for a bot to be trained. The project must
/// outlive what is returned.
lab::Casting casting_of(const Project& project, const PlaySettings& settings, runs::Bots bots);

/// Its time, or that part of it, starts now.
runs::Schedule schedule_of(const Request& request, const PlaySettings& settings,
                           double part_of_time = 1);

/// What a job returns in place of its result when it was given `--shard`. `command` names its row
/// in merge.cpp. `settings` are the job's own, which all shards must share; the project's are
/// added.
Outcome shard_outcome(const Project& project, std::string_view command, const Shard& shard,
                      Value settings, Value figures);

} // namespace playproof::app
