#pragma once

#include "playtest/tally.hpp"

#include <optional>
#include <span>

// How many of a component the box needs. What was enough for 99.9% of the games played need not be
// enough for 99.9% of all games, so a need is stated only where the games show it at 95%
// confidence.

namespace playproof::playtest {

/// The share of games that advice on a count covers.
inline constexpr double share_covered = 0.999;
/// The fewest games whose highest figure covers `share_covered`, at 95% confidence.
inline constexpr std::int64_t games_to_show_a_need = 2'995;

/// How many of a component are in use at once, at the player count that takes the most.
struct Need {
    /// Enough for `share_covered` of the games that were played.
    std::int64_t in_sample = 0;
    /// The share of all games that `in_sample` is shown to cover.
    double covers = 0;
    /// Shown to cover `share_covered` of all games; nothing if too few were played.
    std::optional<std::int64_t> shown;
    std::int64_t most = 0;
    /// The share of all games that `most` is shown to cover, unless there is a `shown`.
    double most_covers = 0;

    /// The count to put in the box.
    std::int64_t advised() const { return shown.value_or(most); }
    /// The share that `advised` is shown to cover, rounded down: "99.9%", "86%".
    std::string advised_share() const;
    /// Sets "need", "need_covers", "shown_need" and "games_to_show".
    void describe(Value& json) const;
};

/// `component` is a position in `Game::decks`. A run without games is left out.
Need need_of(std::span<const Tally> runs, std::size_t component);
inline Need need_of(const Tally& run, std::size_t component) {
    return need_of({&run, 1}, component);
}

/// Of a counter: how high it goes. With `CounterTally::depth` it is how low, with the sign turned.
Need need_of(std::span<const Tally> runs, std::string_view counter,
             Distribution CounterTally::*end = &CounterTally::height);

/// Of a token or die: "the box has 20 damage tokens; 27 cover 99.9% of games".
std::string advise(const Deck& token, const Need& need);

} // namespace playproof::playtest
