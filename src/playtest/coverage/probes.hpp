#pragma once

#include "game/game.hpp"

// Tracing every line makes play several times slower, so only a few games are traced. Each line
// that they miss gets a probe: a call, written in front of it, that sets a record. Probes cost
// nothing until they are reached, so they can watch every game.

namespace playproof::playtest {

struct ProbedRules {
    Game game;              ///< whose scripts keep their line numbers
    std::vector<int> lines; ///< of the `RuleFiles`
};

/// Probes those of `lines` on which a statement begins. Lines that only close a block or raise a
/// fault are left out: nobody needs to be told that those did not run.
ProbedRules add_probes(const Game& game, const std::vector<int>& lines);

/// The line whose probe sets this record, or 0 for a record of the script's own.
int probed_line(std::string_view record);

} // namespace playproof::playtest
