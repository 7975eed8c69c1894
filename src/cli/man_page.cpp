#include "base/text.hpp"
#include "cli/help.hpp"
#include "cli/shell_help.hpp"

#include <fmt/core.h>

namespace playproof::cli {
namespace {

std::string roff(const std::string& text) {
    const std::string escaped =
        replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
    return escaped.starts_with('.') ? "\\&" + escaped : escaped;
}

std::string man_entry(const Flag& flag) {
    const std::string letter = flag.letter == '\0' ? "" : fmt::format("-{}, ", flag.letter);
    return fmt::format(
        ".TP\n\\fB{}\\fR{}\n{}\n", roff(letter + "--" + flag.name),
        flag.value.empty() ? "" : fmt::format(" \\fI{}\\fR", roff(flag.value)),
        roff(flag.choices.empty() ? flag.help : flag.help + ": " + listed(flag.choices)));
}

std::string man_section(const Command& command) {
    std::string text =
        fmt::format(".SS {}\n{}.\n", roff(usage_line(command)), roff(command.summary));
    for (const Operand& operand : command.operands) {
        text += fmt::format(".TP\n.I {}\n{}\n", roff(operand.name), roff(operand.help));
    }
    for (const Flag& flag : command.flags) text += man_entry(flag);
    text += ".PP\n.EX\n";
    for (const std::string& example : command.examples) text += roff(example) + '\n';
    return text + ".EE\n";
}

} // namespace

std::string man_page(const std::vector<Command>& commands) {
    std::string page = fmt::format(R"(.TH PLAYPROOF 1 "" "Playproof {}" "User Commands"
.SH NAME
playproof \- check a tabletop game by playing it, then print it
.SH SYNOPSIS
.B playproof
.I COMMAND GAME
.RI [ flags ]
.SH DESCRIPTION
Playproof reads a game's cards from a TOML file or a spreadsheet.
It plays the game's rules many times to find their faults,
and writes the cards and a playtest kit as PDF files.
Results go to standard output, and problems and progress to standard error.
.SH COMMANDS
)",
                                   program_version());
    for (const Command& command : commands) page += man_section(command);
    page += ".SH SHARED FLAGS\nEvery command with a\n.I GAME\ntakes these.\n";
    for (const Flag& flag : Command{.operands = {game_operand()}}.all_flags())
        page += man_entry(flag);
    return page + R"(.SH ENVIRONMENT
.TP
.B NO_COLOR
If set, nothing is coloured.
.SH EXIT STATUS
.TP
.B 0
All is well.
.TP
.B 1
The game has errors.
.TP
.B 2
The command or a file could not be understood.
.SH SEE ALSO
The full manual is installed in
.IR share/doc/playproof .
)";
}

} // namespace playproof::cli
