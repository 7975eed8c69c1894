#pragma once

#include "bots/lineup.hpp"
#include "runs/cutoff.hpp"
#include "runs/shard.hpp"
#include "runs/time_limit.hpp"

#include <functional>

// This stage plays many games, for `check` and for the lab alike. A caller describes batches of
// games and gives an observer that adds each game to its sums. The scheduler shares the games among
// cores and shards, and cuts off a batch whose games never end. Because sums merge exactly
// (sums.hpp), the result is the same at any `--jobs`, and when shards are joined (shard_file.hpp).

namespace playproof::runs {

using Bots = std::vector<bots::BotSpec>;

bool are_random(const Bots& bots);
/// Whether all seats play alike, so that seats can be compared.
bool are_alike(const Bots& bots);
/// As `--bots` would name them.
std::string name_of(const Bots& bots);

/// Whether any is of a kind that is trained.
bool need_a_model(const Bots& bots);
void give_model(Bots& bots, const std::shared_ptr<const bots::Model>& model);

/// The game with these settings after its own.
Game with_settings(const Game& game, const Value::Map& settings, Diagnostics& diagnostics);

/// Games of one game, player count and lineup. A game's seed depends only on `seed`, `players` and
/// its number, so batches with other rules, options or bots are paired game by game.
struct Batch {
    const Game* game = nullptr; ///< it has rules
    /// Applied on top of the game's own selection, only while games are being played.
    Value::Map settings;
    int players = 0;
    Bots bots; ///< none means `random`
    /// Takes one seat from the first of `bots`: the game's number, modulo the players.
    std::optional<bots::BotSpec> challenger;
    std::uint64_t seed = 1;
    std::int64_t games = 0;      ///< over all shards
    std::int64_t first_game = 0; ///< to carry on where an earlier batch ended
    /// In units of somewhat under a microsecond; 0 if there is no estimate.
    double work_per_game = 0;
    Allowance allowance;

    bool plays_at_random() const { return !challenger && are_random(bots); }
};

struct Schedule {
    Shard shard;
    int jobs = 1;
    /// No game begins after it, nor after a Ctrl-C that a `GracefulStop` caught.
    std::optional<Deadline> deadline;
    /// Plays on past the batches' games, in the same proportions, until the deadline. It needs
    /// their `work_per_game`.
    bool fills_the_time = false;
    std::string progress; ///< the label of a progress line; empty for none
};

struct GameId {
    std::int64_t index = 0;
    std::uint64_t seed = 0;
};

/// Watches some games of one batch, on one thread. It may listen to their match, and outlives it.
/// Which games it gets is left to timing, so whatever it gathers must merge exactly.
class Observer {
public:
    virtual ~Observer() = default;

    /// Whether to call `deciding`, which makes play slower. It also lets a game of thinking bots be
    /// given up in the middle, after Ctrl-C or well past the deadline. Asked once.
    virtual bool watches_decisions() const { return false; }
    virtual void beginning(const GameId& /*game*/) {}
    /// The pending decision is about to get this answer. It must leave the match as it was.
    virtual void deciding(rules::Match& /*match*/, std::size_t /*choice*/) {}
    /// The game has finished, or a fault has stopped it.
    virtual void ended(const rules::Match& match, const GameId& game) = 0;
    /// Adds what it saw to the batch's total. It is the last call, and no two run at once.
    virtual void add_to_total() = 0;
};

/// Why a batch has the games that it has.
enum class RunEnd : std::uint8_t { complete, too_many_endless, out_of_time, interrupted };

/// How a batch went. The sums of a batch derive from it.
struct PlayedBatch {
    RunEnd end = RunEnd::complete;
    Cutoff cutoff;
    bots::BotEffort effort;
};

/// Where `play_batches` sends the games of the batch at a position.
struct Collector {
    std::function<std::unique_ptr<Observer>(std::size_t batch, rules::Match& match)> observe;
    /// Empties the batch's total, because its games are about to be played again.
    std::function<void(std::size_t batch)> discard;
};

/// Takes the batches in turn, a slice at a time, so that each has its share when time runs out or
/// Ctrl-C is pressed. Otherwise the games are the same at any `jobs`.
std::vector<PlayedBatch> play_batches(const std::vector<Batch>& batches, const Schedule& schedule,
                                      const Collector& collector);

/// The total of each batch, starting from `blank`. `observe(batch, match, total)` makes an
/// observer.
template <std::derived_from<PlayedBatch> Sums, typename Observe>
std::vector<Sums> sum_batches(const std::vector<Batch>& batches, const Schedule& schedule,
                              const std::vector<Sums>& blank, const Observe& observe) {
    std::vector<Sums> totals = blank;
    const std::vector<PlayedBatch> played = play_batches(
        batches, schedule,
        {[&](std::size_t at, rules::Match& match) { return observe(at, match, totals[at]); },
         [&](std::size_t at) { totals[at] = blank[at]; }});
    for (std::size_t at = 0; at < played.size(); ++at) {
        static_cast<PlayedBatch&>(totals[at]) = played[at];
    }
    return totals;
}

} // namespace playproof::runs
