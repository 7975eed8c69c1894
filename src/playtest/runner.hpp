#pragma once

#include "bots/lineup.hpp"
#include "playtest/shard.hpp"
#include "playtest/time_limit.hpp"
#include "playtest/waste.hpp"

#include <functional>

namespace playproof::playtest {

/// Which games to play, and how.
struct Plan {
    std::vector<int> player_counts;
    std::int64_t games = 2'000;  ///< at each player count, over all shards
    std::int64_t first_game = 0; ///< to carry on where an earlier plan ended
    std::uint64_t seed = 1;
    std::vector<bots::BotSpec> bots; ///< none means `random`
    Shard shard;
    int jobs = 1;
    /// No game begins after it, nor after a Ctrl-C that a `GracefulStop` caught.
    std::optional<Deadline> deadline;
    std::string progress; ///< the label of a progress line; empty for none

    bool plays_at_random() const;
};

/// Depends on nothing else, so that runs of other rules, options or bots are paired game by game.
std::uint64_t game_seed(std::uint64_t run_seed, int players, std::int64_t game);

struct GameId {
    std::int64_t index = 0;
    std::uint64_t seed = 0;
};

/// Watches the games that one worker plays at one player count. Which games those are is left to
/// timing, so whatever it gathers must merge exactly: see Measure.
class Observer {
public:
    virtual ~Observer() = default;

    /// Whether to call `deciding`, which makes play slower. Asked once.
    virtual bool watches_decisions() const { return false; }
    virtual void beginning(const GameId& /*game*/) {}
    /// The pending decision is about to get this answer. It must leave the match as it was.
    virtual void deciding(rules::Match& /*match*/, std::size_t /*choice*/) {}
    /// The game has finished, or a fault has stopped it.
    virtual void ended(const rules::Match& match, const GameId& game) = 0;
};

/// Called on the worker's thread, with the match that it will watch. The observer may listen to
/// that match, and outlives it.
using MakeObserver = std::function<std::unique_ptr<Observer>(rules::Match& match)>;

/// Why a run has the games that it has.
enum class RunEnd : std::uint8_t { complete, too_many_endless, out_of_time, interrupted };

/// What was played at one player count.
struct Run {
    int players = 0;
    std::int64_t games = 0;
    RunEnd end = RunEnd::complete;
    Waste waste;
    bots::BotEffort effort;
    /// Between them they saw each of the games once, and no other.
    std::vector<std::unique_ptr<Observer>> observers;
};

/// Plays the plan, and gives a run for each of its player counts. Unless time ran out or Ctrl-C
/// was pressed, the games are the same at any `jobs`. `game` has rules.
std::vector<Run> run_games(const Game& game, const Plan& plan, const MakeObserver& make_observer);

} // namespace playproof::playtest
