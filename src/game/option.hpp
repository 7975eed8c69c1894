#pragma once

#include "base/place.hpp"
#include "base/value.hpp"

#include <optional>

namespace playproof {

struct PlayerRange {
    int min = 1;
    int max = 1;

    bool holds(int players) const { return players >= min && players <= max; }
    /// "4" or "3-6".
    std::string to_text() const;
};

/// A setting that both the rules and the printed text read.
struct Option {
    struct ForPlayers {
        PlayerRange players;
        Value value;
    };

    std::string name;
    Value value; ///< where `by_players` does not apply
    std::vector<ForPlayers> by_players;
    std::vector<Value> choices; ///< empty when any value of the same kind will do
    std::string about;
    Place place;

    const Value& for_players(std::optional<int> players) const;
    /// Why the option cannot take this value, or nothing if it can.
    std::optional<std::string> objection_to(const Value& candidate) const;
};

} // namespace playproof
