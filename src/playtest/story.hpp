#pragma once

#include "playtest/playback.hpp"

// The names under which the live page knows a playback.

namespace playproof::playtest {

using Story = Playback;
inline constexpr auto retell = play_back;

} // namespace playproof::playtest
