#include "cli/help.hpp"

#include "base/terminal.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

namespace playproof::cli {
namespace {

std::vector<std::string> flag_row(const Flag& flag) {
    const std::string letter = flag.letter == '\0' ? "" : fmt::format("-{}, ", flag.letter);
    const bool spell_out = !flag.choices.empty() && join(flag.choices, "|").size() <= 20;
    const std::string value = spell_out ? join(flag.choices, "|") : flag.value;
    const std::string choices =
        flag.choices.empty() || spell_out ? "" : ": " + listed(flag.choices);
    return {fmt::format("{}--{} {}", letter, flag.name, value), flag.help + choices};
}

} // namespace

std::string_view program_version() { return PLAYPROOF_VERSION; }

std::string usage_line(const Command& command) {
    std::string line = "playproof " + command.name;
    for (const Operand& operand : command.operands) {
        const std::string name = operand.name + (operand.many ? "..." : "");
        line += operand.optional ? " [" + name + "]" : " " + name;
    }
    return line + " [flags]";
}

std::string program_help(const std::vector<Command>& commands) {
    std::vector<std::vector<std::string>> rows;
    for (const Command& command : commands) rows.push_back({command.name, command.summary});
    return fmt::format(R"(Playproof checks a tabletop game by playing it, then prints it.

Usage: playproof COMMAND GAME [flags]

Commands:
{}
Examples:
  playproof print my-cards.xlsx    a prototype straight from a spreadsheet
  playproof new my-game            a small complete game to edit
  playproof build my-game          check it, then write its kit to out/my-game

"playproof COMMAND --help" lists a command's flags; "playproof --version" gives the version.
Exit codes: 0 fine, 1 the game has errors, 2 the command or a file could not be understood.
)",
                       text_table(rows, "ll"));
}

std::string command_help(const Command& command) {
    std::vector<std::vector<std::string>> operands;
    for (const Operand& operand : command.operands)
        operands.push_back({operand.name, operand.help});
    std::vector<std::vector<std::string>> own;
    std::vector<std::vector<std::string>> shared;
    for (const Flag& flag : command.all_flags()) {
        (own.size() < command.flags.size() ? own : shared).push_back(flag_row(flag));
    }
    std::string help = fmt::format("{}.\n\nUsage: {}\n{}", command.summary, usage_line(command),
                                   text_table(operands, "ll"));
    if (!own.empty()) help += "\nFlags:\n" + text_table(own, "ll");
    help += "\nShared flags:\n" + text_table(shared, "ll");
    return help + "\nExamples:\n  " + join(command.examples, "\n  ") + '\n';
}

} // namespace playproof::cli
