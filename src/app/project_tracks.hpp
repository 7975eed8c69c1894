#pragma once

#include "game/game.hpp"

namespace playproof::app {

/// Gives the game its `counters`, from the top level of its rules at every player count. They stay
/// unknown if that fails.
void read_counters(Game& game);

/// Whether the game has tracks, and rules that fail as they are read at one of these player counts.
/// Its components cannot be drawn then, and a check has that one fault to report.
bool rules_stop_tracks(const Game& game, const std::vector<int>& player_counts);

} // namespace playproof::app
