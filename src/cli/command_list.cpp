#include "cli/command.hpp"

#include <algorithm>

namespace playproof::cli {

#define COMMAND(function) Command function();
#include "command_list.inc"
#undef COMMAND

std::vector<Command> all_commands() {
    std::vector<Command> commands;
#define COMMAND(function) commands.push_back(function());
#include "command_list.inc"
#undef COMMAND
    std::ranges::stable_sort(commands, {}, &Command::rank);
    return commands;
}

} // namespace playproof::cli
