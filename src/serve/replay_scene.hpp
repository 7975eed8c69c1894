#pragma once

#include "play/known_scores.hpp"
#include "play/names.hpp"
#include "playtest/replay.hpp"
#include "serve/preview.hpp"

namespace playproof::serve {

/// The table after that many of a replay's moves, as that seat sees it; without one, with nothing
/// hidden. The last step of a finding's replay is the moment of its fault.
Value replay_scene(Preview& preview, const playtest::Replay& replay, std::size_t step,
                   std::optional<table::Seat> seat, const std::string& language,
                   const play::KnownScores& known, const std::vector<play::Sitter>& sitters);

} // namespace playproof::serve
