#include "app/tune.hpp"

#include "app/shards.hpp"
#include "base/interrupt.hpp"
#include "playtest/fault_findings.hpp"
#include "report/lab/common.hpp"
#include "report/lab/tune_report.hpp"

namespace playproof::app {
namespace {

/// Of `--time`; the rest is for the confirmation.
constexpr double sweep_part_of_time = 0.75;

void report_why_hopeless(const Game& game, const lab::Forecast& forecast,
                         Diagnostics& diagnostics) {
    for (const auto& [key, count] : forecast.pilot().tallies.front().faults.all()) {
        Diagnostic& finding = diagnostics.add(playtest::describe_fault(count.shortest.fault));
        finding.place = {game.rules, finding.place.line};
        finding.notes.emplace_back("tune starts from a game that ends: mend this, or give --set");
    }
}

std::optional<lab::TunePlan> plan_tune(const Project& project, const TuneSettings& settings,
                                       Diagnostics& diagnostics) {
    const Request& request = project.request;
    lab::TunePlan plan{.game = &project.game,
                       .player_counts = project.player_counts(),
                       .ranges = lab::parse_ranges(settings.ranges, project.game, diagnostics),
                       .targets = lab::parse_targets(settings.targets, diagnostics),
                       .bots = check_lab_settings(project, settings.play, diagnostics),
                       .seed = request.seed};
    if (diagnostics.refused()) return std::nullopt;
    const lab::Forecast forecast(project.game, plan.player_counts, request.seed, request.jobs);
    if (forecast.hopeless()) {
        report_why_hopeless(project.game, forecast, diagnostics);
        return std::nullopt;
    }
    lab::suit_targets(plan.targets, project.game, forecast, diagnostics);
    if (diagnostics.refused()) return std::nullopt;
    return lab::plan_tuning(std::move(plan), forecast, request.games);
}

Outcome tell_tuning(const Project& project, const lab::TunePlan& plan, const lab::Results& sweep,
                    lab::Schedule schedule, Diagnostics& diagnostics) {
    schedule.progress = "Confirming";
    const lab::Tuning tuning = lab::finish_tuning(plan, sweep, schedule);
    note_interruption(diagnostics);
    if (tuning.confirmed && tuning.standing == lab::Standing::missed) {
        diagnostics.warn(Code::target_missed, "none of the values tried meets every target", {},
                         "try wider ranges, vary something more, or ease a target");
    }
    return {report::tune_text(plan, tuning, project.request.colour),
            report::tune_json(plan, tuning)};
}

std::vector<std::string> stored_texts(const playtest::Stored& stored) {
    std::vector<std::string> texts;
    for (const playtest::Stored& item : stored.items()) texts.push_back(item.text());
    return texts;
}

} // namespace

Outcome tune(const Project& project, const TuneSettings& settings, Diagnostics& diagnostics) {
    const std::optional<lab::TunePlan> plan = plan_tune(project, settings, diagnostics);
    if (!plan) return {};
    lab::Schedule schedule = schedule_of(project.request, settings.play);
    if (settings.play.shard) {
        const Value own = Value::Map{{"bots", settings.play.bots ? *settings.play.bots : Value()},
                                     {"vary", report::texts_json(settings.ranges)},
                                     {"targets", report::texts_json(settings.targets)},
                                     {"strategies", lab_hash(project, plan->bots)}};
        return shard_outcome(project, "tune", schedule.shard, own,
                             lab::save_results(lab::run_experiments(plan->experiments, schedule)));
    }
    const GracefulStop graceful;
    const std::optional<double> time = settings.play.time;
    if (time) schedule.seconds = *time * sweep_part_of_time;
    const lab::Results sweep = lab::run_experiments(plan->experiments, schedule);
    if (time) schedule.seconds = *time * (1 - sweep_part_of_time);
    return tell_tuning(project, *plan, sweep, schedule, diagnostics);
}

Outcome merge_tune(const Project& project, const ShardSet& shards, Diagnostics& diagnostics) {
    const playtest::Stored saved = shards.settings();
    TuneSettings settings{.ranges = stored_texts(saved["vary"]),
                          .targets = stored_texts(saved["targets"])};
    if (saved["bots"].present()) settings.play.bots = saved["bots"].text();
    const std::optional<lab::TunePlan> plan = plan_tune(project, settings, diagnostics);
    if (!plan) return {};
    require_lab_hash(project, lab_hash(project, plan->bots), saved["strategies"].text());
    const lab::Results sweep = join_lab_shards(project, shards, plan->experiments);
    return tell_tuning(project, *plan, sweep, schedule_of(project.request, {}), diagnostics);
}

} // namespace playproof::app
