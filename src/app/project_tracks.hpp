#pragma once

#include "game/game.hpp"

#include <set>

namespace playproof::app {

/// Gives the game its `counters`, from the top level of its rules at every player count. They stay
/// unknown if that fails.
void read_counters(Game& game);

/// The components with a track, if the rules fail as they are read at one of these player counts.
/// They cannot be drawn then, which is no fault of theirs.
std::set<const Card*> stopped_tracks(const Game& game, const std::vector<int>& player_counts);

} // namespace playproof::app
