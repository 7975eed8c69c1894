#include "base/text.hpp"
#include "report/lab/balance_sections.hpp"
#include "report/matchup_tables.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::report {
namespace {

using lab::Balance;
using lab::BalanceFigure;
using lab::Metric;

/// Rules may make up a new name in every game.
constexpr std::size_t most_subjects = 30;

std::vector<const BalanceFigure*> overall_figures(const Balance& balance, Metric metric) {
    std::vector<const BalanceFigure*> figures =
        balance.figures.select(metric, balance.overall, balance.bot);
    if (figures.size() <= most_subjects) return figures;
    std::ranges::stable_sort(figures, std::greater(), [](const BalanceFigure* figure) {
        return std::pair(figure->estimate.games, figure->estimate.value);
    });
    figures.resize(most_subjects);
    return figures;
}

Html with_games(const std::string& label, const BalanceFigure& figure) {
    return Html(label) + tag("small", counted(figure.estimate.games, "game"));
}

Html noted(const Html& chart, const std::string& note) {
    return chart.empty() ? chart : tag("small", note) + chart;
}

/// A row for each metric and subject, and a column for each player count.
Html figures_by_players(const Balance& balance, const std::vector<Metric>& shown) {
    std::vector<std::vector<Html>> rows{{tag("small", "Played by " + balance.bot)}};
    std::vector<std::int64_t> games;
    for (const int players : balance.player_counts) {
        const BalanceFigure* all = balance.figures.find(Metric::finished, players, balance.bot);
        games.push_back(all ? all->estimate.games : 0);
        rows[0].push_back(Html(counted(players, "player")) +
                          tag("small", counted(games.back(), "game")));
    }
    for (const Metric metric : shown) {
        // A seat has no figure over all player counts, and the highest count has every seat.
        const auto subjects =
            metric == Metric::seat_win_whole
                ? balance.figures.select(metric, balance.player_counts.back(), balance.bot)
                : overall_figures(balance, metric);
        for (const BalanceFigure* overall : subjects) {
            if (metric == Metric::finished && overall->estimate.value == 1) continue;
            const bool is_named = metric == Metric::record;
            auto& row =
                rows.emplace_back(1, is_named ? overall->subject : label(metric, overall->subject));
            for (std::size_t at = 0; at < games.size(); ++at) {
                const BalanceFigure* figure = balance.figures.find(
                    metric, balance.player_counts[at], balance.bot, overall->subject);
                row.push_back(figure ? figure_cell(figure->estimate, figure->unit(), games[at])
                                     : "");
            }
        }
    }
    return html_table(rows);
}

Html seat_panel(const Balance& balance, int players) {
    double most = 0;
    for (const BalanceFigure* seat : balance.figures.select(Metric::seat_win)) {
        if (seat->players == players) most = std::max(most, seat->estimate.high);
    }
    Html charts;
    for (const std::string& bot : balance.bots()) {
        std::vector<Bar> bars;
        for (const BalanceFigure* seat : balance.figures.select(Metric::seat_win, players, bot)) {
            const char* usual = bot == balance.bot ? "" : "plain";
            bars.push_back({"Seat " + seat->subject, seat, seat->holds() ? "concern" : usual});
        }
        if (bars.empty()) continue;
        charts += noted(bar_chart(bars, {0, std::min(std::max(most * 1.05, 2.0 / players), 1.0)}),
                        lab::basis_text(*bars.front().figure));
    }
    return panel(counted(players, "player"), charts);
}

Html team_panel(const Balance& balance) {
    Html charts;
    for (const std::string& bot : balance.bots()) {
        std::vector<Bar> bars;
        for (const int players : balance.player_counts) {
            const BalanceFigure* rate = balance.figures.find(Metric::win_rate, players, bot);
            if (!rate) continue;
            bars.push_back({with_games(counted(players, "player"), *rate), rate,
                            bot == balance.bot ? "" : "plain"});
        }
        charts += panel("Games won by " + bot, bar_chart(bars));
    }
    return panels(charts);
}

Html tags_panel(const Balance& balance) {
    std::vector<Bar> bars;
    for (const BalanceFigure* wins : overall_figures(balance, Metric::tag_win)) {
        bars.push_back({with_games(wins->subject, *wins), wins, wins->holds() ? "" : "plain"});
    }
    if (bars.empty()) return {};
    std::vector<Metric> shown{Metric::tag_win};
    if (balance.has_shared_wins()) shown.push_back(Metric::tag_win_split);
    const Html by_players = balance.overall == lab::all_counts || balance.has_shared_wins()
                                ? panel("Tags by player count", figures_by_players(balance, shown))
                                : Html();
    return panel("Wins by tag",
                 noted(bar_chart(bars),
                       "How often a player with the tag won, a shared win being counted whole. The "
                       "dashed line is any player. A tag for a deed shows only a "
                       "correlation.")) +
           by_players;
}

Html teams_panel(const Balance& balance) {
    std::vector<Bar> bars;
    for (const BalanceFigure* wins : overall_figures(balance, Metric::team_win_split)) {
        bars.push_back({with_games(wins->subject, *wins), wins, wins->holds() ? "concern" : ""});
    }
    if (bars.empty()) return {};
    return panel("Wins by team",
                 noted(bar_chart(bars), "A win that teams share is split. The dashed line is an "
                                        "equal part for each side.") +
                     figures_by_players(balance, {Metric::team_win, Metric::team_win_split}));
}

Html matchup_html(const Matchup* matchup) {
    if (!matchup) return {};
    const char* tone = !matchup->is_claimed                  ? ""
                       : matchup->wins.value > matchup->even ? "ahead"
                                                             : "behind";
    return tag(fmt::format("span.matchup.{}", tone),
               figure_cell(matchup->wins, runs::FigureUnit::share));
}

Html matchups_panel(const MatchupTable& table, const std::string& guide) {
    constexpr std::size_t most_tags_in_a_grid = 12;
    std::vector<std::vector<Html>> rows{{tag("small", "Against")}};
    if (table.tags.size() > most_tags_in_a_grid) {
        rows = {{"The most uneven", "Against", "Wins"}};
        for (const Matchup* pair : table.by_edge()) {
            if (rows.size() <= most_subjects)
                rows.push_back({pair->tag, pair->against, matchup_html(pair)});
        }
    } else {
        for (const std::string& own : table.tags) {
            rows[0].emplace_back(own);
            auto& row = rows.emplace_back(1, own);
            for (const std::string& other : table.tags)
                row.push_back(matchup_html(table.find(own, other)));
        }
    }
    return panel(
        "Matchups by " + table.group,
        noted(html_table(rows),
              guide + " A coloured one differs from an even share by more than chance explains."));
}

Html sides_panels(const Balance& balance) {
    Html html = teams_panel(balance) + tags_panel(balance);
    for (const MatchupTable& table : matchup_tables(balance)) {
        html += matchups_panel(table, "The row's share of the games that either of the two won.");
    }
    for (const MatchupTable& table : strategy_tables(balance)) {
        html += matchups_panel(
            table, fmt::format("The row's wins as one of {}, in each seat in turn, with the column "
                               "in all the others.",
                               counted(balance.contest.bouts.front().players, "player")));
    }
    return html;
}

Html length_panels(const Balance& balance) {
    std::int64_t least = Stored::largest;
    std::int64_t most = 0;
    for (const auto& [players, histogram] : balance.lengths) {
        if (histogram.empty()) continue;
        least = std::min(least, histogram.begin()->first);
        most = std::max(most, histogram.rbegin()->first);
    }
    if (least >= most) return {};
    Html all;
    for (const auto& [players, histogram] : balance.lengths) {
        all += panel(counted(players, "player"),
                     noted(column_chart(histogram, least, most),
                           fmt::format("length in {}", info(balance.length).name)));
    }
    return tag("div.panels.small", all);
}

Html leader_panel(const Balance& balance) {
    std::vector<Bar> bars;
    std::vector<BalanceFigure> unmarked;
    for (const BalanceFigure* wins : overall_figures(balance, Metric::leader_wins)) {
        if (*parse_whole(wins->subject) % 20 == 10) unmarked.push_back(*wins);
    }
    for (BalanceFigure& wins : unmarked) {
        wins.expected.reset();
        bars.push_back(
            {with_games(wins.subject + "% through", wins), &wins, wins.holds() ? "concern" : ""});
    }
    return panel(
        "Does the leader go on to win?",
        noted(bar_chart(bars), "By the rules' running score, where one player leads alone."));
}

} // namespace

