#pragma once

#include "playtest/playtest.hpp"

namespace playproof::playtest {

/// The fault of one game, without rates or a replay.
Diagnostic describe_fault(const table::Fault& fault);

/// One diagnostic for each of the playtest's findings, with an occurrence for each player count.
void report_faults(const Game& game, const Playtest& playtest, const ReplayPaths& paths,
                   Diagnostics& diagnostics);

/// Quoted if a shell would otherwise split or expand it.
std::string shell_word(const std::string& word);

} // namespace playproof::playtest
