#pragma once

#include "base/random.hpp"
#include "rules/match.hpp"

namespace playproof::lab {

/// Finds out whether the pending decision makes a difference. Its options are each played to the
/// end several times, with the same luck and the same later picks. It makes none if the winners
/// and scores are then the same whichever option is taken, every time.
class DecisionProbe {
public:
    static constexpr std::size_t most_options = 6;
    static constexpr int trials = 8;

    /// Leaves the match as it was.
    bool makes_a_difference(rules::Match& match, Random& random);

private:
    rules::Snapshot room_;
};

} // namespace playproof::lab