Html wins_html(const BalanceReport& report) {
    const Balance& balance = report.balance;
    if (balance.cooperative) return team_panel(balance) + tags_panel(balance);
    Html seats;
    for (const int players : balance.player_counts) seats += seat_panel(balance, players);
    if (seats.empty()) return {};
    std::string guide =
        "Each seat's part of the wins, a shared win being split. The dashed line is "
        "a fair part, and a red bar differs from it by more than chance explains.";
    if (!balance.bots_alike) guide += " Where the seats have different bots, they are not judged.";
    Html whole;
    if (balance.has_shared_wins()) {
        whole = panel("Seats, a shared win being counted whole",
                      noted(figures_by_players(balance, {Metric::seat_win_whole}),
                            "Of the games that somebody won."));
    }
    return tag("p", guide) + panels(seats) + whole + sides_panels(balance);
}

Html course_html(const BalanceReport& report) {
    const Balance& balance = report.balance;
    return length_panels(balance) +
           panel("How games go",
                 figures_by_players(balance,
                                    {Metric::finished, Metric::rounds, Metric::decisions,
                                     Metric::no_winner, Metric::shared_win, Metric::ending})) +
           panel("Counters",
                 figures_by_players(balance, {Metric::counter_end, Metric::counter_most})) +
           panel("What the rules record", figures_by_players(balance, {Metric::record}));
}

