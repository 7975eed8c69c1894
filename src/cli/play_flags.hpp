#pragma once

#include "app/play_settings.hpp"
#include "cli/command.hpp"

// The flags of the commands that play many games.

namespace playproof::cli {

Flag bots_flag(std::string_view default_bots);
Flag time_flag();
Flag shard_flag();

app::PlaySettings play_settings_of(const Arguments& arguments);

} // namespace playproof::cli
