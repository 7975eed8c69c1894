#pragma once

#include "game/game.hpp"

namespace playproof {

/// Most of anything: cards in a game, and so copies of one card.
constexpr int most_cards = 100'000;

/// Reports `count-mismatch` wherever the components differ from an `expect`.
void check_counts(const Game& game, Diagnostics& diagnostics);

} // namespace playproof
