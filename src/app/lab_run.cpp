#include "app/lab_run.hpp"

#include "app/shards.hpp"
#include "base/fingerprint.hpp"
#include "base/interrupt.hpp"
#include "lab/experiment.hpp"

namespace playproof::app {

lab::Bots check_lab_settings(const Project& project, const LabSettings& settings,
                             Diagnostics& diagnostics) {
    if (!project.game.rules) {
        diagnostics.refuse(Code::usage, "the game has no rules to play", project.game.place,
                           "add rules = \"rules.lua\" under [game]");
        return {};
    }
    if (settings.shard && settings.time) {
        diagnostics.refuse(Code::usage, "--shard cannot go with --time", {},
                           "shards must play a known set of games: give --games");
    }
    return settings.bots ? bots::parse_bots(*settings.bots, project.game, diagnostics)
                         : lab::Bots();
}

lab::Schedule schedule_of(const Request& request, const LabSettings& settings) {
    return {.shard = settings.shard.value_or(playtest::Shard()),
            .jobs = request.jobs,
            .seconds = settings.time,
            .fills_the_time = settings.time && !request.games,
            .progress = "Playing"};
}

std::string lab_hash(const Project& project, const lab::Bots& bots) {
    Fingerprint hash;
    for (const bots::BotSpec& bot : bots) hash.add(bot.script ? bot.script->text() : "");
    return hash.add(project.game.players.to_text()).hex();
}

void require_lab_hash(const Project& project, const std::string& now, const std::string& then) {
    if (now == then) return;
    throw Failure(Code::foreign_shard,
                  "the shards were played with other strategies or player counts",
                  project.game.place, "run the shards again");
}

lab::Results join_lab_shards(const Project& project, const ShardSet& shards,
                             const std::vector<lab::Experiment>& experiments) {
    std::vector<playtest::Stored> figures;
    for (const ShardFile& file : shards.files) figures.emplace_back(file.figures, "figures");
    return lab::join_results(figures, experiments, project.request.jobs);
}

void note_interruption(Diagnostics& diagnostics) {
    if (!stop_requested()) return;
    diagnostics.warn(Code::interrupted,
                     "the run was interrupted, so its figures are of fewer games", {},
                     "give --games or --time to make a run shorter");
}

} // namespace playproof::app
