#include "app/train.hpp"

#include "cli/play_flags.hpp"

namespace playproof::cli {

Command train_command() {
    return {.name = "train",
            .rank = 95,
            .summary = "Teach the learned bot your game, by letting it play itself",
            .operands = {game_operand()},
            .flags = {{"time", "TIME", "train for this long, such as 30s or 5m"},
                      {"afresh", "", "do not go on from an earlier model"}},
            .examples = {"playproof train my-game", "playproof train my-game --time 10m"},
            .run = [](const Arguments& arguments, Diagnostics& diagnostics) {
                const app::TrainSettings settings{play_settings_of(arguments).time,
                                                  arguments.has("afresh")};
                return with_project(arguments, diagnostics, [&](const app::Project& project) {
                    return app::train(project, settings, diagnostics);
                });
            }};
}

} // namespace playproof::cli
