#include "base/terminal.hpp"
#include "base/text.hpp"
#include "report/check_sections.hpp"
#include "rules/script_facts.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::report {
namespace {

using playtest::Reach;

/// A rule that comes up in fewer games than this is worth a mention.
constexpr double rare_share = 0.1;

std::string how_else(const Reach& reach) {
    if (reach.by == Reach::By::scenario) return "a scenario";
    return reach.by == Reach::By::other_setting ? reach.setting : "never";
}

std::string rules_table(const playtest::Coverage& coverage, const CheckStyle& style) {
    Rows rows{{"Rule", "Games", "Share", "Times a game"}};
    for (const playtest::RuleCoverage& rule : coverage.rules) {
        rows.push_back({rule.title(), thousands(rule.games), percent(rule.reach.share.value_or(0)),
                        about(rule.reach.per_game)});
        if (rule.reach.by == Reach::By::play) continue;
        rows.back().push_back(rule.is_cited ? how_else(rule.reach) : "not cited");
    }
    return headed_table(rows, "lrrr", style.colour);
}

std::string script_listing(const rules::RuleFiles::File& file, const playtest::Coverage& coverage,
                           const CheckStyle& style) {
    const Source& script = *file.source;
    Rows rows{{"Times a game", "Line"}};
    if (!file.module.empty()) rows.back().push_back(file.module);
    for (int line = 1; line <= script.line_count(); ++line) {
        const int number = file.lines_before + line;
        const auto found =
            std::ranges::lower_bound(coverage.lines, number, {}, &playtest::LineCoverage::line);
        std::string times;
        if (found != coverage.lines.end() && found->line == number) {
            const Reach& reach = found->reach;
            times = reach.by == Reach::By::play ? about(reach.per_game) : how_else(reach);
        }
        rows.push_back({times, std::to_string(line), std::string(script.line(line))});
    }
    if (rows.back().back().empty()) rows.pop_back();
    return headed_table(rows, "rr", style.colour);
}

/// "8 of 9 rules", of the parts that anything reached.
template <typename Part>
std::string reached_of(const std::vector<Part>& parts, std::string_view noun) {
    const auto reached = std::ranges::count_if(
        parts, [](const Part& part) { return part.reach.by != Reach::By::nothing; });
    const std::string total = counted(std::ssize(parts), noun);
    if (reached < std::ssize(parts)) return fmt::format("{} of {}", thousands(reached), total);
    return reached == 1 ? total : "all " + total;
}

std::string coverage_line(const playtest::Coverage& coverage) {
    std::string text = "Reached: ";
    if (!coverage.rules.empty()) text += reached_of(coverage.rules, "rule") + " and ";
    text += reached_of(coverage.lines, "line");
    std::vector<std::string> ways;
    const auto add_way = [&](Reach::By by, std::string_view way) {
        const auto count =
            std::ranges::count_if(coverage.lines, [&](const playtest::LineCoverage& line) {
                return line.reach.by == by;
            });
        if (count > 0) ways.push_back(fmt::format("{} only {}", count, way));
    };
    add_way(Reach::By::scenario, "in scenarios");
    add_way(Reach::By::other_setting, "with other settings");
    if (!ways.empty()) text += fmt::format(" ({})", join(ways, ", "));
    return text + ".\n";
}

std::string rare_rules(const playtest::Coverage& coverage) {
    std::vector<std::string> rare;
    for (const playtest::RuleCoverage& rule : coverage.rules) {
        const Reach& reach = rule.reach;
        if (reach.by == Reach::By::nothing || reach.share.value_or(0) >= rare_share) continue;
        const std::string when = reach.by == Reach::By::play
                                     ? percent(reach.share.value_or(0)) + " of games"
                                     : "only " + how_else(reach);
        rare.push_back(fmt::format("\"{}\" ({})", rule.title(), when));
    }
    return rare.empty() ? "" : "Rare rules: " + printable(listed(rare, "and")) + ".\n";
}

std::string scenarios_line(const playtest::ScenarioRun& scenarios) {
    if (scenarios.results.empty()) return {};
    const auto passed = std::ranges::count_if(scenarios.results, &playtest::ScenarioResult::passed);
    return fmt::format("Scenarios: {} of {} passed.\n", passed, scenarios.results.size());
}

} // namespace

std::string coverage_section(const Game& game, const playtest::Playtest& playtest,
                             const CheckStyle& style) {
    const playtest::Coverage& coverage = playtest.coverage;
    std::string details;
    if (style.details) {
        details = rules_table(coverage, style);
        const rules::RuleFiles files(game);
        for (const auto& file : files.all()) details += script_listing(file, coverage, style);
    }
    return details + scenarios_line(playtest.scenarios) + coverage_line(coverage) +
           (playtest.stopped() < playtest.games() ? rare_rules(coverage) : "");
}

} // namespace playproof::report
