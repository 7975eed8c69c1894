#pragma once

#include "script/declaration.hpp"

namespace playproof::rules {

using script::Declaration;
using script::Topic;

// Each is defined in calls/, at the end of the file that holds its functions.
Topic card_topic(), zone_topic(), move_topic(), list_topic(), ranking_topic(), player_topic(),
    decision_topic(), chance_topic(), token_topic(), grid_topic(), flow_topic(), ending_topic(),
    effect_topic(), trigger_topic(), counter_topic(), pile_topic(), team_topic(), dice_topic(),
    map_topic();
/// In scenarios.cpp.
Topic scenario_topic();

/// All that rules can use.
inline const std::vector<Topic>& api() {
    static const std::vector<Topic> topics{
        card_topic(),   zone_topic(),     move_topic(),   list_topic(),    ranking_topic(),
        player_topic(), decision_topic(), chance_topic(), token_topic(),   grid_topic(),
        flow_topic(),   ending_topic(),   effect_topic(), trigger_topic(), counter_topic(),
        pile_topic(),   team_topic(),     dice_topic(),   map_topic()};
    return topics;
}

/// Calls `visit` with each call and field of one class, such as "Zone".
template <typename Visit>
void for_each_member(std::string_view owner, Visit visit) {
    for (const Topic& topic : api()) {
        for (const Declaration& row : topic.rows) {
            if (row.owner == owner) visit(row);
        }
    }
}

} // namespace playproof::rules
