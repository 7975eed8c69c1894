#include "app/balance.hpp"

#include "cli/play_flags.hpp"

namespace playproof::cli {

Command balance_command() {
    return {
        .name = "balance",
        .rank = 70,
        .summary = "Let bots play, and report on seats, cards, skill and length",
        .operands = {game_operand()},
        .flags = {bots_flag("the strongest that it can afford"),
                  {"ladder", "NAMES", "the bots whose skill to measure, weakest first, or none"},
                  time_flag(),
                  shard_flag()},
        .examples = {"playproof balance my-game",
                     "playproof balance my-game --players 4 --bots search --time 10m"},
        .run = [](const Arguments& arguments, Diagnostics& diagnostics) {
            const app::BalanceSettings settings{play_settings_of(arguments),
                                                arguments.text("ladder")};
            return with_project(arguments, diagnostics, [&](const app::Project& project) {
                return app::balance(project, settings, diagnostics);
            });
        }};
}

} // namespace playproof::cli
