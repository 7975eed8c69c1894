#pragma once

#include "game/game.hpp"
#include "spreadsheet/card_table.hpp"

namespace playproof::load {

/// Reads a folder, a game file or a bare table, and applies the selection. Every mistake is
/// refused through `diagnostics`. The game is still returned if enough of it could be read to go
/// on finding mistakes, so test `diagnostics.refused()` before using it for anything else.
std::optional<Game> load_game(const fs::path& path, const Selection& selection,
                              Diagnostics& diagnostics,
                              const spreadsheet::ReadOptions& bare_table = {},
                              const Value::Map& bare_finished = {});

} // namespace playproof::load
