#pragma once

#include "game/game.hpp"

namespace playproof::layout {

inline constexpr int most_track_steps = 1'000;

/// The numbers that a track shows.
struct TrackRange {
    std::int64_t first = 0, last = 0, start = 0;
};

/// From the game's `counters`. Refuses, at `named_at`, a counter that no track can show.
std::optional<TrackRange> track_range(const Game& game, const std::string& counter,
                                      const Place& named_at, Diagnostics& diagnostics);

} // namespace playproof::layout
