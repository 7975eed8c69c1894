#pragma once

#include "app/print.hpp"

namespace playproof::app {

/// Checks the game and then prints its kit. Errors leave the earlier kit as it was, unless
/// `options.force`; the replays that they name are written either way.
Outcome build(const Project& project, const PrintOptions& options, Diagnostics& diagnostics);

/// Each game in turn, whatever became of those before. With several, `-o` holds a folder for each,
/// and the JSON lists them as "builds".
Outcome build_all(const std::vector<std::string>& games, const Request& request,
                  const PrintOptions& options, Diagnostics& diagnostics);

} // namespace playproof::app
