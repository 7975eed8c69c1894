#include "base/text.hpp"
#include "lab/balance/steps.hpp"

#include <fmt/core.h>

#include <cmath>

namespace playproof::lab {
namespace {

void conclude_on_draws(Balance& balance) {
    const BalanceFigure* none = balance.overall_figure(Metric::no_winner);
    const BalanceFigure* shared = balance.overall_figure(Metric::shared_win);
    if (!none || !shared) return;
    if (none->holds() && none->excess() >= 0.05) {
        claim(balance, "stalemate", Tone::concern, "Better play leads to games that nobody wins",
              fmt::format("{} end without a winner {}, against {} in random play.", stated(*none),
                          backing(*none), to_text(*none->expected, FigureUnit::share)));
    } else if (none->estimate.low > 0.1) {
        describe(balance, "draws", Tone::remark, "Many games have no winner",
                 fmt::format("{} end without one {}.", stated(*none), backing(*none)));
    }
    // Teammates win together as a matter of course.
    const bool has_teams = !balance.figures.select(Metric::team_win_split).empty();
    if (!has_teams && shared->estimate.low > 0.1 && shared->estimate.value < 1) {
        describe(balance, "shared-wins", Tone::remark, "Wins are often shared",
                 fmt::format("{} end with several winners {}.", stated(*shared), backing(*shared)));
    }
}

void conclude_on_leads(Balance& balance) {
    const BalanceFigure* leader = balance.overall_figure(Metric::leader_wins, "50");
    const BalanceFigure* changes = balance.overall_figure(Metric::lead_changes);
    if (!leader || !changes || !leader->test) return;
    const std::string evidence =
        fmt::format("The leader at half-time wins {} {}. The lead changes {} times a game {}.",
                    stated(*leader), backing(*leader), stated(*changes), backing(*changes));
    if (leader->holds()) {
        claim(balance, "runaway-leader", Tone::concern, "An early leader runs away with the game",
              evidence);
    } else if (leader->estimate.high < *leader->expected) {
        describe(balance, "open-race", Tone::good, "The race is still open at half-time", evidence);
    }
}

void conclude_on_decisions(Balance& balance) {
    const BalanceFigure* forced = balance.overall_figure(Metric::forced);
    const BalanceFigure* idle = balance.overall_figure(Metric::no_difference);
    if (!forced) return;
    std::string evidence =
        fmt::format("{} have only one option {}.", stated(*forced), backing(*forced));
    double real = 1 - forced->estimate.value;
    if (idle) {
        evidence += fmt::format(" Of the others, {} make no difference to the result {}.",
                                stated(*idle), backing(*idle));
        real *= 1 - idle->estimate.value;
    }
    describe(balance, "decisions", real < 0.25 ? Tone::concern : Tone::remark,
             fmt::format("{:.0f}% of decisions {}", real * 100,
                         idle ? "can change the result" : "offer a choice"),
             evidence);
}

void conclude_on_length(Balance& balance) {
    const BalanceFigure* length = balance.overall_figure(balance.length);
    if (!length) return;
    std::vector<std::string> parts;
    for (const int players : {balance.player_counts.front(), balance.player_counts.back()}) {
        const BalanceFigure* part = balance.figures.find(balance.length, players, balance.bot);
        if (part)
            parts.push_back(
                fmt::format("{} {} {}", stated(*part), players_text(players), backing(*part)));
        if (balance.overall != all_counts) break;
    }
    if (parts.empty()) parts.push_back(stated(*length) + ' ' + backing(*length));
    describe(balance, "length", Tone::remark,
             fmt::format("A game takes about {} {}",
                         thousands(std::llround(length->estimate.value)),
                         std::llround(length->estimate.value) == 1
                             ? (balance.length == Metric::rounds ? "round" : "decision")
                             : info(balance.length).name),
             fmt::format("The mean is {}.", join(parts, " and ")));
}

} // namespace

void conclude_on_play(Balance& balance) {
    conclude_on_draws(balance);
    conclude_on_leads(balance);
    conclude_on_length(balance);
    conclude_on_decisions(balance);
}

} // namespace playproof::lab
