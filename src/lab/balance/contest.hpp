#pragma once

#include "lab/balance/plan.hpp"

namespace playproof::lab {

/// One bot in each seat in turn, among others of one kind; or in a co-operative game, a table of
/// it.
struct Bout {
    std::string bot, against;
    int players = 0;
    MetricTotal wins;
};

/// The main bot beside the strategies that lie with the game, and beside random play where the
/// ladder leaves that out. It shows how far that bot can be trusted.
struct Contest {
    std::vector<std::string> entrants; ///< the main bot first; empty if there are no strategies
    std::vector<Bout> bouts;
    std::int64_t games = 0;
};

/// A strategy that fails is left out, with a note: nobody asked for it to be played.
Contest hold_contest(const Game& game, const Forecast& forecast, const BalancePlan& plan,
                     const Schedule& schedule, Diagnostics& diagnostics);

} // namespace playproof::lab
