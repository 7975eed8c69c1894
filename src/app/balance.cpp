#include "app/balance.hpp"

#include "app/balance_pictures.hpp"
#include "base/diagnostic_output.hpp"
#include "base/interrupt.hpp"
#include "base/json.hpp"
#include "game/counts.hpp"
#include "lab/balance/findings.hpp"
#include "playtest/fault_findings.hpp"
#include "report/lab/balance_report.hpp"

#include <fmt/core.h>

namespace playproof::app {
namespace {

constexpr int balance_format = 1;

lab::BalanceRequest balance_request(const Project& project, const BalanceSettings& settings,
                                    Diagnostics& diagnostics) {
    lab::BalanceRequest request{
        .casting = casting_of(project, settings.play,
                              check_play_settings(project, settings.play, diagnostics)),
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

Value balance_shard_settings(const Game& game, const BalanceSettings& settings,
                             const lab::BalanceRequest& request, const lab::BalancePlan& plan) {
    runs::Bots all = request.ladder.value_or(runs::Bots());
    all.insert(all.end(), request.casting.bots.begin(), request.casting.bots.end());
    Value stored =
        Value::Map{{"bots", settings.play.bots ? *settings.play.bots : Value()},
                   {"ladder", settings.ladder ? *settings.ladder : Value()},
                   {"strategies", runs::hash_strategies(all).add(game.players.to_text()).hex()}};
    for (const lab::Experiment& experiment : plan.experiments) {
        runs::store_model(experiment.batch.bots, stored);
        if (experiment.batch.challenger) runs::store_model({*experiment.batch.challenger}, stored);
    }
    return stored;
}

lab::Forecast forecast_of(const Project& project) {
    return {project.game, project.player_counts(), project.request.seed, project.request.jobs};
}

struct ReportPaths {
    fs::path page, json, figures, cards;

    explicit ReportPaths(const fs::path& folder)
        : page(folder / "balance.html"), json(folder / "balance.json"),
          figures(folder / "balance.csv"), cards(folder / "balance-cards.csv") {}
};

/// The game and its selection, as they would be typed again.
std::string as_typed(const Request& request) {
    std::string words = playtest::shell_word(request.game.string());
    for (const std::string& variant : request.selection.variants) {
        words += " --variant " + playtest::shell_word(variant);
    }
    for (const auto& [name, value] : request.selection.settings) {
        words += " --set " + playtest::shell_word(name + '=' + value.to_text());
    }
    return request.output ? words + " -o " + playtest::shell_word(request.output->string()) : words;
}

/// What is played after the main games, by one process.
lab::Inquiry inquire(const Project& project, const lab::Forecast& forecast,
                     const lab::BalancePlan& plan, const runs::Schedule& schedule,
                     Diagnostics& diagnostics) {
    lab::Inquiry inquiry{
        .game_as_typed = as_typed(project.request),
        .contest = lab::hold_contest(project.game, forecast, plan, schedule, diagnostics)};
    if (plan.is_learnt() && !plan.experiments.empty() && !stop_requested()) {
        inquiry.study = lab::study_cards(
            {&project.game, plan.bots.front().model, plan.seed, plan.scale}, forecast, schedule);
    }
    return inquiry;
}

Outcome tell_balance(const Project& project, const lab::Forecast& forecast,
                     const lab::BalancePlan& plan, const lab::Recordings& results,
                     const runs::Schedule& schedule, playtest::PlayedIn played_in,
                     Diagnostics& diagnostics) {
    const Game& game = project.game;
    const lab::Balance balance = lab::assess_balance(
        game, plan, results, inquire(project, forecast, plan, schedule, diagnostics));
    const playtest::Playtest playtest =
        lab::review_play(game, forecast, plan, results, project.request.jobs, played_in);

    OutputFiles files(project.output_folder());
    // The check's replays are of other games, and stay as they are.
    const playtest::ReplayPaths paths{project.request.game, project.output / "balance" / "replays"};
    check_counts(game, diagnostics);
    playtest::report_playtest(game, playtest, paths, files, diagnostics);
    lab::report_stalemate(balance, diagnostics);
    lab::note_interruption(diagnostics);
    settle_findings(project, diagnostics);

    layout::Composer composer(game);
    const report::BalanceReport report{
        balance, playtest, diagnostics,
        draw_balance_pictures(balance, composer, project.request.jobs)};
    Value json = report::balance_json(report);
    json.set("findings", to_findings(diagnostics)).set("format", balance_format);
    const ReportPaths written(project.output);
    files.write(written.page, report::balance_html(report));
    files.write(written.json, to_json(json));
    files.write(written.figures, report::figures_csv(balance));
    files.write(written.cards, report::cards_csv(balance));
    files.commit(diagnostics);
    return {report::balance_text(balance, project.request.colour) +
                fmt::format("The whole report is {}, with JSON and CSV beside it.\n",
                            written.page.string()),
            std::move(json)};
}

} // namespace

Outcome balance(const Project& project, const BalanceSettings& settings, Diagnostics& diagnostics) {
    const lab::BalanceRequest request = balance_request(project, settings, diagnostics);
    if (diagnostics.refused()) return {};
    if (!settings.play.shard) {
        const ReportPaths paths(project.output);
        OutputFiles(project.output_folder())
            .expect({paths.page, paths.json, paths.figures, paths.cards});
    }
    const lab::Forecast forecast = forecast_of(project);
    const lab::BalancePlan plan = lab::plan_balance(forecast, request);
    const runs::Schedule whole = schedule_of(project.request, settings.play);
    const runs::Schedule schedule =
        schedule_of(project.request, settings.play, plan.is_learnt() ? 0.3 : 0.9);
    if (settings.play.shard) {
        return shard_outcome(project, "balance", schedule.shard,
                             balance_shard_settings(project.game, settings, request, plan),
                             lab::play_shard(plan.experiments, schedule));
    }
    const GracefulStop graceful;
    return tell_balance(project, forecast, plan, lab::run_experiments(plan.experiments, schedule),
                        whole, playtest::PlayedIn::this_process, diagnostics);
}

Outcome merge_balance(const Project& project, const runs::ShardSet& shards,
                      Diagnostics& diagnostics) {
    const Stored saved = shards.settings();
    BalanceSettings settings;
    settings.play.bots = saved["bots"].optional_text();
    settings.ladder = saved["ladder"].optional_text();
    lab::BalanceRequest request = balance_request(project, settings, diagnostics);
    if (diagnostics.refused()) return {};
    request.casting.may_train = request.casting.may_train && saved["model"].present();
    request.experiments_played = shards.batches();
    const lab::Forecast forecast = forecast_of(project);
    const lab::BalancePlan plan = lab::plan_balance(forecast, request);
    shards.require_settings(balance_shard_settings(project.game, settings, request, plan),
                            project.game);
    const lab::Recordings results =
        lab::merge_experiments(plan.experiments, shards, project.request.jobs);
    return tell_balance(project, forecast, plan, results, schedule_of(project.request, {}),
                        playtest::played_in(shards), diagnostics);
}

std::string quick_balance_html(const Project& project, layout::Composer& composer,
                               const Diagnostics& findings) {
    const int jobs = project.request.jobs;
    const lab::Forecast forecast(project.game, project.player_counts(), project.request.seed, jobs,
                                 lab::Forecast::Players::random_only);
    const lab::BalancePlan plan =
        lab::plan_balance(forecast, {.seed = project.request.seed, .quick = true});
    const lab::Recordings results = lab::run_experiments(plan.experiments, {.jobs = jobs});
    const lab::Balance balance = lab::assess_balance(composer.game(), plan, results);
    const playtest::Playtest playtest =
        lab::review_play(project.game, forecast, plan, results, jobs);
    return report::balance_html(
        {balance, playtest, findings, draw_balance_pictures(balance, composer, jobs)});
}

} // namespace playproof::app
