#pragma once

#include "playtest/playtest.hpp"

namespace playproof::playtest {

/// Tells an `off-the-track` by how far the counter goes, rather than by the moment when it left.
void add_range(const Playtest& playtest, const Finding& finding, Diagnostic& diagnostic);

/// `unused-component`, for each counter that no game changed.
void report_unchanged_counters(const Playtest& playtest, Diagnostics& diagnostics);

/// The JSON of a counter at one player count. It has been tallied in `run`.
Value describe_counter(const table::CounterSpec& spec, const Tally& run);

} // namespace playproof::playtest
