#include "lab/tune.hpp"

#include "lab/study.hpp"
#include "playtest/fault_findings.hpp"
#include "rules/script_facts.hpp"

#include <fmt/core.h>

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

/// The sweep's candidates that the model trains on, at most.
constexpr std::size_t most_editions = 11;

bool is_of_worth(const TuneTarget& target) { return target.metric == Metric::card_worth; }

/// A dearer card on the table is offered in fewer games, and may decide each of those all the more.
/// So its worth is taken over every game.
std::optional<Estimate> worth_of(const MetricSums& free, const MetricSums& barred,
                                 const Gateway& gateway) {
    const std::string card = gateway.is_own ? gateway.design.key : "";
    const MetricTotal with = free.read(Metric::own_win, card),
                      without = barred.read(Metric::own_win, card);
    if (with.games == 0 || without.games == 0) return std::nullopt;
    return paired_difference(with, without).estimate();
}

/// Of the cards whose worth is a target, in order. Refuses one that no player takes.
Gateways gateways_of_targets(const TunePlan& plan, const Forecast& forecast, int jobs,
                             Diagnostics& diagnostics) {
    Gateways found;
    std::optional<CardSurvey> survey;
    for (const TuneTarget& target : plan.targets) {
        if (!is_of_worth(target)) continue;
        if (!survey) {
            survey = survey_cards(*plan.game, plan.player_counts.front(), forecast,
                                  plan.bots.front(), plan.seed, jobs);
        }
        const auto gateway = std::ranges::find(survey->gateways, target.subject,
                                               [](const Gateway& each) { return each.design.key; });
        if (gateway != survey->gateways.end()) {
            found.push_back(*gateway);
            continue;
        }
        diagnostics.refuse(Code::bad_target,
                           fmt::format("--target {} cannot be measured in this game", target.typed),
                           plan.game->place,
                           "no player chooses to take or play that card; try card-win");
    }
    return found;
}

/// One model for the game as it is and for candidates from across the sweep.
void train_for_sweep(TunePlan& plan, const bots::ModelPtr& model, const Gateways& gateways,
                     int jobs) {
    const std::size_t count = std::min(plan.candidates.size(), most_editions);
    std::vector<Game> games;
    for (std::size_t at = 0; at < count; ++at) {
        Diagnostics checked_before;
        const std::size_t candidate =
            at * (plan.candidates.size() - 1) / std::max<std::size_t>(count - 1, 1);
        games.push_back(with_settings(*plan.game, plan.candidates[candidate], checked_before));
    }
    std::vector<const Game*> editions{plan.game};
    for (const Game& game : games) editions.push_back(&game);
    std::vector<bots::Restriction> drills;
    for (const Gateway& gateway : gateways)
        drills.push_back(gateway.restriction(bots::Restriction::Kind::bar));
    give_model(plan.bots,
               model_for_all(model, editions, plan.player_counts, std::move(drills), jobs));
}

/// Sets the plan's bots. Gives the gateways of the cards whose worth is a target.
Gateways cast(TunePlan& plan, const Casting& casting, const Forecast& forecast, int jobs,
              Diagnostics& diagnostics) {
    const auto of_worth = std::ranges::find_if(plan.targets, is_of_worth);
    const bool needs_learned = of_worth != plan.targets.end();
    plan.bots =
        needs_learned && casting.bots.empty() ? Bots{learned_bot()} : casting.chosen(forecast);
    if (needs_learned && name_of(plan.bots) != "learned") {
        diagnostics.refuse(
            Code::bad_target,
            fmt::format("--target {} is measured by the learned bot", of_worth->typed), {},
            "leave out --bots");
        return {};
    }
    if (!need_a_model(plan.bots)) return {};
    const bots::ModelPtr model = casting.model();
    give_model(plan.bots, model);
    Gateways gateways = gateways_of_targets(plan, forecast, jobs, diagnostics);
    if (!diagnostics.refused()) train_for_sweep(plan, model, gateways, jobs);
    return gateways;
}

