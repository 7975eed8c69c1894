#include "lab/compare.hpp"

#include "base/text.hpp"
#include "lab/designs.hpp"
#include "playtest/fault_findings.hpp"
#include "rules/script_facts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace playproof::lab {
namespace {

constexpr std::int64_t most_compared_games = 5'000;

using Pair = std::array<const MetricSums*, 2>;

bool is_of_cards(Metric metric) {
    return metric >= Metric::card_seen && metric <= Metric::card_win;
}

bool is_compared(Metric metric, std::string_view subject, int players, int overall) {
    if (is_of_cards(metric)) return players == overall;
    if (metric == Metric::seat_win || metric == Metric::seat_win_whole ||
        metric == Metric::seat_score)
        return players != all_counts;
    if (metric == Metric::leader_wins) return subject == "50";
    return metric < Metric::bot_win;
}

std::vector<std::string> subjects_of_either(const Pair& by_count, Metric metric) {
    std::vector<std::string> subjects = by_count[0]->subjects(metric);
    const std::set known(subjects.begin(), subjects.end());
    for (std::string& subject : by_count[1]->subjects(metric)) {
        if (!known.contains(subject)) subjects.push_back(std::move(subject));
    }
    return subjects;
}

void add_changes(Comparison& comparison, const Pair& by_count, int players) {
    std::map<std::string, std::string> titles;
    for (const Design& design : designs_of(*comparison.sides[1].game)) {
        titles[design.key] = design.title;
    }
    const Sample shared =
        by_count[0]->read(Metric::shared_win).sum + by_count[1]->read(Metric::shared_win).sum;
    for (const MetricInfo& each : metrics()) {
        const Metric metric = each.metric;
        // Without shared wins these would repeat their twins, and weaken every other claim.
        if ((metric == Metric::seat_win_whole || metric == Metric::tag_win_split) &&
            shared.value() == 0)
            continue;
        // Many piles would likewise drown the rest, so they are compared once.
        if (metric == Metric::pile_empty && players != comparison.overall) continue;
        for (const std::string& subject : subjects_of_either(by_count, metric)) {
            if (!is_compared(metric, subject, players, comparison.overall)) continue;
            const MetricTotal before = by_count[0]->read(metric, subject);
            const MetricTotal after = by_count[1]->read(metric, subject);
            const std::int64_t games = std::min(before.games, after.games);
            const bool is_absent =
                metric == Metric::rounds && (before.sum + after.sum).value() == 0;
            if (games == 0 || is_absent) continue;
            const Sample difference = after.ratio() - before.ratio();
            const bool are_shares = each.unit == FigureUnit::share;
            const double variance =
                paired_variance(before.ratio(), after.ratio(), games, are_shares);
            Estimate change = estimate_mean(difference, games, variance);
            if (are_shares && games > 1) {
                change.low = std::max(change.low, -1.0);
                change.high = std::min(change.high, 1.0);
            }
            comparison.changes.push_back(
                {metric, subject, label(metric, is_of_cards(metric) ? titles[subject] : subject),
                 players, before.estimate(metric), after.estimate(metric), change,
                 Significance{p_value(difference, games, variance)}});
        }
    }
}

void report_faults_of(const ComparedGame& side, const std::vector<const playtest::Tally*>& tallies,
                      Diagnostics& diagnostics) {
    std::map<playtest::FaultKey, std::pair<const table::Fault*, std::int64_t>> faults;
    std::int64_t games = 0;
    for (const playtest::Tally* tally : tallies) {
        games += tally->games();
        for (const auto& [key, count] : tally->faults.all()) {
            faults.try_emplace(key, &count.shortest.fault, 0).first->second.second += count.games;
        }
    }
    for (const auto& [key, found] : faults) {
        const table::Fault& fault = *found.first;
        Diagnostic diagnostic = playtest::describe_fault(fault);
        diagnostic.message = fmt::format("in {}: {}", side.name, fault.message);
        diagnostic.place = rules::place_in(*side.game, fault);
        diagnostic.hint = "playproof check, on that side and with these bots, saves a replay";
        diagnostic.notes.push_back(
            fmt::format("in {} of {}", thousands(found.second), counted(games, "game")));
        diagnostic.details.set("side", side.name).set("games", found.second);
        diagnostics.add(std::move(diagnostic));
    }
}

/// Those that no game's own faults show.
void report_runaways_of(const ComparedGame& side, const Forecast& forecast,
                        const bots::BotEffort& effort, Diagnostics& diagnostics) {
    const auto add = [&](Diagnostic finding) {
        finding.message = fmt::format("in {}: {}", side.name, finding.message);
        finding.details.set("side", side.name);
        diagnostics.add(std::move(finding));
    };
    const std::optional<table::Fault>& of_score = forecast.trace().score_fault;
    if (of_score && of_score->costly) add(playtest::describe_fault(*of_score));
    Diagnostics notes;
    playtest::note_fallbacks(*side.game, effort, notes);
    for (const Diagnostic& note : notes.all()) add(note);
    if (effort.runaway) add(playtest::describe_imagined(*side.game, *effort.runaway));
}

/// By player count, and then by side.
std::vector<Experiment> plan_comparison(const CompareRequest& request, const Bots& bots,
                                        const std::array<Forecast, 2>& forecasts) {
    if (forecasts[0].hopeless() || forecasts[1].hopeless()) return {};
    const std::int64_t games = request.games.value_or(games_within(
        main_budget, forecasts[0].work(bots) + forecasts[1].work(bots), 20, most_compared_games));
    const bool cooperative = forecasts[0].cooperative() && forecasts[1].cooperative();
    std::vector<Experiment> experiments;
    for (const int players : request.player_counts) {
        for (std::size_t side = 0; side < 2; ++side) {
            experiments.push_back({{.game = request.sides[side].game,
                                    .players = players,
                                    .bots = bots,
                                    .seed = request.seed,
                                    .games = games,
                                    .work_per_game = forecasts[side].work(players, bots)},
                                   {.cards = true, .leads = true, .cooperative = cooperative}});
        }
    }
    return experiments;
}

void settle_changes(Comparison& comparison) {
    Claims claims;
    for (Change& change : comparison.changes) {
        const bool is_overall = change.players == comparison.overall;
        claims.add(is_of_cards(change.metric) ? "cards"
                   : is_overall               ? "overall"
                                              : "by players",
                   change.test);
    }
    comparison.comparisons = claims.settle();
}

} // namespace

