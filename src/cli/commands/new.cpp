#include "app/new.hpp"

#include "cli/command.hpp"

#include <fmt/core.h>

namespace playproof::cli {
namespace {

app::Outcome run_new(const Arguments& arguments, Diagnostics& diagnostics) {
    const auto table = arguments.text("from");
    for (const Flag& flag : table_flags()) {
        if (table || !arguments.has(flag.name)) continue;
        throw Failure(Code::usage, fmt::format("--{} needs a spreadsheet", flag.name), {},
                      "add --from FILE");
    }
    for (const Flag& flag : finished_flags()) {
        if (table || !arguments.has(flag.name)) continue;
        throw Failure(Code::usage, fmt::format("--{} needs finished cards", flag.name), {},
                      "add --from, with a folder of pictures or a PDF");
    }
    const auto chosen = arguments.text("template");
    if (chosen && table) {
        throw Failure(Code::usage, "--template has cards of its own, so it takes no --from", {},
                      "leave out one of the two");
    }
    return app::new_game(arguments.text("DIR").value_or(""),
                         chosen.value_or(app::template_names().front()), table, arguments.request(),
                         diagnostics);
}

} // namespace

Command new_command() {
    std::vector<Flag> flags = table_flags();
    for (Flag& flag : finished_flags()) flags.push_back(std::move(flag));
    flags.insert(flags.begin(),
                 {"from", "FILE", "make it of this spreadsheet, folder of card pictures or PDF"});
    flags.insert(flags.begin(), {"template", "NAME", "the game to start from (default: starter)",
                                 app::template_names()});
    return {.name = "new",
            .rank = 60,
            .summary = "Write a small complete game to edit",
            .operands = {{"DIR", "its folder; nothing there is ever overwritten"}},
            .flags = std::move(flags),
            .examples = {"playproof new my-game", "playproof new my-game --template deck-builder",
                         "playproof new my-game --from my-cards.xlsx"},
            .run = run_new};
}

} // namespace playproof::cli
