#pragma once

#include "cli/command.hpp"

namespace playproof::cli {

/// Reads the words after the command's name. Throws a Failure for any that it does not take.
Arguments parse_arguments(const Command& command, const std::vector<std::string>& words);

} // namespace playproof::cli
