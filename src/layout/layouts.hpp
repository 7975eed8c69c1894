#pragma once

#include "game/game.hpp"

#include <set>

namespace playproof::layout {

/// What a game prints as tracks.
struct TrackUses {
    bool any = false;
    std::set<const Card*> cards; ///< that have one on either side
    /// The counters that are known without laying out a card, and where each is named.
    std::vector<std::pair<std::string, Place>> named;
};

/// Reads every layout that the game names, and refuses their mistakes. Loads no font or picture.
TrackUses check_layouts(const Game& game, Diagnostics& diagnostics);

/// What `auto` makes of this deck, as a layout file to edit.
std::string auto_layout_toml(const Deck& deck);
/// The layout `map`, with a colour for each sort of space that this board has.
std::string map_layout_toml(const Deck& board);

} // namespace playproof::layout
