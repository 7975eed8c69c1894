#pragma once

#include "lab/recorder.hpp"

namespace playproof::lab {

using Bots = std::vector<bots::BotSpec>;

/// Games of one game, player count and lineup.
struct Experiment {
    const Game* game = nullptr;
    /// Applied on top of the game's own selection, only while games are being played.
    Value::Map settings;
    int players = 0;
    Bots bots;
    /// Takes one seat, the next in each game, from the first of `bots`.
    std::optional<bots::BotSpec> challenger;
    std::uint64_t seed = 1;
    std::int64_t games = 0;
    double work_per_game = 1; ///< as `Forecast` counts it
    Watch watch;
    /// If any, only these are kept, and no tally.
    std::vector<Metric> kept;

    /// It ends early once its endless games, in their order, have wasted this much.
    std::int64_t most_wasted() const;
};

struct Results {
    std::vector<Result> of; ///< by experiment
    playtest::RunEnd end = playtest::RunEnd::complete;

    std::int64_t games() const;
};

struct Schedule {
    playtest::Shard shard;
    int jobs = 1;
    std::optional<double> seconds;
    /// Plays on past the experiments' games, in the same proportions, until the seconds are up.
    bool fills_the_time = false;
    std::string progress; ///< the label of a progress line; empty for none
};

/// Takes the experiments in turn, a slice at a time, so that each has its share when time runs out
/// or Ctrl-C is pressed. Otherwise the results depend on neither `jobs` nor the sharding.
Results run_experiments(const std::vector<Experiment>& experiments, const Schedule& schedule);

Value save_results(const Results& results);
/// Joins what `save_results` gave in every shard of these experiments. Throws playtest::Damaged.
Results join_results(const std::vector<playtest::Stored>& shards,
                     const std::vector<Experiment>& experiments, int jobs);

/// The game with these settings after its own.
Game with_settings(const Game& game, const Value::Map& settings, Diagnostics& diagnostics);

/// As `--bots` would name them.
std::string name_of(const Bots& bots);
/// Whether all seats play alike, so that seats can be compared.
bool are_alike(const Bots& bots);

} // namespace playproof::lab
