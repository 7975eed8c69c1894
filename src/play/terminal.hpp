#pragma once

#include "app/project.hpp"

#include <cstdio>
#include <iosfwd>

namespace playproof::play {

struct PlaySetup {
    std::vector<int> seats{1};   ///< those that people take, from 1
    std::string bots = "search"; ///< for the others, in order
    std::uint64_t seed = 0;
    std::vector<std::string> names; ///< of the people, in the order of `seats`
    std::string language;
};

/// One game in a terminal, with numbered choices. It is saved as a replay when it ends or is left.
app::Outcome play_in_terminal(const app::Project& project, const PlaySetup& setup, std::istream& in,
                              std::FILE* out, Diagnostics& diagnostics);

} // namespace playproof::play
