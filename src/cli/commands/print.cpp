#include "cli/print_flags.hpp"

namespace playproof::cli {

Command print_command() {
    return {.name = "print",
            .rank = 30,
            .summary = "Write the PDFs, without playing the game",
            .operands = {game_operand()},
            .flags = print_flags(),
            .examples = {"playproof print my-game --paper letter --sides fold",
                         "playproof print my-cards.xlsx --low-ink",
                         "playproof print their-cards.pdf --paper letter --bleed 2mm",
                         "playproof print my-game --since out/my-game/manifest.json"},
            .run = [](const Arguments& arguments, Diagnostics& diagnostics) {
                return with_project(arguments, diagnostics, [&](const app::Project& project) {
                    return app::print(project, print_options(arguments), diagnostics);
                });
            }};
}

} // namespace playproof::cli
