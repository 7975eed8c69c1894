#include "base/terminal.hpp"
#include "base/text.hpp"
#include "report/common.hpp"
#include "report/lab/balance_report.hpp"
#include "report/matchup_tables.hpp"

#include <fmt/core.h>

namespace playproof::report {
namespace {

std::string conclusion_text(const lab::Conclusion& conclusion, bool colour) {
    constexpr std::array marks{"!", "+", "-"};
    constexpr std::array styles{Style::caution, Style::good, Style::strong};
    const auto tone = static_cast<std::size_t>(conclusion.tone);
    const std::string headline = replace_all(printable(conclusion.headline), "\n", " ");
    std::string text = styled(fmt::format("{} {}", marks[tone], headline), styles[tone], colour) +
                       '\n' + wrapped(conclusion.evidence, "  ");
    if (!conclusion.commands.empty()) text += "  To look for a fair value:\n";
    for (const std::string& command : conclusion.commands)
        text += "    " + printable(command) + '\n';
    return text;
}

std::string seats_text(const lab::Balance& balance, lab::Metric metric, bool colour) {
    const char* counting = !balance.has_shared_wins()        ? ""
                           : metric == lab::Metric::seat_win ? " (split)"
                                                             : " (whole)";
    Rows rows{{fmt::format("Wins by seat{}, {}", counting, balance.bot), "Games"}};
    for (int seat = 1; seat <= balance.player_counts.back(); ++seat) {
        rows[0].push_back(fmt::format("Seat {}", seat));
    }
    for (const int players : balance.player_counts) {
        const auto seats = balance.figures.select(metric, players, balance.bot);
        if (seats.empty()) continue;
        rows.push_back({counted(players, "player"), thousands(seats.front()->estimate.games)});
        for (const lab::BalanceFigure* seat : seats) {
            rows.back().push_back(fmt::format("{:.0f}% ({:.0f}-{:.0f})", seat->estimate.value * 100,
                                              seat->estimate.low * 100, seat->estimate.high * 100));
        }
    }
    return headed_table(rows, 'l' + std::string(rows[0].size(), 'r'), colour);
}

/// Of each tag or team.
std::string both_readings(const lab::Balance& balance, std::string_view of, lab::Metric in_parts,
                          lab::Metric as_whole, bool colour) {
    constexpr std::size_t most_tags = 10;
    Rows rows{{fmt::format("Wins by {}, {}", of, balance.bot), "Games", "A shared win split",
               "Counted whole"}};
    for (const lab::BalanceFigure* split :
         balance.figures.select(in_parts, balance.overall, balance.bot)) {
        const lab::BalanceFigure* whole = balance.overall_figure(as_whole, split->subject);
        if (!whole) continue;
        if (rows.size() > most_tags) {
            rows.push_back({"more in balance.csv"});
            break;
        }
        rows.push_back({printable(split->subject), thousands(split->estimate.games),
                        to_text(split->estimate, split->unit()),
                        to_text(whole->estimate, whole->unit())});
    }
    return headed_table(rows, "lrrr", colour);
}

std::string ladder_text(const lab::Balance& balance, bool colour) {
    Rows rows{{"Bot", "Against", "Players", "Games", "Wins"}};
    for (const lab::BalanceFigure* rung : balance.figures.select(lab::Metric::bot_win)) {
        if (!is_on_ladder(balance, *rung)) continue;
        rows.push_back({rung->bot, rung->subject, std::to_string(rung->players),
                        thousands(rung->estimate.games), to_text(rung->estimate, rung->unit())});
    }
    return headed_table(rows, "llrrr", colour);
}

} // namespace

std::string balance_text(const lab::Balance& balance, bool colour) {
    std::string text = fmt::format(
        "{}: {} with {}, seed {}\n\n", styled(printable(balance.game->name), Style::strong, colour),
        counted(balance.games, "game"), counts_text(balance.player_counts), balance.seed);
    for (const lab::Conclusion& conclusion : balance.conclusions) {
        text += conclusion_text(conclusion, colour);
    }
    if (!balance.conclusions.empty()) text += '\n';
    text += seats_text(balance, lab::Metric::seat_win, colour);
    if (balance.has_shared_wins()) {
        text +=
            seats_text(balance, lab::Metric::seat_win_whole, colour) +
            both_readings(balance, "tag", lab::Metric::tag_win_split, lab::Metric::tag_win, colour);
    }
    text +=
        both_readings(balance, "team", lab::Metric::team_win_split, lab::Metric::team_win, colour);
    text += matchups_text(matchup_tables(balance), false, colour);
    text += matchups_text(strategy_tables(balance), false, colour);
    text += ladder_text(balance, colour);
    for (const std::string& caveat : caveats(balance.end, balance.provisional))
        text += wrapped(caveat);
    return text + fmt::format("Intervals are 95%. Claims allow for the {} made.\n",
                              counted(balance.comparisons, "comparison"));
}

} // namespace playproof::report
