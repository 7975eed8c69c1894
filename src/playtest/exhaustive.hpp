#pragma once

#include "playtest/coverage/line_trace.hpp"

namespace playproof::playtest {

/// Tallies every history of a game, each with its probability when all play at random.
/// A player count is sampled instead, with a warning, if its tree has more than `nodes` decisions,
/// chance events and endings, or is too deep to walk in proportion to that.
std::vector<Tally> walk_or_sample(const LineTrace& trace, Plan plan, std::int64_t nodes,
                                  Diagnostics& diagnostics);

} // namespace playproof::playtest
