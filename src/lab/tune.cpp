#include "lab/tune.hpp"

#include "playtest/fault_findings.hpp"
#include "rules/script_facts.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace playproof::lab {
namespace {

constexpr double sweep_budget = main_budget * 2;
constexpr std::int64_t most_sweep_games = 4'000;
constexpr std::int64_t fewest_sweep_games = 50;
/// The confirmation has this many times the games of one candidate.
constexpr std::int64_t confirming_factor = 2;
constexpr std::uint64_t confirming_stream = 0xC0F1;

TriedValues tried_values(const TunePlan& plan, Value::Map settings,
                         std::span<const Recording> by_count) {
    TriedValues candidate{std::move(settings)};
    for (const Recording& result : by_count) {
        const MetricTotal finished = result.sums.read(Metric::finished);
        candidate.games += finished.games;
        candidate.broken += finished.games - std::llround(finished.sum.value());
    }
    for (const TuneTarget& target : plan.targets) {
        auto& figures = candidate.figures.emplace_back();
        for (const Recording& result : by_count) {
            figures.push_back(estimate_of(result.sums, target.metric, target.subject));
            if (!figures.back()) {
                ++candidate.unmeasured;
                continue;
            }
            const auto count = static_cast<double>(by_count.size());
            candidate.miss += std::pow(target.miss(figures.back()->value), 2) / count;
            candidate.stray += std::pow(target.stray(figures.back()->value), 2) / count;
        }
    }
    candidate.miss = std::sqrt(candidate.miss);
    return candidate;
}

void confirm(const TunePlan& plan, Tuning& tuning, const Schedule& schedule) {
    const std::size_t counts = plan.player_counts.size();
    std::vector<Experiment> experiments;
    for (const Value::Map& settings : {tuning.sweep.front().settings, Value::Map()}) {
        for (Experiment experiment : std::span(plan.experiments).first(counts)) {
            experiment.batch.settings = settings;
            experiment.batch.seed = Random::derive(plan.seed, confirming_stream);
            experiment.batch.games *= confirming_factor;
            experiments.push_back(std::move(experiment));
        }
    }
    const Recordings results = run_experiments(experiments, schedule);
    tuning.end = std::max(tuning.end, results.end);
    TriedValues best =
        tried_values(plan, tuning.sweep.front().settings, std::span(results.of).first(counts));
    if (best.games == 0) return;
    tuning.standing = best.broken > 0 ? Standing::missed : Standing::met;
    for (std::size_t at = 0; at < plan.targets.size(); ++at) {
        for (const auto& figure : best.figures[at]) {
            tuning.standing = std::max(tuning.standing, standing_of(plan.targets[at], figure));
        }
    }
    tuning.confirmed = std::move(best);
    tuning.current = tried_values(plan, {}, std::span(results.of).last(counts));
}

void report_why_hopeless(const Game& game, const Forecast& forecast, Diagnostics& diagnostics) {
    std::map<playtest::FaultKey, table::Fault> faults;
    for (const playtest::Tally& run : forecast.trace().tallies) {
        for (const auto& [key, count] : run.faults.all()) faults.emplace(key, count.shortest.fault);
    }
    if (const auto& fault = forecast.trace().score_fault)
        faults.emplace(playtest::FaultKey::of(*fault), *fault);
    for (const auto& [key, fault] : faults) {
        Diagnostic& finding = diagnostics.add(playtest::describe_fault(fault));
        finding.place = {game.rules, finding.place.line};
        finding.notes.emplace_back("tune starts from a game that ends: mend this, or give --set");
    }
}

} // namespace

std::optional<TunePlan> plan_tuning(TunePlan plan, std::optional<std::int64_t> games, int jobs,
                                    Diagnostics& diagnostics) {
    const Forecast forecast(*plan.game, plan.player_counts, plan.seed, jobs);
    if (forecast.hopeless()) {
        report_why_hopeless(*plan.game, forecast, diagnostics);
        return std::nullopt;
    }
    suit_targets(plan.targets, *plan.game, forecast, diagnostics);
    if (diagnostics.refused()) return std::nullopt;
    if (plan.bots.empty()) plan.bots = {forecast.default_bot()};
    plan.candidates = combinations(plan.ranges);
    const auto runs = static_cast<double>(plan.candidates.size() + 2 * confirming_factor);
    Experiment experiment{
        {.game = plan.game,
         .bots = plan.bots,
         .seed = plan.seed,
         .games = games.value_or(games_within(sweep_budget, forecast.work(plan.bots) * runs,
                                              fewest_sweep_games, most_sweep_games))},
        {.cooperative = forecast.cooperative()}};
    for (const TuneTarget& target : plan.targets) {
        const Metric metric = target.metric;
        experiment.watch.kept.push_back(metric);
        experiment.watch.cards |= metric >= Metric::card_seen;
        experiment.watch.leads |= metric == Metric::lead_changes || metric == Metric::leader_wins;
        experiment.watch.cooperative |= metric == Metric::win_rate;
    }
    for (const Value::Map& settings : plan.candidates) {
        for (const int players : plan.player_counts) {
            experiment.batch.settings = settings;
            experiment.batch.players = players;
            experiment.batch.work_per_game = forecast.work(players, plan.bots);
            plan.experiments.push_back(experiment);
        }
    }
    return plan;
}

std::string_view standing_name(Standing standing) {
    constexpr std::array names{"met", "likely", "close", "missed"};
    return names[static_cast<std::size_t>(standing)];
}

Standing standing_of(const TuneTarget& target, const std::optional<Estimate>& figure) {
    if (!figure || figure->high < target.low || figure->low > target.high) return Standing::missed;
    if (figure->low >= target.low && figure->high <= target.high) return Standing::met;
    return target.miss(figure->value) == 0 ? Standing::likely : Standing::close;
}

Tuning finish_tuning(const TunePlan& plan, const Recordings& sweep, const Schedule& schedule,
                     Diagnostics& diagnostics) {
    Tuning tuning{.end = sweep.end};
    const std::size_t counts = plan.player_counts.size();
    for (std::size_t at = 0; at < plan.candidates.size(); ++at) {
        TriedValues candidate = tried_values(plan, plan.candidates[at],
                                             std::span(sweep.of).subspan(at * counts, counts));
        if (candidate.games > 0) tuning.sweep.push_back(std::move(candidate));
    }
    std::ranges::stable_sort(tuning.sweep, {}, [](const TriedValues& candidate) {
        return std::tuple(candidate.broken > 0, candidate.unmeasured, candidate.miss,
                          candidate.stray);
    });
    if (!tuning.sweep.empty() && sweep.end != RunEnd::interrupted) {
        confirm(plan, tuning, schedule);
    }
    note_interruption(diagnostics);
    if (tuning.confirmed && tuning.standing == Standing::missed) {
        diagnostics.warn(Code::target_missed, "none of the values tried meets every target", {},
                         "try wider ranges, vary something more, or ease a target");
    }
    return tuning;
}

} // namespace playproof::lab
