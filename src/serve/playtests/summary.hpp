#pragma once

#include "serve/preview.hpp"

namespace playproof::serve {

/// What the Playtests page shows: all the kept games, their times, flags and answers.
Value playtests_summary(Preview& preview);
/// How bots fare with the variants and the player count of that playtest, under today's rules.
Value bots_beside(const app::Project& project, const std::string& playtest_name);

} // namespace playproof::serve
