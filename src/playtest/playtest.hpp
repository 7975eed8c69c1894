#pragma once

#include "playtest/coverage.hpp"
#include "playtest/replay.hpp"

namespace playproof::playtest {

/// One finding at one player count.
struct Occurrence {
    int players = 0;
    std::int64_t games = 0; ///< or histories, of an exhaustive run
    double share = 0;
    std::int64_t first_round = 0;
    table::Fault fault; ///< as the replay meets it
    Replay replay;      ///< its `saved_as` is unique in the playtest
};

struct Finding {
    FaultKey key;
    std::vector<Occurrence> occurrences; ///< by rising player count
};

/// All that playing a game has shown.
struct Playtest {
    std::vector<Tally> runs;       ///< by rising player count
    std::vector<Finding> findings; ///< those that stop a game first, and then by line
    ScenarioRun scenarios;
    Coverage coverage;
    /// By CardId: its CardFate bits over all runs.
    std::vector<std::uint8_t> fates;
    /// As `Game::decks`: the most that were ever in use at once.
    std::vector<std::int64_t> most_in_use;
    bool loads = true;                       ///< as in Pilot
    std::optional<table::Fault> score_fault; ///< likewise

    std::int64_t games() const;
    /// Games that a fault stopped.
    std::int64_t stopped() const;
    /// Why what was never seen proves little, such as "300 of 8,000 games were cut short".
    /// Empty if there is no such reason.
    std::string doubt() const;
    bool is_exhaustive() const;
    const Tally& run(int players) const;
};

/// Everything that follows the games: it shrinks their faults, runs the scenarios and measures
/// coverage. `runs` were played after `pilot`, in one process or in several.
Playtest conclude(const Game& game, const Plan& plan, const Pilot& pilot, std::vector<Tally> runs);

/// Where the replays will be, for the commands that findings quote.
struct ReplayPaths {
    fs::path game; ///< as typed
    fs::path folder;
};

/// Every finding of the playtest.
void report_playtest(const Game& game, const Playtest& playtest, const ReplayPaths& paths,
                     Diagnostics& diagnostics);

} // namespace playproof::playtest
