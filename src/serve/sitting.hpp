#pragma once

#include "play/interactive_game.hpp"
#include "serve/table_scene.hpp"

namespace playproof::serve {

/// All that the viewer's seat is sent about a game in play. The game plays the preview's project.
Value sitting_of(play::InteractiveGame& game, Preview& preview, const Viewer& viewer);

} // namespace playproof::serve
