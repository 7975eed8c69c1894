#pragma once

#include "app/request.hpp"

namespace playproof::app {

/// The games that `new` can write, the usual one first.
std::vector<std::string> template_names();

/// Writes a template's game into `folder`, or with `cards` a game round that spreadsheet,
/// folder of pictures or PDF, read as the request says.
/// If any of its files is already there, nothing is written.
Outcome new_game(const fs::path& folder, std::string_view template_name,
                 const std::optional<fs::path>& cards, const Request& request,
                 Diagnostics& diagnostics);

} // namespace playproof::app
