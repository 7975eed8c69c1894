#pragma once

#include "play/interactive_game.hpp"
#include "serve/preview.hpp"

namespace playproof::serve {

struct Viewer {
    std::optional<table::Seat>
        seat; ///< a person's; without one, an onlooker who sees what everyone does
    std::string language;
    /// Several people take turns at the screen that this goes to.
    bool shared_screen = false;
};

/// All that the viewer's seat is sent about a game in play. The game plays the preview's project.
/// While another person is to move, a shared screen gets only what everyone sees, and `hand_over`.
/// Every picture that it refers to is a map in it with a `key`.
Value sitting_of(play::InteractiveGame& game, Preview& preview, const Viewer& viewer);

} // namespace playproof::serve
