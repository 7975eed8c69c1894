#pragma once

#include "cli/command.hpp"

namespace playproof::cli {

// All are made from the table of commands, so they cannot differ from the program.
std::string man_page(const std::vector<Command>& commands);
std::string bash_completion(const std::vector<Command>& commands);
std::string zsh_completion(const std::vector<Command>& commands);
std::string fish_completion(const std::vector<Command>& commands);

} // namespace playproof::cli
