#pragma once

#include "lab/balance.hpp"
#include "playtest/playtest.hpp"

namespace playproof::lab {

/// The faults, component needs and coverage of all the games. Each fault says which bots met it.
playtest::Playtest review_play(const Game& game, const Forecast& forecast, const BalancePlan& plan,
                               const Recordings& results, int jobs,
                               playtest::PlayedIn played_in = {});

/// `stalemate`, if that is among the conclusions.
void report_stalemate(const Balance& balance, Diagnostics& diagnostics);

} // namespace playproof::lab
