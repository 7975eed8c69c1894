#pragma once

#include "lab/recording/card_watch.hpp"
#include "lab/recording/decision_probe.hpp"
#include "lab/recording/lead_watch.hpp"
#include "lab/recording/take_watch.hpp"
#include "playtest/tally.hpp"

namespace playproof::lab {

/// What to record beyond a game's result. Each slows play.
struct Watch {
    bool cards = false;
    bool leads = false;
    bool cooperative = false;
    /// In the games numbered below `probed_games`, this share of the open decisions is probed.
    double probe_rate = 0;
    std::int64_t probed_games = 0;
    /// If any, only these metrics are kept, and no tally.
    std::vector<Metric> kept;
    std::shared_ptr<const Gateways> gateways; ///< for a `TakeWatch`, or null
};

/// A batch of games, and what to record of them.
struct Experiment {
    Batch batch;
    Watch watch;
};

/// What came of an experiment's games.
struct Recording : PlayedBatch {
    MetricSums sums;
    std::optional<playtest::Tally> tally; ///< for findings; nothing before the first game

    std::int64_t games() const { return sums.read(Metric::finished).games; }
    void merge(const Recording& other);
};

/// Adds each game to a recording.
class Recorder : public Observer {
public:
    Recorder(rules::Match& match, const Experiment& experiment, Recording& total);

    bool watches_decisions() const override;
    void beginning(const GameId& game) override;
    void deciding(rules::Match& match, std::size_t choice) override;
    void ended(const rules::Match& match, const GameId& game) override;
    void add_to_total() override;

private:
    void add(Metric metric, double sum, double weight = 1);
    void add_winners(const table::Result& result, int players);
    void add_scores(const table::Result& result);
    void add_tags(const table::Result& result);
    void add_teams(const table::Result& result, int players);
    void add_counters(const rules::Match& match);
    void add_piles(const rules::Match& match);

    const Watch& watch_;
    bool at_random_;
    bool has_challenger_;
    Recording& total_;
    MetricSums sums_;
    std::optional<playtest::Tally> tally_;
    std::optional<CardWatch> cards_;
    std::optional<LeadWatch> leads_;
    std::optional<TakeWatch> takes_;
    DecisionProbe probe_;
    // Of the game in progress.
    std::int64_t game_ = 0;
    Random probing_;
    int probed_ = 0, idle_ = 0;
};

} // namespace playproof::lab
