#pragma once

#include "playtest/story.hpp"

namespace playproof::report {

struct ReplayStyle {
    bool colour = false;
    bool whole = false; ///< else the middle of a very long game is left out
};

/// The game move by move, and then the table.
std::string replay_text(const Game& game, const playtest::Replay& replay,
                        const playtest::Story& story, const ReplayStyle& style);
Value replay_json(const Game& game, const playtest::Replay& replay, const playtest::Story& story);

} // namespace playproof::report
