#include "app/tune.hpp"

#include "base/interrupt.hpp"
#include "report/common.hpp"
#include "report/lab/tune_report.hpp"

namespace playproof::app {
namespace {

std::optional<lab::TunePlan> plan_tune(const Project& project, const TuneSettings& settings,
                                       bool may_train, Diagnostics& diagnostics) {
    const Request& request = project.request;
    lab::TunePlan plan{.game = &project.game,
                       .player_counts = project.player_counts(),
                       .ranges = lab::parse_ranges(settings.ranges, project.game, diagnostics),
                       .targets = lab::parse_targets(settings.targets, diagnostics),
                       .seed = request.seed};
    lab::Casting casting = casting_of(project, settings.play,
                                      check_play_settings(project, settings.play, diagnostics));
    casting.may_train = casting.may_train && may_train;
    if (diagnostics.refused()) return std::nullopt;
    return lab::plan_tuning(std::move(plan), casting, request.games, request.jobs, diagnostics);
}

Outcome tell_tuning(const Project& project, const lab::TunePlan& plan, const lab::Recordings& sweep,
                    const PlaySettings& settings, Diagnostics& diagnostics) {
    runs::Schedule schedule = schedule_of(project.request, settings, 1 - lab::sweep_part_of_time);
    schedule.progress = "Confirming";
    const lab::Tuning tuning = lab::finish_tuning(plan, sweep, schedule, diagnostics);
    return {report::tune_text(plan, tuning, project.request.colour),
            report::tune_json(plan, tuning)};
}

Value tune_shard_settings(const TuneSettings& settings, const lab::TunePlan& plan) {
    const std::string players = plan.game->players.to_text();
    Value stored = Value::Map{{"bots", settings.play.bots ? *settings.play.bots : Value()},
                              {"vary", report::texts_json(settings.ranges)},
                              {"targets", report::texts_json(settings.targets)},
                              {"strategies", runs::hash_strategies(plan.bots).add(players).hex()}};
    runs::store_model(plan.bots, stored);
    return stored;
}

} // namespace

Outcome tune(const Project& project, const TuneSettings& settings, Diagnostics& diagnostics) {
    const std::optional<lab::TunePlan> plan = plan_tune(project, settings, true, diagnostics);
    if (!plan) return {};
    const runs::Schedule schedule =
        schedule_of(project.request, settings.play, lab::sweep_part_of_time);
    if (settings.play.shard) {
        return shard_outcome(project, "tune", schedule.shard, tune_shard_settings(settings, *plan),
                             lab::play_shard(plan->experiments, schedule));
    }
    const GracefulStop graceful;
    const lab::Recordings sweep = lab::run_experiments(plan->experiments, schedule);
    return tell_tuning(project, *plan, sweep, settings.play, diagnostics);
}

Outcome merge_tune(const Project& project, const runs::ShardSet& shards, Diagnostics& diagnostics) {
    const Stored saved = shards.settings();
    TuneSettings settings;
    settings.play.bots = saved["bots"].optional_text();
    settings.ranges = saved["vary"].texts();
    settings.targets = saved["targets"].texts();
    const std::optional<lab::TunePlan> plan =
        plan_tune(project, settings, saved["model"].present(), diagnostics);
    if (!plan) return {};
    shards.require_settings(tune_shard_settings(settings, *plan), project.game);
    const lab::Recordings sweep =
        lab::merge_experiments(plan->experiments, shards, project.request.jobs);
    return tell_tuning(project, *plan, sweep, settings.play, diagnostics);
}

} // namespace playproof::app
