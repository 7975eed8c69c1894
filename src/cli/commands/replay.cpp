#include "app/replay.hpp"

#include "cli/command.hpp"

namespace playproof::cli {

Command replay_command() {
    return {.name = "replay",
            .rank = 50,
            .summary = "Tell a saved game move by move",
            .operands = {game_operand(), {"FILE", "a replay that `playproof check` saved"}},
            .flags = {{"all", "", "leave out no step of a very long game"}},
            .examples = {"playproof replay my-game out/my-game/replays/ran-out-4p.json"},
            .run = [](const Arguments& arguments, Diagnostics& diagnostics) {
                return with_project(arguments, diagnostics, [&](const app::Project& project) {
                    return app::replay(project, arguments.text("FILE").value_or(""),
                                       arguments.has("all"), diagnostics);
                });
            }};
}

} // namespace playproof::cli
