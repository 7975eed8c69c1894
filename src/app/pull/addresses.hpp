#pragma once

#include "game/game.hpp"

namespace playproof::app {

/// Something to download.
struct Wanted {
    std::string address; ///< as typed
    fs::path name;       ///< of its local copy, from the game's folder
    Place place;
};

/// Each `source` with a `url`. Only the game file is read, since the copies may not be there yet.
std::vector<Wanted> wanted_sources(const Node& game_file, Diagnostics& diagnostics);
/// Each picture that a cell gives by address, and each address that a layout shows as a picture.
std::vector<Wanted> wanted_pictures(const Game& game);

} // namespace playproof::app
