#pragma once

#include "app/new/from_spreadsheet.hpp"

namespace playproof::app {

/// A game file for a folder of card pictures or a PDF, with copies of them.
/// None if the cards are refused.
std::vector<NewFile> files_for_finished_cards(const fs::path& folder, const fs::path& source,
                                              const Request& request, Diagnostics& diagnostics);

} // namespace playproof::app
