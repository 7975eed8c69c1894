#pragma once

#include "base/embedded.hpp"
#include "game/game.hpp"

namespace playproof {
/// The repository's layouts folder: "basic.toml", "icons/coin.svg"...
EmbeddedFolder built_in_layout_files();
} // namespace playproof

namespace playproof::layout {

/// Reads every layout that the game names, and refuses their mistakes. Loads no font or picture.
void check_layouts(const Game& game, Diagnostics& diagnostics);

std::vector<std::string> built_in_layouts();
std::vector<std::string> built_in_icons();

/// What `auto` makes of this deck, as a layout file to edit.
std::string auto_layout_toml(const Deck& deck);

/// A key that the layout reader accepts.
struct LayoutKey {
    /// "layout", "style", "box", "size", "gradient", or an element's type.
    std::string table;
    std::string name;
    std::vector<std::string> choices; ///< empty unless it takes one of a few words
};

std::vector<LayoutKey> layout_keys();

} // namespace playproof::layout
