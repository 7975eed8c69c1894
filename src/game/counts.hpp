#pragma once

#include "game/game.hpp"

namespace playproof {

/// Most of anything: cards in a game, and so copies of one card.
constexpr int most_cards = 100'000;

/// Reports `count-mismatch` wherever the components differ from an `expect`.
void check_counts(const Game& game, Diagnostics& diagnostics);

/// What a component lists: "card", "face" or "space".
std::string_view listed_noun(const Deck& deck);
/// Refuses a die with too few sides or too many.
void check_sides(const Deck& die, const Place& place, Diagnostics& diagnostics);

/// Refuses a game of more than `most_cards`, and empties its decks so that no sum overflows.
void refuse_too_many_cards(Game& game, Diagnostics& diagnostics);

} // namespace playproof
