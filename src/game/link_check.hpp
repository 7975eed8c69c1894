#pragma once

#include "game/game.hpp"

namespace playproof {

/// Reports `unreachable-space` and `one-way-link`. A board without any links is a set of places to
/// put things, and has neither.
void check_links(const Game& game, Diagnostics& diagnostics);

} // namespace playproof
