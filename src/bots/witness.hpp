#pragma once

#include "rules/match.hpp"

namespace playproof::bots {

/// Stands for something that a seat can tell apart from other things.
using Sign = std::uint64_t;

constexpr Sign mix(Sign sign, std::uint64_t more) {
    sign = (sign ^ more) * 0x9E3779B97F4A7C15 + 0x632BE59BD9B4E019;
    return sign ^ (sign >> 29U);
}

Sign sign_of(std::string_view text);

/// An option as the seat that may choose it sees it. Copies of one face are alike.
Sign own_sign(const table::MatchState& match, std::span<const table::OptionPart> option,
              table::Seat seat);
/// An option as a seat sees it when a rival or chance picks it. Of an option with a card that is
/// hidden from the seat, only where that card lies and any players, zones and seen cards count.
Sign onlooker_sign(const table::MatchState& match, std::span<const table::OptionPart> option,
                   table::Seat seat);
/// The first card of the option that the seat cannot see.
std::optional<table::CardId> hidden_card(const table::MatchState& match,
                                         std::span<const table::OptionPart> option,
                                         table::Seat seat);

/// Sums up all that one seat has seen of a game. Two games that it cannot tell apart sum alike.
class Witness {
public:
    explicit Witness(table::Seat seat) : seat_(seat) {}

    void see(const table::Event& event, const table::MatchState& match);
    Sign seen() const { return seen_; }
    /// With what the seat can tell of the pending decision.
    Sign seen_at_decision(const table::MatchState& match) const;

private:
    void see_choice(const table::Event& event, const table::MatchState& match);

    table::Seat seat_;
    Sign seen_ = 0;
    Sign unrevealed_ = 0;
};

} // namespace playproof::bots
