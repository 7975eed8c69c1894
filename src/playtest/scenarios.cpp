#include "playtest/scenarios.hpp"

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "game/select.hpp"
#include "playtest/fault_findings.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::playtest {
namespace {

constexpr std::size_t last_steps_shown = 6;
/// One that runs away takes up to seconds, so they are run a few at a time until two have.
constexpr std::size_t scenarios_at_once = 4, most_runaway_scenarios = 2;

rules::ScenarioOutcome run_one(const Game& game, const rules::Scenario& scenario,
                               std::vector<std::int64_t>& line_counts) {
    Diagnostics mistakes;
    const Game chosen = select(game, scenario.selection, mistakes);
    if (!mistakes.refused()) return rules::run_scenario(chosen, scenario, &line_counts);
    const Diagnostic& mistake = *std::ranges::find_if(mistakes.all(), &Diagnostic::not_understood);
    return {.failure = table::Fault{.code = Code::scenario_failed,
                                    .message = mistake.message,
                                    .hint = mistake.hint,
                                    .place = scenario.place}};
}

void report_failure(const ScenarioResult& result, Diagnostics& diagnostics) {
    Diagnostic finding = describe_fault(*result.outcome.failure);
    finding.message = fmt::format("scenario \"{}\": {}", result.scenario.name, finding.message);
    if (!finding.place.source) finding.place = result.scenario.place;
    finding.details.set("scenario", result.scenario.name);
    finding.details.set("players", result.scenario.players);
    std::vector<std::string> steps;
    for (const table::LogEntry& entry : result.outcome.log) {
        using Kind = table::Event::Kind;
        const bool is_heading = entry.kind == Kind::rule || entry.kind == Kind::round;
        if (!is_heading && entry.kind != Kind::fault) steps.push_back(entry.text);
    }
    steps.erase(steps.begin(), steps.end() - std::min(steps.size(), last_steps_shown));
    const auto add_lines = [&](const char* title, const std::vector<std::string>& lines) {
        if (!lines.empty()) finding.notes.emplace_back(title);
        for (const std::string& line : lines) finding.notes.push_back("  " + line);
    };
    add_lines("the last steps:", steps);
    add_lines("the table then:", result.outcome.table);
    diagnostics.add(std::move(finding));
}

void report_proven(const Game& game, const ScenarioResult& result,
                   std::vector<table::Fault>& reported, Diagnostics& diagnostics) {
    const rules::Scenario& scenario = result.scenario;
    const auto is_selected = [&](const std::string& variant) {
        return std::ranges::count(game.selection.variants, variant) > 0;
    };
    const std::vector<std::string>& variants = scenario.selection.variants;
    if (!scenario.finding || variants.empty() || !std::ranges::all_of(variants, is_selected))
        return;
    const auto fault =
        std::ranges::find(result.outcome.faults, *scenario.finding, &table::Fault::code);
    if (fault == result.outcome.faults.end()) return;
    const bool anywhere = FaultKey::of(*fault).line == 0;
    const auto is_same = [&](const table::Fault& known) {
        return known.code == fault->code &&
               known.of_copies.value_or(false) == fault->of_copies.value_or(false) &&
               (anywhere ||
                (known.place.line == fault->place.line && known.module == fault->module));
    };
    if (std::ranges::any_of(reported, is_same)) return;
    Diagnostic& finding = diagnostics.add(describe_fault(reported.emplace_back(*fault)));
    finding.notes.push_back(
        fmt::format("in the scenario \"{}\", {}", scenario.name, scenario.place.to_text()));
    finding.details.set("scenario", scenario.name);
    finding.details.set("players", scenario.players);
    finding.details.set("round", fault->round);
}

} // namespace

ScenarioRun run_scenarios(const Game& game, int jobs) {
    if (!game.scenarios) return {};
    Diagnostics none;
    const rules::ScenarioList list = rules::list_scenarios(select(game, {}, none));
    ScenarioRun run{.fault = list.fault};
    run.results.resize(list.scenarios.size());
    std::vector<std::vector<std::int64_t>> line_counts(list.scenarios.size());
    std::size_t done = 0;
    for (std::size_t runaways = 0;
         done < list.scenarios.size() && runaways < most_runaway_scenarios;) {
        const std::size_t count = std::min(scenarios_at_once, list.scenarios.size() - done);
        parallel_for(count, jobs, [&](std::size_t offset, int) {
            const std::size_t at = done + offset;
            run.results[at] = {list.scenarios[at],
                               run_one(game, list.scenarios[at], line_counts[at])};
        });
        for (const std::size_t end = done + count; done < end; ++done) {
            const std::optional<table::Fault>& failure = run.results[done].outcome.failure;
            runaways += failure && failure->costly ? 1 : 0;
        }
    }
    run.results.resize(done);
    if (done < list.scenarios.size()) {
        run.fault = {
            .code = Code::scenario_failed,
            .message = fmt::format("{} not run, because earlier ones never ended",
                                   counted(static_cast<std::int64_t>(list.scenarios.size() - done),
                                           "scenario was", "scenarios were")),
            .hint = "mend those, and check again",
            .place = list.scenarios[done].place};
    }
    for (const std::vector<std::int64_t>& counts : line_counts) {
        for (std::size_t line = 0; line < counts.size(); ++line) {
            if (counts[line] > 0) run.lines.insert(static_cast<int>(line));
        }
    }
    for (const ScenarioResult& result : run.results) {
        run.rules.insert(result.outcome.rules.begin(), result.outcome.rules.end());
    }
    return run;
}

void report_scenarios(const Game& game, const ScenarioRun& run, std::vector<table::Fault> reported,
                      Diagnostics& diagnostics) {
    if (run.fault) diagnostics.add(describe_fault(*run.fault));
    for (const ScenarioResult& result : run.results) {
        if (result.passed()) {
            report_proven(game, result, reported, diagnostics);
        } else {
            report_failure(result, diagnostics);
            reported.push_back(*result.outcome.failure);
        }
    }
}

} // namespace playproof::playtest
