#pragma once

#include "app/play_settings.hpp"
#include "cli/command.hpp"

// The flags of the commands that play many games.

namespace playproof::cli {

Flag bots_flag(std::string_view default_bots);
Flag time_flag();
Flag shard_flag();

/// In seconds.
std::optional<double> time_of(const Arguments& arguments);
std::optional<app::Shard> shard_of(const Arguments& arguments);

} // namespace playproof::cli
