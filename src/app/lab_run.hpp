#pragma once

#include "app/project.hpp"
#include "playtest/shard.hpp"

namespace playproof::lab {
struct Schedule;
struct Experiment;
struct Results;
} // namespace playproof::lab

namespace playproof::bots {
struct BotSpec;
}

// What balance, compare and tune share.

namespace playproof::app {

struct ShardSet;

struct LabSettings {
    /// As `--bots` takes it; nothing leaves the choice to the budget.
    std::optional<std::string> bots;
    /// In seconds. Without `--games`, play goes on until it is up.
    std::optional<double> time;
    std::optional<playtest::Shard> shard;
};

/// Refuses a game without rules, flags that clash, and unknown bots. Gives the bots.
std::vector<bots::BotSpec> check_lab_settings(const Project& project, const LabSettings& settings,
                                              Diagnostics& diagnostics);
lab::Schedule schedule_of(const Request& request, const LabSettings& settings);

/// What shards must agree on besides the game's hash: the strategies' files and the player counts.
std::string lab_hash(const Project& project, const std::vector<bots::BotSpec>& bots);
/// Throws a Failure unless it is what the shards had.
void require_lab_hash(const Project& project, const std::string& now, const std::string& then);

lab::Results join_lab_shards(const Project& project, const ShardSet& shards,
                             const std::vector<lab::Experiment>& experiments);

/// A warning, if Ctrl-C was pressed.
void note_interruption(Diagnostics& diagnostics);

} // namespace playproof::app
