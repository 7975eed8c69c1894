#pragma once

#include "app/project.hpp"
#include "base/output_files.hpp"
#include "playtest/playtest.hpp"

namespace playproof::app {

/// Stages a replay for each finding and player count, and the removal of those that an earlier run
/// saved at the player counts that have now been played in full. Other files are left alone.
playtest::ReplayPaths stage_replays(const Project& project, const playtest::Playtest& playtest,
                                    OutputFiles& files);

} // namespace playproof::app
