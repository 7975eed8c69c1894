#pragma once

#include "base/random.hpp"
#include "bots/lineup.hpp"

namespace playproof::bots {

/// How far a game has got.
struct Milestone {
    explicit Milestone(const table::MatchState& match)
        : decisions(match.result().decisions), options(match.result().options) {}

    BotEffort effort_since(const table::MatchState& match) const {
        return {.steps = match.result().decisions - decisions,
                .options = match.result().options - options};
    }

    /// Whether an imagined game is that many decisions on, or has read a million options.
    bool is_left_behind(const table::Result& now, std::int64_t horizon) const {
        return now.decisions >= decisions + horizon || now.options >= options + 1'000'000;
    }

    std::int64_t decisions, options;
};

/// Answers at random, for up to a number of decisions.
class Rollout : public rules::Policy {
public:
    Rollout(const rules::Match& match, Random& random, std::int64_t horizon)
        : decision_(match.decision()), result_(match.result()), random_(random), start_(match),
          horizon_(horizon) {}

    std::size_t choose(const table::MatchState& /*match*/) override {
        if (start_.is_left_behind(result_, horizon_)) return pause;
        return random_.below(static_cast<std::uint32_t>(decision_.count()));
    }

private:
    const table::Decision& decision_;
    const table::Result& result_;
    Random& random_;
    Milestone start_;
    std::int64_t horizon_;
};

/// How far the seat is ahead of its rivals' mean, by `scores`. A team is as far ahead as its
/// members are on average. In a co-operative game, the table's mean.
double lead_of(const table::Result& result, std::span<const double> scores, table::Seat seat,
               bool is_cooperative);

/// Says how good an imagined game is for each seat.
class Evaluator {
public:
    explicit Evaluator(rules::Match& match) : match_(match) {}

    void forget() { is_cooperative_.reset(); }
    /// Before judging what may follow from `world`. The first time in a game, it plays a few
    /// games on, to learn whether the seats win and lose together. Gives the fault of one that
    /// ran away.
    std::optional<table::Fault> begin(const rules::Snapshot& world, Random& random,
                                      BotEffort& effort);

    /// False where everyone has always won together, as a lone player does who plays for a score.
    bool is_winning_in_doubt() const { return !*is_cooperative_ || can_lose_; }

    /// By seat, from 0 to 1: by the ending if the game is over, else by the running score.
    const std::vector<double>& values();
    /// How far the seat is ahead by the running score; in a co-operative game, the team's score.
    double lead(table::Seat seat);
    /// From 0 for a loss to 1 for a sole or co-operative win, of a game that is over.
    double ending(table::Seat seat) const;

private:
    /// Scores have no known range, so each is judged against those met so far.
    struct ScoreScale {
        double count = 0, mean = 0, deviation = 0;

        double rank(double value);
    };

    double lead_in(const std::vector<double>& scores, std::size_t seat) const;
    void read_running_scores();

    rules::Match& match_;
    std::optional<bool> is_cooperative_;
    bool can_lose_ = false;
    std::vector<double> scores_, values_;
    std::vector<ScoreScale> running_, final_;
};

} // namespace playproof::bots
