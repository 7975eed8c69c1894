#include "typeset/columns.hpp"

#include <numeric>

namespace playproof::typeset {

Length sum_of(const std::vector<Length>& lengths) {
    return std::accumulate(lengths.begin(), lengths.end(), Length());
}

std::vector<Length> fit_columns(std::vector<Length> least, const std::vector<Length>& most,
                                Length room) {
    if (sum_of(most) <= room) return most;
    if (sum_of(least) >= room) return least;
    const double share = (room - sum_of(least)) / (sum_of(most) - sum_of(least));
    for (std::size_t column = 0; column < most.size(); ++column)
        least[column] += (most[column] - least[column]) * share;
    return least;
}

} // namespace playproof::typeset
