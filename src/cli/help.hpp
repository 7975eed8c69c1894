#pragma once

#include "cli/command.hpp"

namespace playproof::cli {

std::string program_help(const std::vector<Command>& commands);
std::string command_help(const Command& command);
/// "playproof replay GAME FILE [flags]".
std::string usage_line(const Command& command);
std::string_view program_version();

} // namespace playproof::cli
