#pragma once

#include "game/game.hpp"

namespace playproof::layout {

/// Reads every layout that the game names, and refuses their mistakes. Loads no font or picture.
void check_layouts(const Game& game, Diagnostics& diagnostics);

/// What `auto` makes of this deck, as a layout file to edit.
std::string auto_layout_toml(const Deck& deck);

} // namespace playproof::layout
