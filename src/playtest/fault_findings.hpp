#pragma once

#include "playtest/playtest.hpp"

namespace playproof::playtest {

Severity severity_of(const table::Fault& fault);
/// The fault of one game, without rates or a replay.
Diagnostic describe_fault(const table::Fault& fault);
/// Likewise, for `BotEffort::runaway`.
Diagnostic describe_imagined(const Game& game, const table::Fault& fault);

/// One diagnostic for each of the playtest's findings, with an occurrence for each player count.
/// Gives the faults that it reported.
std::vector<table::Fault> report_faults(const Game& game, const Playtest& playtest,
                                        const ReplayPaths& paths, Diagnostics& diagnostics);

} // namespace playproof::playtest
