#pragma once

#include "app/request.hpp"
#include "game/game.hpp"

namespace playproof::app {

/// A file of a new game.
struct NewFile {
    fs::path name;     ///< from the game's folder
    std::string about; ///< empty for one that is not worth listing
    std::string bytes;
    fs::path copy_of; ///< if set, in place of `bytes`
};

/// The way from the new game's folder to a file.
fs::path path_from(const fs::path& folder, const fs::path& file);
bool leads_outside(const fs::path& relative);
/// All of a game file that comes before its decks.
std::string game_file_heading(const Game& game);

/// A game file and layouts for a spreadsheet, with copies of it and of its pictures.
/// None if the spreadsheet is refused.
std::vector<NewFile> files_for_spreadsheet(const fs::path& folder, const fs::path& table,
                                           const Request& request, Diagnostics& diagnostics);

} // namespace playproof::app
