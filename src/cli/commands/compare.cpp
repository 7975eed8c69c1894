#include "app/compare.hpp"

#include "cli/play_flags.hpp"

namespace playproof::cli {

Command compare_command() {
    return {
        .name = "compare",
        .rank = 80,
        .summary = "Show what a variant, a setting or another version changes",
        .operands = {game_operand(),
                     {"SIDE", "a variant, OPTION=VALUE or another game; give one or two", true}},
        .flags = {bots_flag("the strongest that it can afford"),
                  time_flag(),
                  {"details", "", "list every figure, changed or not"}},
        .examples = {"playproof compare my-game short",
                     "playproof compare my-game hand_size=3 hand_size=4",
                     "playproof compare old-version new-version"},
        .run = [](const Arguments& arguments, Diagnostics& diagnostics) {
            const app::CompareSettings settings{play_settings_of(arguments), arguments.all("SIDE"),
                                                arguments.has("details")};
            return with_project(arguments, diagnostics, [&](const app::Project& project) {
                return app::compare(project, settings, diagnostics);
            });
        }};
}

} // namespace playproof::cli
