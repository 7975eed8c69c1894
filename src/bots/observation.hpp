#pragma once

#include "rules/match.hpp"

namespace playproof::bots {

using table::Hash;
using table::hash_of;
using table::mix;

/// An option as the seat that may choose it sees it. Copies of one face are alike.
Hash own_hash(const table::MatchState& match, std::span<const table::OptionPart> option,
              table::Seat seat);
/// An option as a seat sees it when a rival or chance picks it. Of an option with a card that is
/// hidden from the seat, only where that card lies and any players, zones and seen cards count.
Hash onlooker_hash(const table::MatchState& match, std::span<const table::OptionPart> option,
                   table::Seat seat);
/// The first card of the option that the seat cannot see.
std::optional<table::CardId> hidden_card(const table::MatchState& match,
                                         std::span<const table::OptionPart> option,
                                         table::Seat seat);

/// A hash of all that one seat has seen. Two games that it cannot tell apart hash alike.
class Observation {
public:
    explicit Observation(table::Seat seat) : seat_(seat) {}

    void see(const table::Event& event, const table::MatchState& match);
    Hash seen() const { return seen_; }
    /// With what the seat can tell of the pending decision.
    Hash seen_at_decision(const table::MatchState& match) const;

private:
    void see_choice(const table::Event& event, const table::MatchState& match);
    void see_teams(const table::MatchState& match);

    table::Seat seat_;
    Hash seen_ = 0;
    Hash unrevealed_ = 0;
    Hash teams_ = 0;
};

} // namespace playproof::bots
