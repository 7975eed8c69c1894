#include "app/cards.hpp"

#include "cli/command.hpp"

namespace playproof::cli {

Command cards_command() {
    return {.name = "cards",
            .rank = 40,
            .summary = "List the components as they were read",
            .operands = {game_operand()},
            .examples = {"playproof cards my-game", "playproof cards my-cards.xlsx --json"},
            .run = [](const Arguments& arguments, Diagnostics& diagnostics) {
                return with_project(arguments, diagnostics, [&](const app::Project& project) {
                    return app::list_cards(project, diagnostics);
                });
            }};
}

} // namespace playproof::cli
