#include "playtest/matchups.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::playtest {

std::vector<Meeting> meetings_of(const table::Result& result) {
    std::vector<const table::Tag*> tags;
    for (const table::Tag& tag : result.tags) {
        if (!tag.group.empty() && tags.size() < most_tags_in_matchups) tags.push_back(&tag);
    }
    const auto share_that_won = [&](table::Seats seats) {
        return static_cast<double>((seats & result.winners).count()) / seats.count();
    };
    std::vector<Meeting> meetings;
    for (const table::Tag* first : tags) {
        for (const table::Tag* second : tags) {
            if (first->group != second->group || first->name >= second->name) continue;
            // A player who has both says nothing of which is better.
            const table::Seats ours = first->seats & ~second->seats;
            const table::Seats theirs = second->seats & ~first->seats;
            if (ours.empty() || theirs.empty()) continue;
            const double both = share_that_won(ours) + share_that_won(theirs);
            if (both == 0) continue;
            meetings.push_back({matchup_name(first->name, second->name),
                                share_that_won(ours) / both, std::min(both, 1.0)});
        }
    }
    return meetings;
}

std::string matchup_name(std::string_view one, std::string_view other) {
    return fmt::format("{} v {}", std::min(one, other), std::max(one, other));
}

double team_win(const table::Result& result, const table::Team& team) {
    return (team.seats & result.winners).empty() ? 0 : 1.0 / result.sides_among(result.winners);
}

} // namespace playproof::playtest
