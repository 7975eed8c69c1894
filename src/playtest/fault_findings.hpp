#pragma once

#include "playtest/playtest.hpp"

namespace playproof::playtest {

Severity severity_of(const table::Fault& fault);
/// The fault of one game, without rates or a replay.
Diagnostic describe_fault(const table::Fault& fault);
/// Likewise, for `BotEffort::runaway`.
Diagnostic describe_imagined(const Game& game, const table::Fault& fault);

/// A note of how often the bots found no imagined game, if they ever did.
void note_fallbacks(const Game& game, const bots::BotEffort& effort, Diagnostics& diagnostics);
/// As it would be typed in a shell.
std::string shell_word(const std::string& word);

/// One diagnostic for each of the playtest's findings, with an occurrence for each player count.
/// Gives the faults that it reported.
std::vector<table::Fault> report_faults(const Game& game, const Playtest& playtest,
                                        const ReplayPaths& paths, Diagnostics& diagnostics);

} // namespace playproof::playtest
