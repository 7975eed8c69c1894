#include "base/terminal.hpp"
#include "base/text.hpp"
#include "report/check_sections.hpp"
#include "report/matchup_tables.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::report {
namespace {

std::string title_line(const Game& game, bool colour) {
    std::vector<std::string> changes = game.selection.variants;
    for (const auto& [name, value] : game.selection.settings) {
        changes.push_back(name + '=' + value.to_text());
    }
    std::string line = styled(printable(game.name), Style::strong, colour);
    if (!changes.empty()) line += fmt::format(" ({})", printable(join(changes, ", ")));
    if (game.total() > 0 || game.expect) line += ": " + counted(game.total(), "card");
    if (game.expect) {
        line += game.expect->count == game.total()
                    ? ", as the box says"
                    : ", but the box says " + thousands(game.expect->count);
    }
    return line + "\n\n";
}

std::string mean_and_range(const runs::Moments& measure) {
    if (measure.min() == measure.max()) return about(measure.mean());
    return fmt::format("{} ({}-{})", about(measure.mean()), about(measure.min()),
                       about(measure.max()));
}

std::string wins_by_seat(const playtest::Tally& run) {
    if (run.finished() == 0) return "-";
    const auto only_wins_with_all = [&](const playtest::SeatTally& seat) {
        return seat.win.max() == 1.0 / run.players;
    };
    if (run.players > 1 && std::ranges::all_of(run.seats, only_wins_with_all)) {
        return "won together " + percent(run.seats[0].win.mean() * run.players);
    }
    std::vector<std::string> wins;
    for (const playtest::SeatTally& seat : run.seats) {
        wins.push_back(fmt::format("{:>3.0f}%", seat.win.mean() * 100));
    }
    std::string text = join(wins, " ");
    if (run.no_winner.max() > 0) text += ", nobody " + percent(run.share(run.no_winner.sum()));
    return text;
}

std::string games_section(const playtest::Playtest& playtest, const CheckStyle& style) {
    const bool has_rounds = std::ranges::any_of(
        playtest.runs, [](const playtest::Tally& run) { return run.rounds.max() > 0; });
    Rows rows{{"Players", playtest.is_exhaustive() ? "Histories" : "Games", "Finished", "Rounds",
               "Decisions", "Wins by seat"}};
    for (const playtest::Tally& run : playtest.runs) {
        if (run.games() == 0) {
            rows.push_back({std::to_string(run.players), "0", "-", "-", "-", "-"});
            continue;
        }
        rows.push_back({std::to_string(run.players), thousands(run.games()),
                        percent(run.share(run.no_winner.weight())), mean_and_range(run.rounds),
                        mean_and_range(run.decisions), wins_by_seat(run)});
    }
    if (!has_rounds) {
        for (auto& row : rows) row.erase(row.begin() + 3);
    }
    return headed_table(rows, "rrr", style.colour);
}

/// Where wins are shared, both ways to count them.
std::string shared_wins_section(const playtest::Playtest& playtest, const CheckStyle& style) {
    constexpr std::size_t most_tags = 10;
    Rows rows{{"Wins of", "Players", "A shared win split", "Counted whole"}};
    for (const playtest::Tally& run : playtest.runs) {
        double extra_wins = 0;
        std::vector<std::string> split, whole;
        for (const playtest::SeatTally& seat : run.seats) {
            extra_wins += seat.won.weight() - seat.win.sum();
            split.push_back(fmt::format("{:>3.0f}%", seat.win.mean() * 100));
            whole.push_back(fmt::format("{:>3.0f}%", run.share(seat.won.weight()) * 100));
        }
        if (!run.has_whole_wins() || extra_wins < 1e-9) continue;
        const std::string players = std::to_string(run.players);
        rows.push_back({"each seat", players, join(split, " "), join(whole, " ")});
        std::size_t tags = 0;
        for (const auto& [name, wins] : run.tags) {
            const runs::Moments* won = run.tags_won.find(name);
            if (!won || (++tags > most_tags && !style.details)) continue;
            rows.push_back(
                {'"' + printable(name) + '"', players, percent(wins.mean()), percent(won->mean())});
        }
        if (tags > most_tags && !style.details) rows.push_back({"more tags in --details", players});
    }
    return headed_table(rows, "lrrr", style.colour);
}

std::string teams_section(const playtest::Playtest& playtest, const CheckStyle& style) {
    constexpr std::size_t most_teams = 10;
    Rows rows{{"Wins of teams", "Players", "Games", "A shared win split", "Counted whole"}};
    for (const playtest::Tally& run : playtest.runs) {
        const std::string players = std::to_string(run.players);
        std::size_t teams = 0;
        for (const auto& [name, team] : run.teams) {
            if (++teams > most_teams && !style.details) continue;
            rows.push_back({printable(name), players, thousands(team.win.count()),
                            percent(team.win.mean()), percent(team.won.mean())});
        }
        if (teams > most_teams && !style.details) rows.push_back({"more in --details", players});
    }
    return headed_table(rows, "lrrrr", style.colour);
}

std::string counts_played_text(const playtest::Plan& plan) {
    if (runs::are_random(plan.bots)) return "random play";
    std::vector<std::string> names;
    for (const bots::BotSpec& bot : plan.bots) names.push_back(bot.name);
    return "play by " + printable(listed(names, "and"));
}

std::string early_ends(const playtest::Playtest& playtest) {
    using runs::RunEnd;
    const auto ended = [&](RunEnd end) {
        return std::ranges::count(playtest.runs, end, &playtest::Tally::end) > 0;
    };
    std::string text;
    if (ended(RunEnd::too_many_endless)) text += "Play stopped early: endless games are slow.\n";
    if (ended(RunEnd::out_of_time)) text += "Play stopped early: the time was up.\n";
    if (ended(RunEnd::interrupted)) text += "Play stopped early: it was interrupted.\n";
    return text;
}

/// What the games that met no fault allow one to say.
std::string claim(const CheckReport& report) {
    const playtest::Playtest& playtest = *report.playtest;
    const auto is_fault = [](const playtest::Finding& finding) {
        return !finding.occurrences.front().fault.is_doubtful;
    };
    if (std::ranges::any_of(playtest.findings, is_fault) || playtest.games() == 0) return {};
    if (playtest.is_exhaustive()) {
        return fmt::format("Faults: none in all {}, so none can happen.\n",
                           counted(playtest.games(), "history", "histories"));
    }
    std::int64_t sampled = 0;
    for (const playtest::Tally& run : playtest.runs) sampled += run.exhaustive ? 0 : run.games();
    return fmt::format("Faults in {}: none in {}: rarer than {}, at 95% confidence.\n",
                       counts_played_text(report.plan), counted(sampled, "game"),
                       percent(playtest::rarest_excluded(sampled)));
}

std::string verdict(const CheckReport& report, bool colour) {
    const Diagnostics& findings = report.findings;
    const int errors = findings.count(Severity::error);
    const int warnings = findings.count(Severity::warning);
    const auto accepted = std::ranges::count_if(findings.all(), &Diagnostic::is_accepted);
    std::vector<std::string> counts;
    if (errors > 0) counts.push_back(counted(errors, "error"));
    if (warnings > 0) counts.push_back(counted(warnings, "warning"));
    if (accepted > 0) counts.push_back(counted(accepted, "accepted finding"));
    const bool passed = findings.exit_code(report.strict) == ExitCode::fine;
    const std::string word = !passed        ? styled("Failed", Style::bad, colour)
                             : warnings > 0 ? styled("Passed", Style::caution, colour)
                                            : styled("Passed", Style::good, colour);
    return counts.empty() ? word + ".\n"
                          : fmt::format("{}, with {}.\n", word, listed(counts, "and"));
}

} // namespace

std::string check_text(const CheckReport& report, const CheckStyle& style) {
    std::string text = title_line(report.game, style.colour);
    if (!report.playtest) {
        text += "The game has no rules script, so it was not played.\n";
    } else if (!report.playtest->loads) {
        text += "The rules could not be run, so the game was not played.\n";
    } else {
        const playtest::Playtest& playtest = *report.playtest;
        text += games_section(playtest, style) + shared_wins_section(playtest, style) +
                teams_section(playtest, style) +
                matchups_text(matchup_tables(playtest.runs), style.details, style.colour) +
                components_section(report.game, playtest, style) +
                coverage_section(report.game, playtest, style) + early_ends(playtest) +
                claim(report);
    }
    return text + verdict(report, style.colour);
}

} // namespace playproof::report
