#pragma once

#include "lab/recording/metric_sums.hpp"
#include "rules/match.hpp"

namespace playproof::lab {

/// Follows every design through one game after another.
///
/// A copy's holder is the first seat that chooses it or takes it into a zone of its own. Later
/// ones are left out, so that a card counts for who was dealt it, not for who won the trick.
class CardWatch : public table::Listener {
public:
    /// In a co-operative game, the whole table holds every card that anyone sees.
    CardWatch(const rules::Match& match, bool cooperative);

    void begin();
    void on(const table::Event& event, const table::MatchState& match) override;
    /// `at_random`: every option was as likely as any other, which makes the choice a trial.
    void decide(const table::Decision& decision, std::size_t choice, bool at_random);
    void end(const rules::Match& match, std::int64_t game, MetricSums& sums);

private:
    static constexpr std::size_t none = SIZE_MAX;

    /// What one game did with one design.
    struct Use {
        bool seen = false;
        int offered = 0, chosen = 0;
        int forced = 0;    ///< decisions in which it was part of every option
        double chance = 0; ///< picks that a random player would expect
        double held = 0, won = 0;
        double trial_weight = 0;
    };

    /// Counts the options that hold a design, or any card of a deck.
    struct Offer {
        int options = 0;
        std::size_t last = none;
        bool chosen = false;

        void add(std::size_t option, bool is_chosen);
    };

    void hold(table::CardId card, table::Seat seat);
    void add_trial(std::size_t design, table::Seat seat);
    void count_holders(const rules::Match& match);

    bool cooperative_;
    std::size_t players_;
    std::vector<std::string> keys_;      ///< by design
    std::vector<std::size_t> deck_of_;   ///< by design
    std::vector<std::size_t> design_of_; ///< by CardId; `none` for an aid or board
    std::vector<std::optional<table::Seat>> holders_;
    std::vector<Use> uses_;
    /// By design, then seat: picks beyond those that chance would give.
    std::vector<double> surprises_;
    // Of the pending decision.
    std::vector<Offer> design_offers_, deck_offers_;
    std::vector<std::size_t> offered_;
};

} // namespace playproof::lab
