#pragma once

// A game's components as they were read, for `playproof cards`.

#include "game/game.hpp"

namespace playproof {

std::string components_text(const Game& game, bool colour);
/// With the options for that many players, or in general.
Value components_json(const Game& game, std::optional<int> players);

} // namespace playproof
