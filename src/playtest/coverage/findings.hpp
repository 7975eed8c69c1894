#pragma once

#include "playtest/playtest.hpp"

namespace playproof::playtest {

/// `unreached-rule`, `uncited-rule` and `unknown-rule`.
void report_coverage(const Game& game, const Playtest& playtest, Diagnostics& diagnostics);

} // namespace playproof::playtest
