#pragma once

#include "playtest/playtest.hpp"

namespace playproof::playtest {

/// `unreached-rule`, for the rules and lines that nothing reached.
void report_unreached(const Game& game, const Playtest& playtest, Diagnostics& diagnostics);
/// `uncited-rule` and `unknown-rule`, and notes of the rules that the chosen settings switch off.
/// Then `report_events`.
void report_citations(const Game& game, const Playtest& playtest, Diagnostics& diagnostics);
/// `unknown-event`, from the text of the rules.
void report_events(const Game& game, Diagnostics& diagnostics);

} // namespace playproof::playtest
