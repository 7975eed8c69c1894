#pragma once

#include "bots/learned/model.hpp"
#include "lab/experiment.hpp"
#include "playtest/coverage/line_trace.hpp"

namespace playproof::lab {

/// What a few trial games say of a game's kind and cost. Work is counted from the lines and
/// decisions that they ran, never from a clock, so every machine plans the same games.
/// A unit is somewhat under a microsecond.
class Forecast {
public:
    /// Trying a bot takes a moment, which a plan of random play can save.
    enum class Players : std::uint8_t { random_only, any_bots };

    Forecast(const Game& game, std::vector<int> player_counts, std::uint64_t seed, int jobs,
             Players players = Players::any_bots);

    const std::vector<int>& player_counts() const { return player_counts_; }
    const playtest::LineTrace& trace() const { return trace_; }
    /// All win or lose together, as does a lone player.
    bool cooperative() const { return cooperative_; }
    bool has_rounds() const;
    /// The rules do not load, the running score runs away, or so many games run into a limit that
    /// more play would show nothing.
    bool hopeless() const;
    /// Of all the games together.
    const MetricSums& sums() const { return sums_; }

    /// The decisions of one game that have several options.
    double open_decisions(int players) const;
    /// One game. The last of `bots` fills the seats that are left.
    double work(int players, const Bots& bots) const;
    /// One game at each player count.
    double work(const Bots& bots) const;

    /// The strongest bot that can play enough games for conclusions within the default budget.
    /// If that is `learned`, it has no model yet.
    bots::BotSpec default_bot(bool may_train) const;

private:
    const playtest::Tally& tally(int players) const;
    void try_a_bot(const Game& game, std::uint64_t seed, int jobs);
    /// The decisions that this bot imagines to make one.
    double steps_per_decision(const bots::BotSpec& bot, double length) const;

    std::vector<int> player_counts_;
    playtest::LineTrace trace_;
    MetricSums sums_;
    bool cooperative_ = false;
    double lines_per_decision_ = 0;
    bool has_running_score_ = false;
    /// What `greedy` imagines for one decision, as a number of whole games.
    double greedy_replays_ = 1;
};

/// The work of a default run's main games.
constexpr double main_budget = 48e6;

/// Gives the game's kept model, which it may have to train first.
using ModelSource = std::function<bots::ModelPtr()>;

/// How a job comes by its bots, and they by their model.
struct Casting {
    Bots bots;              ///< none leaves the choice to the budget
    ModelSource model;      ///< needed only if a bot is trained
    bool may_train = false; ///< the run is long enough for the budget to choose `learned`

    /// Without models.
    Bots chosen(const Forecast& forecast) const {
        return bots.empty() ? Bots{forecast.default_bot(may_train)} : bots;
    }
};

/// The model after it has trained on all those editions of a game together. Were each to have its
/// own, the quirks of two bots would pass for a difference between the games.
bots::ModelPtr model_for_all(const bots::ModelPtr& model, std::span<const Game* const> editions,
                             const std::vector<int>& player_counts,
                             std::vector<bots::Restriction> drills, int jobs);

bots::BotSpec learned_bot(bots::ModelPtr model = nullptr);
bots::BotSpec greedy_bot();
bots::BotSpec search_bot(int iterations);

/// As many as fit, rounded down to two digits and kept within the bounds.
std::int64_t games_within(double budget, double work_per_game, std::int64_t least,
                          std::int64_t most);

} // namespace playproof::lab
