#pragma once

#include "game/game.hpp"
#include "spreadsheet/card_table.hpp"

namespace playproof::load {

/// Whether it is a PDF, or a folder of card pictures that has no game file. Throws a Failure for a
/// folder that cannot be read.
bool holds_finished_cards(const fs::path& path);

/// Reads a folder, a game file, a bare table or finished cards, and applies the selection. Every
/// mistake is refused through `diagnostics`. The game is still returned if enough of it could be
/// read to go on finding mistakes, so test `diagnostics.refused()` before using it for anything
/// else.
std::optional<Game> load_game(const fs::path& path, const Selection& selection,
                              Diagnostics& diagnostics,
                              const spreadsheet::ReadOptions& bare_table = {},
                              const Value::Map& bare_finished = {});

} // namespace playproof::load
