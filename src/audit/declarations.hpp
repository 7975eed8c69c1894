#pragma once

// What the other jobs ask of the audit.

#include "game/game.hpp"

namespace playproof::audit {

/// Refuses each `must` that is written wrongly, without asking whether it holds.
void refuse_wrong_musts(const Game& game, Diagnostics& diagnostics);
/// Reports `must-fails` for each that does not hold. It reports no suspicions.
void check_musts(const Game& game, Diagnostics& diagnostics);

} // namespace playproof::audit
