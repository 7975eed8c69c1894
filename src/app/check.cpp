#include "app/check.hpp"

#include "app/models.hpp"
#include "app/preflight.hpp"
#include "audit/declarations.hpp"
#include "base/interrupt.hpp"
#include "game/counts.hpp"
#include "playtest/exhaustive.hpp"
#include "report/check_report.hpp"

namespace playproof::app {
namespace {

playtest::Plan plan_check(const Project& project, const CheckSettings& settings,
                          Diagnostics& diagnostics) {
    playtest::Plan plan{.player_counts = project.player_counts(),
                        .seed = project.request.seed,
                        .bots = bots::parse_bots(settings.bots, project.game, diagnostics),
                        .schedule = schedule_of(project.request, {.shard = settings.shard})};
    plan.games = project.request.games.value_or(plan.games);
    if (settings.exhaustive && !runs::are_random(plan.bots)) {
        diagnostics.refuse(Code::usage, "--exhaustive makes every choice, so it takes no --bots",
                           {}, "leave out one of the two");
    }
    if (settings.shard && (settings.exhaustive || settings.time)) {
        refuse_shard_with("--exhaustive or --time", diagnostics);
    }
    if (settings.shard || settings.exhaustive) refuse_game_without_rules(project.game, diagnostics);
    return plan;
}

void check_components(const Project& project, const CheckSettings& settings,
                      Diagnostics& diagnostics) {
    check_counts(project.game, diagnostics);
    audit::check_musts(project.game, diagnostics);
    if (settings.preflight) preflight(project, diagnostics);
}

Outcome tell_check(const Project& project, const CheckSettings& settings,
                   const playtest::Plan& plan, const playtest::Playtest* playtest,
                   OutputFiles& files, Diagnostics& diagnostics) {
    if (playtest) {
        playtest::report_playtest(project.game, *playtest,
                                  {project.request.game, project.output / settings.replays}, files,
                                  diagnostics);
    }
    if (stop_requested()) {
        diagnostics.error(Code::interrupted,
                          "the check was interrupted, so it proves less than it would", {},
                          "let it finish, or give --games or --time to make it shorter");
    }
    settle_findings(project, diagnostics);
    const Request& request = project.request;
    const report::CheckReport report{project.game, plan,           playtest,
                                     diagnostics,  request.strict, settings.exhaustive};
    return {report::check_text(report, {request.colour, settings.details}),
            report::check_json(report)};
}

Value check_shard_settings(const Game& game, const CheckSettings& settings,
                           const playtest::Plan& plan) {
    Value stored = Value::Map{{"bots", settings.bots},
                              {"strategies", runs::hash_strategies(plan.bots).hex()},
                              {"details", settings.details},
                              {"player_range", game.players.to_text()}};
    runs::store_model(plan.bots, stored);
    return stored;
}

} // namespace

Outcome check(const Project& project, const CheckSettings& settings, OutputFiles& files,
              Diagnostics& diagnostics) {
    const Game& game = project.game;
    playtest::Plan plan = plan_check(project, settings, diagnostics);
    if (!settings.shard) check_components(project, settings, diagnostics);
    if (diagnostics.refused()) return {};
    if (game.rules) supply_model(project, plan.bots);
    if (settings.shard) {
        return shard_outcome(project, "check", *settings.shard,
                             check_shard_settings(game, settings, plan),
                             playtest::play_shard(game, plan));
    }
    if (!game.rules) return tell_check(project, settings, plan, nullptr, files, diagnostics);
    if (settings.time) plan.schedule.deadline = runs::seconds_from_now(*settings.time / 2);
    const playtest::LineTrace trace = playtest::trace_lines(game, plan);
    if (settings.time) plan.schedule.deadline = runs::seconds_from_now(*settings.time);
    std::vector<playtest::Tally> runs =
        settings.exhaustive ? playtest::walk_or_sample(trace, plan, settings.nodes, diagnostics)
                            : playtest::play_with_probes(trace, plan);
    const playtest::Playtest playtest = playtest::conclude(game, plan, trace, std::move(runs));
    return tell_check(project, settings, plan, &playtest, files, diagnostics);
}

Outcome check(const Project& project, const CheckSettings& settings, Diagnostics& diagnostics) {
    OutputFiles files(project.output_folder());
    Outcome outcome = check(project, settings, files, diagnostics);
    files.commit(diagnostics);
    return outcome;
}

Outcome merge_check(const Project& project, const runs::ShardSet& shards,
                    Diagnostics& diagnostics) {
    const Stored saved = shards.settings();
    const CheckSettings settings{.bots = saved["bots"].text(), .details = saved["details"].flag()};
    playtest::Plan plan = plan_check(project, settings, diagnostics);
    check_components(project, settings, diagnostics);
    if (diagnostics.refused()) return {};
    supply_model(project, plan.bots);
    shards.require_settings(check_shard_settings(project.game, settings, plan), project.game);
    const playtest::Playtest playtest = playtest::merge_playtest(project.game, plan, shards);
    OutputFiles files(project.output_folder());
    Outcome outcome = tell_check(project, settings, plan, &playtest, files, diagnostics);
    files.commit(diagnostics);
    return outcome;
}

} // namespace playproof::app
