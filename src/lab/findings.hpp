#pragma once

#include "lab/balance.hpp"
#include "playtest/playtest.hpp"

namespace playproof::lab {

/// The faults, component needs and coverage of all the games, whichever bots played them.
playtest::Playtest review_play(const Game& game, const Forecast& forecast, const BalancePlan& plan,
                               const Results& results, int jobs);

/// Adds to each fault in `diagnostics` which bots met it, and reports `stalemate`.
void add_bot_findings(const Balance& balance, const BalancePlan& plan, const Results& results,
                      Diagnostics& diagnostics);

} // namespace playproof::lab
