#include "app/check.hpp"

#include "app/preflight.hpp"
#include "app/replay_files.hpp"
#include "app/shards.hpp"
#include "base/fingerprint.hpp"
#include "base/interrupt.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "game/counts.hpp"
#include "playtest/exhaustive.hpp"
#include "report/check_report.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::app {
namespace {

using playtest::Tally;

constexpr std::int64_t default_check_games = 2'000;

void refuse_clashing_flags(const Game& game, const CheckSettings& settings,
                           const playtest::Plan& plan, Diagnostics& diagnostics) {
    if (settings.exhaustive && !plan.plays_at_random()) {
        diagnostics.refuse(Code::usage, "--exhaustive makes every choice, so it takes no --bots",
                           {}, "leave out one of the two");
    }
    if (settings.shard && (settings.exhaustive || settings.time)) {
        diagnostics.refuse(Code::usage, "--shard cannot go with --exhaustive or --time", {},
                           "shards must play a known set of games: give --games");
    }
    if (!game.rules && (settings.shard || settings.exhaustive)) {
        diagnostics.refuse(Code::usage, "the game has no rules to play", game.place,
                           "add rules = \"rules.lua\" under [game]");
    }
}

playtest::Plan plan_check(const Project& project, const CheckSettings& settings,
                          Diagnostics& diagnostics) {
    const Request& request = project.request;
    playtest::Plan plan{.player_counts = project.player_counts(),
                        .games = request.games.value_or(default_check_games),
                        .seed = request.seed,
                        .bots = bots::parse_bots(settings.bots, project.game, diagnostics),
                        .shard = settings.shard.value_or(playtest::Shard()),
                        .jobs = request.jobs,
                        .progress = "Playing"};
    refuse_clashing_flags(project.game, settings, plan, diagnostics);
    return plan;
}

/// Walks each player count, and samples those that are too large.
std::vector<Tally> walk_or_sample(const playtest::Pilot& pilot, playtest::Plan plan,
                                  std::int64_t nodes, Diagnostics& diagnostics) {
    std::vector<std::optional<Tally>> walks(plan.player_counts.size());
    parallel_for(walks.size(), plan.jobs, [&](std::size_t at, int) {
        const int players = plan.player_counts[at];
        walks[at] = playtest::walk_every_history(pilot.probed, players, nodes, plan.deadline);
    });
    std::vector<Tally> runs;
    for (std::optional<Tally>& walk : walks) {
        if (!walk) continue;
        std::erase(plan.player_counts, walk->players);
        runs.push_back(std::move(*walk));
    }
    if (plan.player_counts.empty()) return runs;
    std::vector<std::string> counts;
    Diagnostic& warning =
        diagnostics.warn(Code::not_exhaustive, "", {},
                         "raise --nodes, or walk a smaller game with --set or --variant");
    for (const int players : plan.player_counts) {
        counts.push_back(std::to_string(players));
        warning.occurrences.emplace_back(Value::Map{{"players", players}});
    }
    warning.message = fmt::format("the check was not exhaustive with {} players: the walk did not "
                                  "end within {}, so games were sampled",
                                  listed(counts, "and"), counted(nodes, "node"));
    for (Tally& run : playtest::play_after_pilot(pilot, plan)) runs.push_back(std::move(run));
    std::ranges::sort(runs, {}, &Tally::players);
    return runs;
}

void check_components(const Project& project, const CheckSettings& settings,
                      Diagnostics& diagnostics) {
    check_counts(project.game, diagnostics);
    if (settings.preflight) preflight(project, diagnostics);
}

Outcome tell_check(const Project& project, const CheckSettings& settings,
                   const playtest::Plan& plan, const playtest::Playtest* playtest,
                   OutputFiles& files, Diagnostics& diagnostics) {
    if (playtest) {
        const playtest::ReplayPaths paths = stage_replays(project, *playtest, files);
        playtest::report_playtest(project.game, *playtest, paths, diagnostics);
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

/// A strategy's file is as much a part of the run as its name.
std::string strategies_hash(const playtest::Plan& plan) {
    Fingerprint hash;
    for (const bots::BotSpec& bot : plan.bots) hash.add(bot.script ? bot.script->text() : "");
    return hash.hex();
}

Outcome check_shard(const Project& project, const CheckSettings& settings,
                    const playtest::Plan& plan) {
    Value figures = Value::List{};
    const playtest::Pilot pilot = playtest::fly_pilot(project.game, plan);
    for (const Tally& run : playtest::play_after_pilot(pilot, plan)) figures.push(run.save());
    const Value own = Value::Map{{"bots", settings.bots},
                                 {"strategies", strategies_hash(plan)},
                                 {"details", settings.details},
                                 {"player_range", project.game.players.to_text()}};
    return shard_outcome(project, "check", plan.shard, own, std::move(figures));
}

std::vector<Tally> join_shards(const playtest::Pilot& pilot, const playtest::Plan& plan,
                               const ShardSet& shards) {
    std::vector<Tally> runs;
    for (const int players : plan.player_counts) runs.emplace_back(pilot.probed, players);
    for (const ShardFile& file : shards.files) {
        const playtest::Stored figures(file.figures, "figures");
        const std::vector<playtest::Stored> parts = figures.items();
        if (parts.size() != runs.size()) figures.reject("one for each player count");
        for (std::size_t at = 0; at < runs.size(); ++at) {
            parts[at]["players"].whole(runs[at].players, runs[at].players);
            runs[at].merge(Tally::load(parts[at], pilot.probed));
        }
    }
    // One process would have stopped at a game that no shard could know of. It comes early, so
    // those runs are played again here.
    playtest::Plan again = plan;
    again.player_counts.clear();
    for (const Tally& run : runs) {
        if (run.waste.last_game()) again.player_counts.push_back(run.players);
    }
    for (Tally& run : playtest::play_after_pilot(pilot, again)) {
        *std::ranges::find(runs, run.players, &Tally::players) = std::move(run);
    }
    return runs;
}

} // namespace

Outcome check(const Project& project, const CheckSettings& settings, OutputFiles& files,
              Diagnostics& diagnostics) {
    const Game& game = project.game;
    playtest::Plan plan = plan_check(project, settings, diagnostics);
    if (!settings.shard) check_components(project, settings, diagnostics);
    if (diagnostics.refused()) return {};
    if (settings.shard) return check_shard(project, settings, plan);
    if (!game.rules) return tell_check(project, settings, plan, nullptr, files, diagnostics);
    if (settings.time) plan.deadline = playtest::seconds_from_now(*settings.time / 2);
    const playtest::Pilot pilot = playtest::fly_pilot(game, plan);
    if (settings.time) plan.deadline = playtest::seconds_from_now(*settings.time);
    std::vector<Tally> runs = settings.exhaustive
                                  ? walk_or_sample(pilot, plan, settings.nodes, diagnostics)
                                  : playtest::play_after_pilot(pilot, plan);
    const playtest::Playtest playtest = playtest::conclude(game, plan, pilot, std::move(runs));
    return tell_check(project, settings, plan, &playtest, files, diagnostics);
}

Outcome check(const Project& project, const CheckSettings& settings, Diagnostics& diagnostics) {
    OutputFiles files;
    Outcome outcome = check(project, settings, files, diagnostics);
    files.commit();
    return outcome;
}

Outcome merge_check(const Project& project, const ShardSet& shards, Diagnostics& diagnostics) {
    const playtest::Stored saved = shards.settings();
    const CheckSettings settings{.bots = saved["bots"].text(), .details = saved["details"].flag()};
    const playtest::Plan plan = plan_check(project, settings, diagnostics);
    check_components(project, settings, diagnostics);
    if (diagnostics.refused()) return {};
    if (saved["strategies"].text() != strategies_hash(plan) ||
        saved["player_range"].text() != project.game.players.to_text()) {
        throw Failure(Code::foreign_shard,
                      "the shards were played with other strategies or player counts",
                      project.game.place, "run the shards again");
    }
    const playtest::Pilot pilot = playtest::fly_pilot(project.game, plan);
    const playtest::Playtest playtest =
        playtest::conclude(project.game, plan, pilot, join_shards(pilot, plan, shards));
    OutputFiles files;
    Outcome outcome = tell_check(project, settings, plan, &playtest, files, diagnostics);
    files.commit();
    return outcome;
}

} // namespace playproof::app
