#pragma once

#include "game/game.hpp"

namespace playproof {

/// Turns each finding that an `[[accept]]` covers into a note that gives the reason.
void apply_acceptances(const Game& game, Diagnostics& diagnostics);

} // namespace playproof
