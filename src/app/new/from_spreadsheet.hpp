#pragma once

#include "spreadsheet/card_table.hpp"

namespace playproof::app {

/// A file of a new game.
struct NewFile {
    fs::path name;     ///< from the game's folder
    std::string about; ///< empty for one that is not worth listing
    std::string bytes;
    fs::path copy_of; ///< if set, in place of `bytes`
};

/// A game file and layouts for a spreadsheet, with copies of it and of its pictures.
/// None if the spreadsheet is refused.
std::vector<NewFile> files_for_spreadsheet(const fs::path& folder, const fs::path& table,
                                           const spreadsheet::ReadOptions& settings,
                                           Diagnostics& diagnostics);

} // namespace playproof::app
