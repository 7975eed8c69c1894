#include "lab/tune.hpp"

#include <algorithm>
#include <cmath>

namespace playproof::lab {
namespace {

constexpr double sweep_budget = main_budget * 2;
constexpr std::int64_t most_sweep_games = 4'000;
constexpr std::int64_t fewest_sweep_games = 50;
/// The confirmation has this many times the games of one candidate.
constexpr std::int64_t confirming_factor = 2;
constexpr std::uint64_t confirming_stream = 0xC0F1;

Trial trial_of(const TunePlan& plan, Value::Map settings, std::span<const Result> by_count) {
    Trial trial{std::move(settings)};
    for (const Result& result : by_count) {
        const Reading finished = result.ledger.read(Metric::finished);
        trial.games += finished.games;
        trial.broken += finished.games - std::llround(finished.sum.value());
    }
    for (const Target& target : plan.targets) {
        auto& figures = trial.figures.emplace_back();
        for (const Result& result : by_count) {
            figures.push_back(estimate_of(result.ledger, target.metric, target.subject));
            if (!figures.back()) {
                ++trial.unmeasured;
                continue;
            }
            const auto count = static_cast<double>(by_count.size());
            trial.miss += std::pow(target.miss(figures.back()->value), 2) / count;
            trial.stray += std::pow(target.stray(figures.back()->value), 2) / count;
        }
    }
    trial.miss = std::sqrt(trial.miss);
    return trial;
}

void confirm(const TunePlan& plan, Tuning& tuning, const Schedule& schedule) {
    const std::size_t counts = plan.player_counts.size();
    std::vector<Experiment> experiments;
    for (const Value::Map& settings : {tuning.sweep.front().settings, Value::Map()}) {
        for (Experiment experiment : std::span(plan.experiments).first(counts)) {
            experiment.settings = settings;
            experiment.seed = Random::derive(plan.seed, confirming_stream);
            experiment.games *= confirming_factor;
            experiments.push_back(std::move(experiment));
        }
    }
    const Results results = run_experiments(experiments, schedule);
    tuning.end = std::max(tuning.end, results.end);
    Trial best = trial_of(plan, tuning.sweep.front().settings, std::span(results.of).first(counts));
    if (best.games == 0) return;
    tuning.standing = best.broken > 0 ? Standing::missed : Standing::met;
    for (std::size_t at = 0; at < plan.targets.size(); ++at) {
        for (const auto& figure : best.figures[at]) {
            tuning.standing = std::max(tuning.standing, standing_of(plan.targets[at], figure));
        }
    }
    tuning.confirmed = std::move(best);
    tuning.current = trial_of(plan, {}, std::span(results.of).last(counts));
}

} // namespace

TunePlan plan_tuning(TunePlan plan, const Forecast& forecast, std::optional<std::int64_t> games) {
    if (plan.bots.empty()) plan.bots = {forecast.default_bot()};
    plan.candidates = combinations(plan.ranges);
    const auto runs = static_cast<double>(plan.candidates.size() + 2 * confirming_factor);
    Experiment experiment{
        .game = plan.game,
        .bots = plan.bots,
        .seed = plan.seed,
        .games = games.value_or(games_within(sweep_budget, forecast.work(plan.bots) * runs,
                                             fewest_sweep_games, most_sweep_games)),
        .watch = {.cooperative = forecast.cooperative()}};
    for (const Target& target : plan.targets) {
        const Metric metric = target.metric;
        experiment.kept.push_back(metric);
        experiment.watch.cards |= metric >= Metric::card_seen;
        experiment.watch.leads |= metric == Metric::lead_changes || metric == Metric::leader_wins;
        experiment.watch.cooperative |= metric == Metric::win_rate;
    }
    for (const Value::Map& settings : plan.candidates) {
        for (const int players : plan.player_counts) {
            experiment.settings = settings;
            experiment.players = players;
            experiment.work_per_game = forecast.work(players, plan.bots);
            plan.experiments.push_back(experiment);
        }
    }
    return plan;
}

std::string_view standing_name(Standing standing) {
    constexpr std::array names{"met", "likely", "close", "missed"};
    return names[static_cast<std::size_t>(standing)];
}

Standing standing_of(const Target& target, const std::optional<Estimate>& figure) {
    if (!figure || figure->high < target.low || figure->low > target.high) return Standing::missed;
    if (figure->low >= target.low && figure->high <= target.high) return Standing::met;
    return target.miss(figure->value) == 0 ? Standing::likely : Standing::close;
}

Tuning finish_tuning(const TunePlan& plan, const Results& sweep, const Schedule& schedule) {
    Tuning tuning{.end = sweep.end};
    const std::size_t counts = plan.player_counts.size();
    for (std::size_t at = 0; at < plan.candidates.size(); ++at) {
        Trial trial =
            trial_of(plan, plan.candidates[at], std::span(sweep.of).subspan(at * counts, counts));
        if (trial.games > 0) tuning.sweep.push_back(std::move(trial));
    }
    std::ranges::stable_sort(tuning.sweep, {}, [](const Trial& trial) {
        return std::tuple(trial.broken > 0, trial.unmeasured, trial.miss, trial.stray);
    });
    if (!tuning.sweep.empty() && sweep.end != playtest::RunEnd::interrupted) {
        confirm(plan, tuning, schedule);
    }
    return tuning;
}

} // namespace playproof::lab
