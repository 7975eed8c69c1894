#include "cli/command.hpp"
#include "serve/server.hpp"

namespace playproof::cli {

Command serve_command() {
    return {.name = "serve",
            .rank = 120,
            .summary = "See the cards and play the game in a browser, as you edit",
            .operands = {game_operand()},
            .flags = {{"port", "N",
                       "the port on 127.0.0.1; 0 takes any (default: 8642, or the next free)"},
                      {"no-open", "", "do not open a browser"}},
            .examples = {"playproof serve my-game",
                         "playproof serve my-cards.xlsx --port 9000 --no-open"},
            .run = [](const Arguments& arguments, Diagnostics& diagnostics) {
                serve::ServerOptions settings{.open_browser = !arguments.has("no-open")};
                if (const auto port = arguments.whole("port", 0, 65'535)) {
                    settings.port = static_cast<int>(*port);
                }
                return serve::serve(arguments.request(), settings, diagnostics);
            }};
}

} // namespace playproof::cli
