#include "app/check.hpp"

#include "base/interrupt.hpp"
#include "cli/play_flags.hpp"

namespace playproof::cli {
namespace {

app::Outcome run_check(const Arguments& arguments, Diagnostics& diagnostics) {
    const app::PlaySettings play = play_settings_of(arguments);
    app::CheckSettings settings{.shard = play.shard, .time = play.time};
    settings.bots = play.bots.value_or(settings.bots);
    settings.exhaustive = arguments.has("exhaustive") || arguments.has("nodes");
    settings.nodes = arguments.whole("nodes", 1, 1'000'000'000'000).value_or(settings.nodes);
    settings.details = arguments.has("details");
    return with_project(arguments, diagnostics, [&](const app::Project& project) {
        // A shard must be whole or fail, so that it is run again.
        std::optional<GracefulStop> reports_what_it_has;
        if (!settings.shard) reports_what_it_has.emplace();
        return app::check(project, settings, diagnostics);
    });
}

} // namespace

Command check_command() {
    return {.name = "check",
            .rank = 20,
            .summary = "Check the counts and the cards, and play the rules to find their holes",
            .operands = {game_operand()},
            .flags = {bots_flag("random"),
                      {"details", "", "show the need for each component, and each rule and line"},
                      {"exhaustive", "", "play every history of a small game"},
                      {"nodes", "N", "the largest tree that --exhaustive walks (default: 1000000)"},
                      time_flag(),
                      shard_flag()},
            .examples = {"playproof check my-game",
                         "playproof check my-game --players 4 --games 50000 --variant short"},
            .run = run_check};
}

} // namespace playproof::cli
