#include "audit/odds/hypergeometric.hpp"

#include "base/invariant.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace playproof::audit {

std::vector<double> hypergeometric(int total, int hits, int drawn) {
    PLAYPROOF_ASSERT(drawn >= 0 && drawn <= total && hits >= 0 && hits <= total);
    const int misses = total - hits;
    const int least = std::max(0, drawn - misses);
    const int most = std::min(hits, drawn);
    // The chance of k + 1 hits over that of k. Going outwards from the likeliest count, nothing
    // overflows, and each step loses no more than one rounding.
    const auto ratio = [&](double k) {
        return (hits - k) * (drawn - k) / ((k + 1) * (misses - drawn + k + 1));
    };
    const int likeliest =
        std::clamp(static_cast<int>((drawn + 1.0) * (hits + 1.0) / (total + 2.0)), least, most);
    std::vector<double> chances(static_cast<std::size_t>(drawn) + 1);
    chances[likeliest] = 1;
    for (int k = likeliest; k < most; ++k) chances[k + 1] = chances[k] * ratio(k);
    for (int k = likeliest; k > least; --k) chances[k - 1] = chances[k] / ratio(k - 1);
    const double sum = std::accumulate(chances.begin(), chances.end(), 0.0);
    for (double& chance : chances) chance /= sum;
    return chances;
}

double chance_of(const Mix& mix, int drawn, CountRange first, CountRange second) {
    const int outside_first = mix.only_second + mix.neither;
    std::vector<std::vector<double>> of_only_second;
    for (int rest = 0; rest <= std::min(drawn, outside_first); ++rest) {
        of_only_second.push_back(hypergeometric(outside_first, mix.only_second, rest));
    }
    double success = 0;
    double failure = 0;
    const std::vector<double> of_both = hypergeometric(mix.total(), mix.both, drawn);
    for (int both = 0; both <= drawn; ++both) {
        if (of_both[both] == 0) continue;
        const std::vector<double> of_only_first =
            hypergeometric(mix.total() - mix.both, mix.only_first, drawn - both);
        for (int ones = 0; ones <= drawn - both; ++ones) {
            const double so_far = of_both[both] * of_only_first[ones];
            if (so_far == 0) continue;
            const int rest = drawn - both - ones;
            for (int twos = 0; twos <= std::min(rest, mix.only_second); ++twos) {
                const bool wanted = first.holds(both + ones) && second.holds(both + twos);
                (wanted ? success : failure) += so_far * of_only_second[rest][twos];
            }
        }
    }
    if (failure == 0) return 1;
    return std::min(success / (success + failure), std::nextafter(1.0, 0.0));
}

} // namespace playproof::audit
