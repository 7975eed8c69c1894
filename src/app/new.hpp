#pragma once

#include "app/request.hpp"

namespace playproof::app {

/// Writes the starter game into `folder`, or with `table` a game round that spreadsheet.
/// If any of its files is already there, nothing is written.
Outcome new_game(const fs::path& folder, const std::optional<fs::path>& table,
                 const spreadsheet::ReadOptions& settings, Diagnostics& diagnostics);

} // namespace playproof::app