TriedValues tried_values(const TunePlan& plan, Value::Map settings,
                         std::span<const Recording> results) {
    TriedValues candidate{std::move(settings)};
    for (const Recording& result : results) {
        const MetricTotal finished = result.sums.read(Metric::finished);
        candidate.games += finished.games;
        candidate.broken += finished.games - std::llround(finished.sum.value());
    }
    const std::size_t stride = results.size() / plan.player_counts.size();
    const auto& gateways = plan.experiments.front().watch.gateways;
    std::size_t bars = 0;
    for (const TuneTarget& target : plan.targets) {
        auto& figures = candidate.figures.emplace_back();
        bars += is_of_worth(target) ? 1 : 0;
        for (std::size_t at = 0; at < results.size(); at += stride) {
            const MetricSums& sums = results[at].sums;
            figures.push_back(is_of_worth(target)
                                  ? worth_of(sums, results[at + bars].sums, gateways->at(bars - 1))
                                  : estimate_of(sums, target.metric, target.subject));
            if (!figures.back()) {
                ++candidate.unmeasured;
                continue;
            }
            const auto count = static_cast<double>(plan.player_counts.size());
            candidate.miss += std::pow(target.miss(figures.back()->value), 2) / count;
            candidate.stray += std::pow(target.stray(figures.back()->value), 2) / count;
        }
    }
    candidate.miss = std::sqrt(candidate.miss);
    return candidate;
}

void confirm(const TunePlan& plan, Tuning& tuning, const Schedule& schedule) {
    const std::size_t counts = plan.experiments_each();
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

std::optional<TunePlan> plan_tuning(TunePlan plan, const Casting& casting,
                                    std::optional<std::int64_t> games, int jobs,
                                    Diagnostics& diagnostics) {
    const Forecast forecast(*plan.game, plan.player_counts, plan.seed, jobs);
    if (forecast.hopeless()) {
        report_why_hopeless(*plan.game, forecast, diagnostics);
        return std::nullopt;
    }
    suit_targets(plan.targets, *plan.game, forecast, diagnostics);
    if (diagnostics.refused()) return std::nullopt;
    plan.candidates = combinations(plan.ranges);
    const auto gateways =
        std::make_shared<const Gateways>(cast(plan, casting, forecast, jobs, diagnostics));
    if (diagnostics.refused()) return std::nullopt;
    const auto runs = static_cast<double>((plan.candidates.size() + 2 * confirming_factor) *
                                          (1 + gateways->size()));
    Experiment experiment{
        {.game = plan.game,
         .bots = plan.bots,
         .seed = plan.seed,
         .games = games.value_or(games_within(sweep_budget, forecast.work(plan.bots) * runs,
                                              fewest_sweep_games, most_sweep_games))},
        {.cooperative = forecast.cooperative()}};
    for (const TuneTarget& target : plan.targets) {
        const Metric metric = target.metric;
        experiment.watch.kept.push_back(is_of_worth(target) ? Metric::own_win : metric);
        if (is_of_worth(target)) experiment.watch.gateways = gateways;
        experiment.watch.cards |= metric >= Metric::card_seen && !is_of_worth(target);
        experiment.watch.leads |= metric == Metric::lead_changes || metric == Metric::leader_wins;
        experiment.watch.cooperative |= metric == Metric::win_rate;
    }
    for (const Value::Map& settings : plan.candidates) {
        for (const int players : plan.player_counts) {
            experiment.batch.settings = settings;
            experiment.batch.players = players;
            experiment.batch.work_per_game = forecast.work(players, plan.bots);
            plan.experiments.push_back(experiment);
            for (const Gateway& gateway : *gateways) {
                bots::BotSpec barred = plan.bots.front();
                barred.restrictions = {gateway.restriction(bots::Restriction::Kind::bar)};
                plan.experiments.push_back(
                    restricted_play(experiment.batch, barred, gateways, forecast.cooperative()));
            }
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
    const std::size_t counts = plan.experiments_each();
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
    bots::BotEffort effort;
    for (const Recording& result : sweep.of) effort += result.effort;
    playtest::note_fallbacks(*plan.game, effort, diagnostics);
    note_interruption(diagnostics);
    if (tuning.confirmed && tuning.standing == Standing::missed) {
        diagnostics.warn(Code::target_missed, "none of the values tried meets every target", {},
                         "try wider ranges, vary something more, or ease a target");
    }
    return tuning;
}

} // namespace playproof::lab
