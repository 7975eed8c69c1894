#include "app/build.hpp"

#include "cli/print_flags.hpp"

namespace playproof::cli {

Command build_command() {
    Operand games = game_operand();
    games.many = true;
    return {.name = "build",
            .rank = 10,
            .summary = "Check a game, then write its whole playtest kit",
            .operands = {games},
            .flags = print_flags(),
            .examples = {"playproof build my-game", "playproof build cards/* --paper letter"},
            .run = [](const Arguments& arguments, Diagnostics& diagnostics) {
                return app::build_all(arguments.all("GAME"), arguments.request(),
                                      print_options(arguments), diagnostics);
            }};
}

} // namespace playproof::cli
