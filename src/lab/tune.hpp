#pragma once

#include "lab/sweep.hpp"
#include "lab/target.hpp"

namespace playproof::lab {

struct TunePlan {
    const Game* game = nullptr;
    std::vector<int> player_counts;
    std::vector<Range> ranges;
    std::vector<Target> targets;
    Bots bots;
    std::uint64_t seed = 1;
    std::vector<Value::Map> candidates;
    /// By candidate, and then by player count. All play the same seeds.
    std::vector<Experiment> experiments;
};

/// `plan` has all but its candidates and experiments; without bots, the budget chooses.
TunePlan plan_tuning(TunePlan plan, const Forecast& forecast, std::optional<std::int64_t> games);

/// How one set of values did.
struct Trial {
    Value::Map settings;
    /// By target, and then by player count; nothing where no game gave the figure.
    std::vector<std::vector<std::optional<Estimate>>> figures;
    std::int64_t games = 0;
    std::int64_t broken = 0; ///< games that a fault stopped
    int unmeasured = 0;
    double miss = 0;  ///< 0 if every figure is on target
    double stray = 0; ///< as `Target::stray`
};

enum class Standing : std::uint8_t {
    met,    ///< the whole interval is on target
    likely, ///< the figure is, but not all its interval
    close,  ///< the figure is not, but its interval reaches the target
    missed,
};

std::string_view standing_name(Standing standing);
Standing standing_of(const Target& target, const std::optional<Estimate>& figure);

struct Tuning {
    std::vector<Trial> sweep; ///< the best first
    /// The best, and the game as it is, on seeds that the sweep did not use. The sweep's winner
    /// is partly the luckiest, so only these figures can be trusted. Nothing after Ctrl-C.
    std::optional<Trial> confirmed, current;
    Standing standing = Standing::missed; ///< the worst of the confirmed figures
    playtest::RunEnd end = playtest::RunEnd::complete;
};

/// Ranks the sweep, and plays the confirmation.
Tuning finish_tuning(const TunePlan& plan, const Results& sweep, const Schedule& schedule);

} // namespace playproof::lab
