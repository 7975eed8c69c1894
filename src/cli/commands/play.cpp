#include "play/terminal.hpp"

#include "base/text.hpp"
#include "cli/command.hpp"
#include "play/interactive_game.hpp"

#include <iostream>

namespace playproof::cli {
namespace {

app::Outcome run_play(const Arguments& arguments, Diagnostics& diagnostics) {
    play::PlaySetup setup;
    if (arguments.has("seat")) setup.seats.clear();
    for (const std::string& list : arguments.all("seat")) {
        for (const std::string& typed : split(list, ',')) {
            setup.seats.push_back(static_cast<int>(whole_flag("seat", typed, 1, 32)));
        }
    }
    setup.bots = arguments.text("bots").value_or(setup.bots);
    setup.names = arguments.all("name");
    setup.language = arguments.text("lang").value_or("");
    return with_project(arguments, diagnostics, [&](const app::Project& project) {
        setup.seed = arguments.has("seed") ? project.request.seed : play::fresh_seed();
        std::FILE* screen = project.request.json ? stderr : stdout;
        return play::play_in_terminal(project, setup, std::cin, screen, diagnostics);
    });
}

} // namespace

Command play_command() {
    return {
        .name = "play",
        .rank = 130,
        .summary = "Play the game against bots, in the terminal",
        .operands = {game_operand()},
        .flags = {{"seat", "N", "a seat that a person takes; repeatable (default: 1)", {}, true},
                  {"name", "NAME", "a person's name, in the order of --seat; repeatable", {}, true},
                  {"lang", "CODE", "play in this one of the game's languages"},
                  {"bots", "BOTS", "the other seats' bots, in order (default: search)"},
                  {"seed", "N", "the same seed gives the same deal (default: a new one)"}},
        .examples = {"playproof play my-game",
                     "playproof play my-game --players 4 --seat 1 --seat 3 --bots greedy"},
        .run = run_play};
}

} // namespace playproof::cli
