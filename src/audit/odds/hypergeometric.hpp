#pragma once

// The exact odds of drawing without replacement. It knows nothing of cards.

#include <limits>
#include <vector>

namespace playproof::audit {

/// How many of something are wanted.
struct CountRange {
    static constexpr int unlimited = std::numeric_limits<int>::max();

    int least = 0;
    int most = unlimited;

    bool holds(int count) const { return count >= least && count <= most; }
};

/// A pile, by which of two conditions its cards meet.
struct Mix {
    int both = 0, only_first = 0, only_second = 0, neither = 0;

    int total() const { return both + only_first + only_second + neither; }
};

/// The chance of each number of hits from 0 to `drawn`, which may not exceed `total`.
std::vector<double> hypergeometric(int total, int hits, int drawn);
/// The chance that both counts are as wanted. A card that meets both conditions counts for both.
/// It is 0 or 1 exactly where the draw cannot or must succeed.
double chance_of(const Mix& mix, int drawn, CountRange first, CountRange second = {});

} // namespace playproof::audit
