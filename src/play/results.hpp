#pragma once

#include "play/names.hpp"

namespace playproof::play {

struct Standing {
    table::Seat seat{};
    int rank = 1; ///< shared by those who did equally well
    bool wins = false;
    std::optional<double> score;
};

/// How a game ended, for its players.
struct Results {
    std::string headline;            ///< "Ana wins"
    std::vector<std::string> why;    ///< sentences: what ended it, and what decided it
    std::vector<Standing> standings; ///< the best first; none if a fault stopped the game
};

/// The table as the viewer sees it. Once a game has finished, that includes every player's cards,
/// counters and team, so that the result can be checked.
table::View view_with_ending(const table::MatchState& match, table::Viewpoint viewer);
/// The match is over.
Results results_of(const Names& names, const table::MatchState& match);

} // namespace playproof::play
