#pragma once

#include "game/game.hpp"

namespace playproof::app {

/// `--lang` as the game spells it. Empty if it was not given, or was refused.
std::string language_asked(const Game& game, const std::string& typed, Diagnostics& diagnostics);

} // namespace playproof::app
