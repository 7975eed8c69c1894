#pragma once

#include "game/game.hpp"

namespace playproof::app {

/// Gives the game its `counters`, from the top level of its rules at every player count. They stay
/// unknown if that fails.
void read_counters(Game& game);

} // namespace playproof::app
