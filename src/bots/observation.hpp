#pragma once

#include "rules/match.hpp"

namespace playproof::bots {

/// Equal for things that a seat cannot tell apart.
using Hash = std::uint64_t;

constexpr Hash mix(Hash hash, std::uint64_t more) {
    hash = (hash ^ more) * 0x9E3779B97F4A7C15 + 0x632BE59BD9B4E019;
    return hash ^ (hash >> 29U);
}

Hash hash_of(std::string_view text);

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
