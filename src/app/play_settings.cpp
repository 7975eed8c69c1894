#include "app/play_settings.hpp"

#include "app/models.hpp"
#include "base/json.hpp"
#include "base/terminal.hpp"
#include "playtest/replay.hpp"
#include "rules/script_facts.hpp"

namespace playproof::app {

void refuse_game_without_rules(const Game& game, Diagnostics& diagnostics) {
    if (game.rules) return;
    diagnostics.refuse(Code::usage, "the game has no rules to play", game.place,
                       "add rules = \"rules.lua\" under [game]");
}

void refuse_shard_with(const std::string& flags, Diagnostics& diagnostics) {
    diagnostics.refuse(Code::usage, "--shard cannot go with " + flags, {},
                       "shards must play a known set of games: give --games");
}

runs::Bots check_play_settings(const Project& project, const PlaySettings& settings,
                               Diagnostics& diagnostics) {
    refuse_game_without_rules(project.game, diagnostics);
    if (!project.game.rules) return {};
    if (settings.shard && settings.time) refuse_shard_with("--time", diagnostics);
    return settings.bots ? bots::parse_bots(*settings.bots, project.game, diagnostics)
                         : runs::Bots();
}

lab::Casting casting_of(const Project& project, const PlaySettings& settings, runs::Bots bots) {
    constexpr std::int64_t fewest_games = 500;
    constexpr double fewest_seconds = 60;
    return {std::move(bots), [&project] { return kept_model(project); },
            project.request.games.value_or(fewest_games) >= fewest_games &&
                settings.time.value_or(fewest_seconds) >= fewest_seconds};
}

runs::Schedule schedule_of(const Request& request, const PlaySettings& settings,
                           double part_of_time) {
    runs::Schedule schedule{.shard = settings.shard.value_or(Shard()),
                            .jobs = request.jobs,
                            .fills_the_time = settings.time && !request.games,
                            .progress = "Playing"};
    if (settings.time) schedule.deadline = runs::seconds_from_now(*settings.time * part_of_time);
    return schedule;
}

Outcome shard_outcome(const Project& project, std::string_view command, const Shard& shard,
                      Value settings, Value figures) {
    const Request& request = project.request;
    Value run = Value::Map{
        {"command", command}, {"game", request.game.string()}, {"output", project.output.string()}};
    playtest::store_selection(request.selection, run);
    run.set("players", request.players ? *request.players : Value());
    run.set("games", request.games ? *request.games : Value());
    run.set("seed", store_seed(request.seed));
    run.set("settings", std::move(settings));
    run.set("hash", rules::fingerprint(project.game));
    Value json = to_value(runs::ShardFile{{}, shard, std::move(run), std::move(figures)});
    return {printable_json(to_json(json)), std::move(json)};
}

} // namespace playproof::app
