#pragma once

#include "app/project.hpp"
#include "bots/lineup.hpp"

namespace playproof::serve {

/// The bot that a request names for a seat, or nothing for "human". Any other name throws a
/// Failure. Of strategies, only the game's own: a request must not make the server open a file of
/// its choosing.
std::optional<bots::BotSpec> page_player(const app::Project& project, const std::string& name);

} // namespace playproof::serve
