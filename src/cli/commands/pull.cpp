#include "app/pull.hpp"

#include "cli/command.hpp"

namespace playproof::cli {

Command pull_command() {
    return {
        .name = "pull",
        .rank = 42,
        .summary = "Download the sheets and the art that the game gives by address",
        .operands = {game_operand()},
        .flags = {{"timeout", "SECONDS", "the longest that one download may take (default: 120)"}},
        .examples = {"playproof pull my-game"},
        .run = [](const Arguments& arguments, Diagnostics& diagnostics) {
            const std::chrono::seconds patience(
                arguments.whole("timeout", 1, 86'400).value_or(120));
            return app::pull(arguments.request(), patience, diagnostics);
        }};
}

} // namespace playproof::cli
