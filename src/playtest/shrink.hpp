#pragma once

#include "playtest/fault_tally.hpp"

namespace playproof::playtest {

/// Looks for fewer choices that lead from the same seed to the same fault. The effort is bounded
/// by a count, so the result is the same on every run.
FaultExample shrink(const Game& game, int players, FaultExample example);

} // namespace playproof::playtest
