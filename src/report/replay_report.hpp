#pragma once

#include "playtest/playback.hpp"

namespace playproof::report {

struct ReplayStyle {
    bool colour = false;
    bool whole = false; ///< else the middle of a very long game is left out
};

/// The game move by move, and then the table.
std::string replay_text(const Game& game, const playtest::Replay& replay,
                        const playtest::Playback& playback, const ReplayStyle& style);
Value replay_json(const Game& game, const playtest::Replay& replay,
                  const playtest::Playback& playback);

} // namespace playproof::report
