#pragma once

// Findings in the forms that a repository's checks show.

#include "base/diagnostic.hpp"

namespace playproof::cli {

/// A workflow command for each, by which GitHub marks its line.
std::string to_annotations(const Diagnostics& diagnostics);

/// With a space in each "::" that starts a line, so that a game's words are never such a command.
std::string without_commands(const std::string& text);

/// A JUnit report: a case for the command, and one for each finding. Those that make the command
/// fail are failures.
std::string to_junit(const Diagnostics& diagnostics, const std::string& command, bool strict);

} // namespace playproof::cli