std::array<Forecast, 2> forecast_sides(const CompareRequest& request, int jobs) {
    return {Forecast(*request.sides[0].game, request.player_counts, request.seed, jobs),
            Forecast(*request.sides[1].game, request.player_counts, request.seed, jobs)};
}

Bots cast_sides(const CompareRequest& request, const std::array<Forecast, 2>& forecasts, int jobs) {
    Bots bots = request.casting.chosen(forecasts[0]);
    if (!need_a_model(bots) || forecasts[0].hopeless() || forecasts[1].hopeless()) return bots;
    const std::array editions{request.sides[0].game, request.sides[1].game};
    give_model(bots,
               model_for_all(request.casting.model(), editions, request.player_counts, {}, jobs));
    return bots;
}

Comparison compare(const CompareRequest& request, const std::array<Forecast, 2>& forecasts,
                   const Bots& bots, const Schedule& schedule, Diagnostics& diagnostics) {
    if (rules::fingerprint(*request.sides[0].game) == rules::fingerprint(*request.sides[1].game)) {
        diagnostics.warn(Code::same_sides, "the two sides have the same rules, cards and options",
                         {}, "name a variant or a value that the game does not have already");
    }
    const std::vector<int>& counts = request.player_counts;
    const Recordings results = run_experiments(plan_comparison(request, bots, forecasts), schedule);
    Comparison comparison{.sides = request.sides,
                          .player_counts = counts,
                          .overall = counts.size() == 1 ? counts[0] : all_counts,
                          .bot = name_of(bots),
                          .seed = request.seed,
                          .end = results.end};
    std::array<MetricSums, 2> together;
    for (std::size_t side = 0; side < 2; ++side) {
        bots::BotEffort effort;
        std::vector<const playtest::Tally*> tallies;
        for (std::size_t at = side; at < results.of.size(); at += 2) {
            together[side].merge(results.of[at].sums);
            comparison.games[side] += results.of[at].games();
            effort += results.of[at].effort;
            if (results.of[at].tally) tallies.push_back(&*results.of[at].tally);
        }
        if (forecasts[side].hopeless()) {
            for (const playtest::Tally& run : forecasts[side].trace().tallies)
                tallies.push_back(&run);
        }
        report_faults_of(request.sides[side], tallies, diagnostics);
        report_runaways_of(request.sides[side], forecasts[side], effort, diagnostics);
        for (std::string& value : provisional_values(*request.sides[side].game)) {
            if (std::ranges::count(comparison.provisional, value) > 0) continue;
            comparison.provisional.push_back(std::move(value));
        }
    }
    if (counts.size() > 1) add_changes(comparison, {&together[0], &together[1]}, all_counts);
    for (std::size_t at = 0; at < results.of.size(); at += 2) {
        add_changes(comparison, {&results.of[at].sums, &results.of[at + 1].sums}, counts[at / 2]);
    }
    settle_changes(comparison);
    note_interruption(diagnostics);
    return comparison;
}

} // namespace playproof::lab
