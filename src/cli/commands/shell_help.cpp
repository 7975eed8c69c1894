#include "cli/shell_help.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

namespace playproof::cli {
namespace {

app::Outcome run_shell_help(const Arguments& arguments, Diagnostics& /*diagnostics*/) {
    const std::map<std::string, std::string (*)(const std::vector<Command>&)> writers{
        {"bash", bash_completion},
        {"zsh", zsh_completion},
        {"fish", fish_completion},
        {"man", man_page}};
    const std::string kind = arguments.text("KIND").value_or("");
    const auto writer = writers.find(kind);
    if (writer == writers.end()) {
        throw Failure(Code::usage, fmt::format("there is no help of the kind \"{}\"", kind), {},
                      suggest(kind, {"bash", "zsh", "fish", "man"}));
    }
    const std::string text = writer->second(all_commands());
    return {text, Value::Map{{"text", text}}};
}

} // namespace

Command shell_help_command() {
    return {.name = "shell-help",
            .rank = 200,
            .summary = "Print a shell's completion script, or the man page",
            .operands = {{"KIND", "bash, zsh, fish or man"}},
            .examples = {"playproof shell-help bash > ~/.playproof-completion",
                         "playproof shell-help man | man -l -"},
            .run = run_shell_help};
}

} // namespace playproof::cli
