#pragma once

#include "bots/lineup.hpp"
#include "lab/designs.hpp"
#include "lab/recording/metric_sums.hpp"

namespace playproof::lab {

/// Where a card enters a player's game: the question at which it is bought, drafted or played.
struct Gateway {
    Design design;
    std::string prompt;  ///< one wording of that question
    std::string zone;    ///< that the card lies in then
    bool is_own = false; ///< that zone is the player's
    bool can_pass = false;
    bool is_given = false;    ///< players also get it without choosing it, as they do a penalty
    bool needs_skill = false; ///< using it leads to a question of its own, such as what to burn
    double offered = 0;       ///< the share of players who are ever offered it

    bots::Restriction restriction(bots::Restriction::Kind kind) const;
};

using Gateways = std::vector<Gateway>;

/// Follows what is offered and taken at the gateways, game after game.
///
/// One seat is the subject: the challenger's, whether or not there is a challenger. Its wins are
/// counted for each card that it was offered. A restriction cannot change a game before that offer,
/// so batches with and without one are compared on the same games.
class TakeWatch {
public:
    /// In a co-operative game the whole table is the subject.
    TakeWatch(const table::MatchState& match, const Gateways& gateways, bool cooperative);

    void begin();
    void decide(const table::MatchState& match, std::size_t choice);
    void end(const table::MatchState& match, std::int64_t game, MetricSums& sums);

private:
    struct Use {
        table::Seats offered_to, taken_by;
        double taken = 0, moments = 0; ///< copies, and the sum of the decisions made before each
    };

    void note_answer(const table::Decision& decision, std::size_t choice);

    const Gateways& gateways_;
    bool cooperative_;
    std::vector<table::Hash> questions_; ///< by gateway
    std::vector<std::size_t> of_face_;   ///< its gateway, or SIZE_MAX
    std::vector<Use> uses_;
    /// By "prompt: answer", where all the options are words: how often it was given, and offered.
    std::map<std::string, std::pair<double, double>> answers_;
};

} // namespace playproof::lab
