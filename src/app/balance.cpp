#include "app/balance.hpp"

#include "app/balance_pictures.hpp"
#include "app/replay_files.hpp"
#include "app/shards.hpp"
#include "base/diagnostic_output.hpp"
#include "base/interrupt.hpp"
#include "base/json.hpp"
#include "game/counts.hpp"
#include "lab/findings.hpp"
#include "report/lab/balance_report.hpp"

#include <fmt/core.h>

namespace playproof::app {
namespace {

constexpr int balance_format = 1;

lab::BalanceRequest balance_request(const Project& project, const BalanceSettings& settings,
                                    Diagnostics& diagnostics) {
    lab::BalanceRequest request{.bots = check_lab_settings(project, settings.play, diagnostics),
                                .games = project.request.games,
                                .seed = project.request.seed};
    if (settings.ladder && project.game.rules) {
        request.ladder.emplace();
        if (*settings.ladder == "none") return request;
        request.ladder = bots::parse_bots(*settings.ladder, project.game, diagnostics);
        std::erase_if(*request.ladder,
                      [](const bots::BotSpec& bot) { return bot.kind == "random"; });
    }
    return request;
}

std::string balance_hash(const Project& project, const lab::BalanceRequest& request) {
    lab::Bots all = request.ladder.value_or(lab::Bots());
    all.insert(all.end(), request.bots.begin(), request.bots.end());
    return lab_hash(project, all);
}

lab::Forecast forecast_of(const Project& project) {
    return {project.game, project.player_counts(), project.request.seed, project.request.jobs};
}

Outcome tell_balance(const Project& project, const lab::Forecast& forecast,
                     const lab::BalancePlan& plan, const lab::Results& results,
                     Diagnostics& diagnostics) {
    const Game& game = project.game;
    const lab::Balance balance = lab::assess_balance(game, plan, results);
    const playtest::Playtest playtest =
        lab::review_play(game, forecast, plan, results, project.request.jobs);

    OutputFiles files;
    // The check's replays are of other games, and stay as they are.
    const Project apart{game, project.request, project.output / "balance"};
    check_counts(game, diagnostics);
    playtest::report_playtest(game, playtest, stage_replays(apart, playtest, files), diagnostics);
    lab::add_bot_findings(balance, plan, results, diagnostics);
    note_interruption(diagnostics);
    settle_findings(project, diagnostics);

    layout::Composer composer(game);
    const report::BalanceReport report{
        balance, playtest, diagnostics,
        draw_balance_pictures(balance, composer, project.request.jobs)};
    Value json = report::balance_json(report);
    json.set("findings", to_findings(diagnostics)).set("format", balance_format);
    const fs::path page = project.output / "balance.html";
    files.write(page, report::balance_html(report));
    files.write(project.output / "balance.json", to_json(json));
    files.write(project.output / "balance.csv", report::figures_csv(balance));
    files.write(project.output / "balance-cards.csv", report::cards_csv(balance));
    files.commit();
    return {
        report::balance_text(balance, project.request.colour) +
            fmt::format("The whole report is {}, with JSON and CSV beside it.\n", page.string()),
        std::move(json)};
}

} // namespace

Outcome balance(const Project& project, const BalanceSettings& settings, Diagnostics& diagnostics) {
    const lab::BalanceRequest request = balance_request(project, settings, diagnostics);
    if (diagnostics.refused()) return {};
    const lab::Forecast forecast = forecast_of(project);
    const lab::BalancePlan plan = lab::plan_balance(forecast, request);
    const lab::Schedule schedule = schedule_of(project.request, settings.play);
    if (settings.play.shard) {
        const Value own = Value::Map{{"bots", settings.play.bots ? *settings.play.bots : Value()},
                                     {"ladder", settings.ladder ? *settings.ladder : Value()},
                                     {"strategies", balance_hash(project, request)}};
        return shard_outcome(project, "balance", schedule.shard, own,
                             lab::save_results(lab::run_experiments(plan.experiments, schedule)));
    }
    const GracefulStop graceful;
    return tell_balance(project, forecast, plan, lab::run_experiments(plan.experiments, schedule),
                        diagnostics);
}

Outcome merge_balance(const Project& project, const ShardSet& shards, Diagnostics& diagnostics) {
    const playtest::Stored saved = shards.settings();
    BalanceSettings settings;
    if (saved["bots"].present()) settings.play.bots = saved["bots"].text();
    if (saved["ladder"].present()) settings.ladder = saved["ladder"].text();
    const lab::BalanceRequest request = balance_request(project, settings, diagnostics);
    if (diagnostics.refused()) return {};
    require_lab_hash(project, balance_hash(project, request), saved["strategies"].text());
    const lab::Forecast forecast = forecast_of(project);
    const lab::BalancePlan plan = lab::plan_balance(forecast, request);
    const lab::Results results = join_lab_shards(project, shards, plan.experiments);
    return tell_balance(project, forecast, plan, results, diagnostics);
}

std::string quick_balance_html(const Project& project, layout::Composer& composer,
                               const Diagnostics& findings) {
    const int jobs = project.request.jobs;
    const lab::Forecast forecast(project.game, project.player_counts(), project.request.seed, jobs,
                                 lab::Forecast::Players::random_only);
    const lab::BalancePlan plan =
        lab::plan_balance(forecast, {.seed = project.request.seed, .quick = true});
    const lab::Results results = lab::run_experiments(plan.experiments, {.jobs = jobs});
    const lab::Balance balance = lab::assess_balance(composer.game(), plan, results);
    const playtest::Playtest playtest =
        lab::review_play(project.game, forecast, plan, results, jobs);
    return report::balance_html(
        {balance, playtest, findings, draw_balance_pictures(balance, composer, jobs)});
}

} // namespace playproof::app
