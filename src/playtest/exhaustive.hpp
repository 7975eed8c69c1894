#pragma once

#include "playtest/tally.hpp"

namespace playproof::playtest {

/// Tallies every history of a game, each with its probability when all play at random.
/// Gives nothing if the tree has more than `most_nodes` decisions, chance events and endings, if
/// it is too deep to walk in proportion to that, or if the deadline or a Ctrl-C comes first.
std::optional<Tally> walk_every_history(const Game& game, int players, std::int64_t most_nodes,
                                        std::optional<Deadline> deadline = std::nullopt);

} // namespace playproof::playtest
