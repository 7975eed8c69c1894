#pragma once

#include "table/result.hpp"

#include <string>
#include <vector>

// How teams and the tags of one group fare against each other in one finished game.

namespace playproof::playtest {

/// Every pair is counted, so only so many of a game's grouped tags take part.
inline constexpr std::size_t most_tags_in_matchups = 64;

/// Two tags of one group that different players had, in a game that one of them won.
struct Meeting {
    std::string name;
    double win = 0; ///< the share of the tag that sorts first: 1, 0, or a half for a shared win
    /// Below 1 where only some of a tag's players won, so that a tag gains nothing by numbers.
    double weight = 1;
};

std::vector<Meeting> meetings_of(const table::Result& result);
/// "Blue v Red", the one that sorts first being first.
std::string matchup_name(std::string_view one, std::string_view other);

/// A team wins if any member does, and shares the win with each other team or player that does.
double team_win(const table::Result& result, const table::Team& team);

} // namespace playproof::playtest
