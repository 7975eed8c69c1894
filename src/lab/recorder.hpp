#pragma once

#include "lab/card_watch.hpp"
#include "lab/decision_probe.hpp"
#include "lab/lead_watch.hpp"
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
    std::int64_t most_wasted = playtest::Stored::largest;
};

/// What came of some games. Results merge exactly, in any order.
struct Result {
    Ledger ledger;
    std::optional<playtest::Tally> tally; ///< for findings; nothing before the first game
    bots::BotEffort effort;
    std::int64_t wasted = 0; ///< on endless games, as `playtest::Waste` counts

    std::int64_t games() const { return ledger.read(Metric::finished).games; }
    void merge(const Result& other);
};

/// Thrown to give up the rest of a run: when too much was wasted on endless games, or from inside
/// a slow game once Ctrl-C was pressed or the time is well past.
class Abandoned : public std::exception {};

/// Adds each game to a result.
class Recorder : public playtest::Observer {
public:
    /// A `challenger` is the one seat with another bot than the rest.
    Recorder(rules::Match& match, const Watch& watch, const playtest::Plan& plan,
             std::optional<table::Seat> challenger, Result& into);

    bool watches_decisions() const override;
    void beginning(const playtest::GameId& game) override;
    void deciding(rules::Match& match, std::size_t choice) override;
    void ended(const rules::Match& match, const playtest::GameId& game) override;

private:
    void add(Metric metric, double sum, double weight = 1);
    void add_winners(const table::Result& result, int players);
    void add_scores(const table::Result& result);
    void add_tags(const table::Result& result);

    Result& result_;
    Ledger& ledger_;
    Watch watch_;
    bool at_random_;
    std::optional<playtest::Deadline> deadline_;
    std::optional<table::Seat> challenger_;
    std::optional<CardWatch> cards_;
    std::optional<LeadWatch> leads_;
    DecisionProbe probe_;
    // Of the game in progress.
    std::int64_t game_ = 0;
    Random probing_;
    int probed_ = 0, idle_ = 0;
};

} // namespace playproof::lab
