#pragma once

#include "lab/tune/ranges.hpp"
#include "lab/tune/targets.hpp"

namespace playproof::lab {

struct TunePlan {
    const Game* game = nullptr;
    std::vector<int> player_counts;
    std::vector<Range> ranges;
    std::vector<TuneTarget> targets;
    Bots bots;
    std::uint64_t seed = 1;
    std::vector<Value::Map> candidates;
    /// By candidate, and then by player count: free play, and after it barred play for each target
    /// of a card's worth. All play the same seeds.
    std::vector<Experiment> experiments;

    std::size_t experiments_each() const { return experiments.size() / candidates.size(); }
};

/// `plan` has all but its bots, candidates and experiments.
/// Nothing if the game never ends, or has no figure for a target.
std::optional<TunePlan> plan_tuning(TunePlan plan, const Casting& casting,
                                    std::optional<std::int64_t> games, int jobs,
                                    Diagnostics& diagnostics);

/// Of `--time`; the rest is for the confirmation.
constexpr double sweep_part_of_time = 0.75;

/// How one set of values did.
struct TriedValues {
    Value::Map settings;
    /// By target, and then by player count; nothing where no game gave the figure.
    std::vector<std::vector<std::optional<Estimate>>> figures;
    std::int64_t games = 0;
    std::int64_t broken = 0; ///< games that a fault stopped
    int unmeasured = 0;
    double miss = 0;  ///< 0 if every figure is on target
    double stray = 0; ///< as `TuneTarget::stray`
};

enum class Standing : std::uint8_t {
    met,    ///< the whole interval is on target
    likely, ///< the figure is, but not all its interval
    close,  ///< the figure is not, but its interval reaches the target
    missed,
};

std::string_view standing_name(Standing standing);
Standing standing_of(const TuneTarget& target, const std::optional<Estimate>& figure);

struct Tuning {
    std::vector<TriedValues> sweep; ///< the best first
    /// The best, and the game as it is, on seeds that the sweep did not use. The sweep's winner
    /// is partly the luckiest, so only these figures can be trusted. Nothing after Ctrl-C.
    std::optional<TriedValues> confirmed, current;
    Standing standing = Standing::missed; ///< the worst of the confirmed figures
    RunEnd end = RunEnd::complete;
};

/// Ranks the sweep, plays the confirmation, and warns if that misses a target.
Tuning finish_tuning(const TunePlan& plan, const Recordings& sweep, const Schedule& schedule,
                     Diagnostics& diagnostics);

} // namespace playproof::lab
