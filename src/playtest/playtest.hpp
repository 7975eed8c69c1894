#pragma once

#include "base/files/output_files.hpp"
#include "playtest/coverage/coverage.hpp"
#include "playtest/replay.hpp"
#include "runs/number_text.hpp"
#include "runs/shard_file.hpp"

#include <set>

// This stage turns many games into findings. It tallies the games, shrinks each fault to a short
// replay, runs the scenarios, and tells which rules, lines and components were never used.

namespace playproof::playtest {

/// One finding at one player count.
struct Occurrence {
    int players = 0;
    std::int64_t games = 0; ///< or histories, of an exhaustive run
    double share = 0;
    std::int64_t first_round = 0;
    table::Fault fault; ///< as the replay meets it
    /// Its `saved_as` is unique in the playtest. Nothing if a shard's game now goes another way.
    std::optional<Replay> replay;
};

struct Finding {
    FaultKey key;
    std::vector<Occurrence> occurrences; ///< by rising player count
    /// Where several lineups played: a sentence on which met it, and their games by name.
    std::string met_by;
    Value games_by_lineup;
};

/// All that playing a game has shown.
struct Playtest {
    std::vector<Tally> runs;       ///< by rising player count
    std::vector<Finding> findings; ///< those that stop a game first, and then by line
    ScenarioRun scenarios;
    Coverage coverage;
    CardFates fates; ///< over all runs
    /// As `Game::decks`: the most that were ever in use at once.
    std::vector<std::int64_t> most_in_use;
    CardFates spaces;                       ///< over all runs
    std::set<std::string> changed_counters; ///< likewise
    /// By player count, where games were played: one for each name, as the rules declare it.
    std::map<int, std::vector<table::CounterSpec>> counters;
    bool loads = true;                       ///< as in LineTrace
    std::optional<table::Fault> score_fault; ///< likewise

    std::int64_t games() const;
    /// Games that a fault stopped.
    std::int64_t stopped() const;
    /// Why what was never seen proves little, such as "300 of 8,000 games were cut short".
    /// Empty if there is no such reason.
    std::string doubt() const;
    /// Faults stop all games or nearly all, so what no game did is only their consequence.
    bool is_blocked() const;
    /// Also when blocked, if a pile runs out after a whole round: what stayed in the box may be
    /// why.
    bool can_tell_unused() const;
    bool is_exhaustive() const;
    /// Null if the rules declare none of that name for that many players.
    const table::CounterSpec* counter(int players, std::string_view name) const;
    const Tally& run(int players) const;
};

/// Everything that follows the games: it shrinks their faults, runs the scenarios and measures
/// coverage. `runs` were played after `trace`, in one process or in several.
Playtest conclude(const Game& game, const Plan& plan, const LineTrace& trace,
                  std::vector<Tally> runs);

/// What one shard of the plan gives to `merge_playtest`.
Value play_shard(const Game& game, const Plan& plan);
/// Concludes from the figures of all the plan's shards.
Playtest merge_playtest(const Game& game, Plan plan, const ShardSet& shards);
PlayedIn played_in(const ShardSet& shards);

/// What never happened in that many games is rarer than this share, at 95% confidence.
double rarest_excluded(std::int64_t games);

/// Where the replays will be, for the commands that findings quote.
struct ReplayPaths {
    fs::path game; ///< as typed
    fs::path folder;
};

/// Reports every finding, and stages its replays in `files`. It also stages the removal of those
/// that an earlier run saved at the player counts that have now been played in full.
void report_playtest(const Game& game, const Playtest& playtest, const ReplayPaths& paths,
                     OutputFiles& files, Diagnostics& diagnostics);

} // namespace playproof::playtest
