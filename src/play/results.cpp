#include "play/results.hpp"

#include <algorithm>

namespace playproof::play {
namespace {

std::string headline_of(const Names& names, const table::MatchState& match) {
    const table::Result& result = match.result();
    const std::string who = names.players(result.winners);
    if (result.winners.empty()) return names.say("Nobody wins");
    for (const table::Team& team : result.teams) {
        if (team.seats != result.winners) continue;
        return names.say("Team {team} wins: {who}",
                         {{"team", names.word(team.name)}, {"who", who}});
    }
    if (result.winners.count() == 1) return names.say("{who} wins", {{"who", who}});
    if (result.winners.count() == match.players()) return names.say("Everyone shares the win");
    return names.say("{who} share the win", {{"who", who}});
}

/// Empty where the scores did not decide it.
std::string what_decided(const Names& names, const table::Result& result) {
    if (result.scores.size() < 2 || result.winners.empty()) return {};
    const table::Seats leaders = result.leaders();
    if (!(result.winners & ~result.with_teammates(leaders)).empty()) return {};
    const std::string n = number_text(result.lowest_wins ? std::ranges::min(result.scores)
                                                         : std::ranges::max(result.scores));
    const std::string who = names.players(leaders);
    const Phrasebook::Blanks said{{"n", n}, {"who", who}};
    if (!(leaders & ~result.winners).empty()) {
        return names.say("{who} tied on {n}, and the rules broke the tie.", said);
    }
    if (leaders.count() > 1) return names.say("{who} each scored {n}.", said);
    return result.lowest_wins ? names.say("{who} had the lowest score, {n}.", said)
                              : names.say("{who} had the highest score, {n}.", said);
}

std::vector<Standing> standings_of(const table::MatchState& match) {
    const table::Result& result = match.result();
    std::vector<Standing> standings;
    for (std::size_t number = 0; std::cmp_less(number, match.players()); ++number) {
        const auto seat = table::id<table::Seat>(number);
        standings.push_back({seat, 1, result.winners.has(seat)});
        if (number < result.scores.size()) standings.back().score = result.scores[number];
    }
    const auto merit = [&](const Standing& of) {
        return std::pair(of.wins, of.score.value_or(0) * (result.lowest_wins ? -1 : 1));
    };
    std::ranges::stable_sort(standings, std::greater(), merit);
    for (std::size_t at = 1; at < standings.size(); ++at) {
        const bool is_level =
            standings[at].wins || merit(standings[at]) == merit(standings[at - 1]);
        standings[at].rank = is_level ? standings[at - 1].rank : static_cast<int>(at) + 1;
    }
    return standings;
}

} // namespace

table::View view_with_ending(const table::MatchState& match, table::Viewpoint viewer) {
    table::View view = table::view_of(match, viewer);
    if (match.status() != table::Status::finished) return view;
    table::View open = table::view_of(match, std::nullopt);
    for (table::ZoneView& zone : open.zones) {
        if (zone.spec->owner) view.zones[table::index(zone.id)] = std::move(zone);
    }
    view.counters = std::move(open.counters);
    view.teams = std::move(open.teams);
    return view;
}

Results results_of(const Names& names, const table::MatchState& match) {
    if (match.status() == table::Status::stopped) {
        const bool stops_it = match.faults().empty() || match.faults().back().fatal;
        return {stops_it ? names.say("A fault in the rules stopped the game")
                         : names.say("This is the table as it was at the fault")};
    }
    const table::Result& result = match.result();
    Results results{headline_of(names, match), {}, standings_of(match)};
    if (!result.reason.empty()) {
        results.why.push_back(
            names.say("The game ended: {reason}.", {{"reason", names.text(result.reason)}}));
    }
    if (std::string decided = what_decided(names, result); !decided.empty()) {
        results.why.push_back(std::move(decided));
    }
    if (results.why.empty())
        results.why.push_back(names.say("The rules give no reason for the result."));
    return results;
}

} // namespace playproof::play