Html scores_html(const BalanceReport& report) {
    const Balance& balance = report.balance;
    const runs::Histogram& scores = balance.scores;
    const Html spread = scores.size() < 2
                            ? Html()
                            : column_chart(scores, scores.begin()->first, scores.rbegin()->first);
    Html html =
        panels(panel("Final scores", noted(spread, "Every player's, at every player count.")) +
               leader_panel(balance)) +
        panel("By player count",
              figures_by_players(balance, {Metric::score, Metric::winning_score, Metric::margin,
                                           Metric::score_spread, Metric::lead_changes}));
    if (balance.cooperative || balance.games == 0 || balance.overall_figure(Metric::lead_changes)) {
        return html;
    }
    return html + tag("p", Html("Lead changes are counted where the rules call ") +
                               tag("code", "game:running_score") + ", in games of several rounds.");
}

Html skill_html(const BalanceReport& report) {
    const Balance& balance = report.balance;
    std::array<std::vector<Bar>, 2> bars;
    for (const BalanceFigure* rung : balance.figures.select(Metric::bot_win)) {
        if (!is_on_ladder(balance, *rung)) continue;
        const bool is_step = !balance.cooperative && rung->subject != "random";
        bars[is_step ? 1 : 0].push_back(
            {with_games(is_step ? rung->bot + " against " + rung->subject : rung->bot, *rung), rung,
             rung->holds() && rung->excess() > 0 ? "good" : "plain"});
    }
    Html html;
    if (!bars[0].empty()) {
        const std::string players = counted(bars[0].front().figure->players, "player");
        const std::string guide =
            balance.cooperative
                ? fmt::format("Games won with {}. The dashed line is random play.", players)
                : fmt::format("One of {}, in each seat in turn. The dashed line is even.", players);
        html = panels(panel(balance.cooperative ? "A table of each bot" : "Against random play",
                            noted(bar_chart(bars[0]), guide)) +
                      panel("Against the bot below", noted(bar_chart(bars[1]), guide)));
    }
    Html choices =
        figures_by_players(balance, {Metric::options, Metric::forced, Metric::no_difference});
    if (balance.overall_figure(Metric::no_difference)) {
        choices += tag("small", fmt::format("A forced decision has one option. A sample of the "
                                            "others were played out {} times for "
                                            "each option, with the same luck: no difference means "
                                            "the same winners and scores every time.",
                                            lab::DecisionProbe::trials));
    }
    return html + panel("Decisions", choices);
}

} // namespace playproof::report
