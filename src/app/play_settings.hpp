#pragma once

#include "playtest/shard.hpp"
#include "playtest/time_limit.hpp"

// How the command line reads `--shard` and `--time` for the jobs that play.

namespace playproof::app {

using playtest::parse_seconds;
using playtest::Shard;

} // namespace playproof::app
