#include "base/text.hpp"
#include "lab/balance/steps.hpp"
#include "playtest/matchups.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::lab {
namespace {

/// Sides are meant to differ, so only an edge of this much over an even share is a concern.
constexpr double worrying_edge = 0.1;
constexpr std::size_t most_matchups_named = 3;

Tone tone_of_edge(double edge) { return edge >= worrying_edge ? Tone::concern : Tone::remark; }

void conclude_on_teams(Balance& balance) {
    const BalanceFigure* best = nullptr;
    for (const BalanceFigure* team : balance.figures.select(Metric::team_win_split)) {
        if (team->holds() && team->excess() > (best ? best->excess() : 0)) best = team;
    }
    if (!best) return;
    claim(balance, "team-advantage", tone_of_edge(best->excess()),
          fmt::format("The team “{}” is favoured", best->subject),
          fmt::format("It wins {} {}, where {} would be an equal part for each side.",
                      stated(*best), backing(*best), to_text(*best->expected, FigureUnit::share)));
}

struct Beating {
    std::string winner, loser;
    BalanceFigure wins; ///< of the winner
};

std::vector<Beating> beatings(const Balance& balance) {
    std::vector<Beating> all;
    for (const auto& [group, members] : balance.tag_groups) {
        std::vector<std::string> tags;
        for (const auto& [tag, games] : members) {
            if (tags.size() < playtest::most_tags_in_matchups) tags.push_back(tag);
        }
        for (auto second = tags.begin(); second != tags.end(); ++second) {
            for (auto first = tags.begin(); first != second; ++first) {
                const BalanceFigure* wins = balance.overall_figure(
                    Metric::matchup, playtest::matchup_name(*first, *second));
                if (!wins || !wins->holds()) continue;
                Beating& beating = all.emplace_back(Beating{*first, *second, *wins});
                if (wins->excess() > 0) continue;
                std::swap(beating.winner, beating.loser);
                beating.wins.estimate = wins->estimate.complement();
            }
        }
    }
    std::ranges::stable_sort(all, std::greater(),
                             [](const Beating& each) { return each.wins.excess(); });
    return all;
}

void conclude_on_matchups(Balance& balance) {
    const std::vector<Beating> all = beatings(balance);
    if (all.empty()) return;
    std::vector<std::string> sentences;
    for (const Beating& each : std::span(all).first(std::min(all.size(), most_matchups_named))) {
        sentences.push_back(fmt::format("“{}” wins {} against “{}” {}.", each.winner,
                                        stated(each.wins), each.loser, backing(each.wins)));
    }
    if (all.size() > most_matchups_named) {
        sentences.push_back(
            fmt::format("In all, {} are uneven.", counted(std::ssize(all), "matchup")));
    }
    claim(balance, "uneven-matchup", tone_of_edge(all[0].wins.excess()),
          fmt::format("“{}” beats “{}”", all[0].winner, all[0].loser), join(sentences, " "));
}

} // namespace

void conclude_on_sides(Balance& balance) {
    conclude_on_teams(balance);
    conclude_on_matchups(balance);
}

} // namespace playproof::lab
