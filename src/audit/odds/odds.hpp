#pragma once

#include "audit/condition.hpp"
#include "audit/odds/hypergeometric.hpp"

namespace playproof::audit {

/// So many cards that meet a condition.
struct Wish {
    Condition condition;
    CountRange count;

    /// "at least 2 cards with type == 'Land'".
    std::string to_text() const;
};

/// What is asked of a draw from shuffled decks.
struct Draw {
    std::vector<Wish> wishes; ///< one or two
    int cards = 7;            ///< seen by the first turn
    int turns = 1;
    int per_turn = 1;
    Place place;

    int seen_by(int turn) const { return cards + (turn - 1) * per_turn; }
    std::string wishes_text() const;
};

struct Odds {
    Draw draw;
    std::vector<const Deck*> decks;
    Mix mix;
    std::vector<double> by_turn; ///< from the first
    /// For each wish, the chance of each number of its cards by the last turn, from 0.
    std::vector<std::vector<double>> by_count;
    /// For each field that a condition orders, the cards that have no number in it.
    std::map<std::string, int> without_number;

    double chance() const { return by_turn.back(); }
    /// The cards that meet that wish's condition.
    int matching(std::size_t wish) const {
        return mix.both + (wish == 0 ? mix.only_first : mix.only_second);
    }
};

/// From the counts that were given, of which none means at least one. Throws a Failure if they
/// contradict each other.
CountRange count_range(std::optional<std::int64_t> at_least, std::optional<std::int64_t> at_most,
                       std::optional<std::int64_t> exactly, const Place& place);
/// Throws a Failure for a draw that is past the limit, or has too few cards for what it wants.
void check_draw(const Draw& draw);
/// Throws a Failure if the decks have too few cards, or a condition fails.
Odds work_out_odds(Draw draw, const std::vector<const Deck*>& decks, Conditions& conditions);

} // namespace playproof::audit
