#include "app/tune.hpp"

#include "cli/play_flags.hpp"

namespace playproof::cli {

Command tune_command() {
    return {
        .name = "tune",
        .rank = 90,
        .summary = "Find the values that bring a game nearest to your targets",
        .operands = {game_operand()},
        .flags =
            {{"vary",
              "NAME=RANGE",
              "an option or deck/card.field to try: 3..6, 10..50:10 or a,b",
              {},
              true},
             {"target", "GOAL", "such as length=8..10, win-rate=40%..70% or fairness", {}, true},
             bots_flag("the strongest that it can afford"),
             time_flag(),
             shard_flag()},
        .examples = {"playproof tune my-game --vary hand_size=3..6 --target length=8..10",
                     "playproof tune my-game --vary prizes/hex.value=-3..0 --target fairness"},
        .run = [](const Arguments& arguments, Diagnostics& diagnostics) {
            const app::TuneSettings settings{play_settings_of(arguments), arguments.all("vary"),
                                             arguments.all("target")};
            return with_project(arguments, diagnostics, [&](const app::Project& project) {
                return app::tune(project, settings, diagnostics);
            });
        }};
}

} // namespace playproof::cli
