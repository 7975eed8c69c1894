#pragma once

#include "table/catalogue.hpp"

#include <span>

namespace playproof::table {

/// The shortest ways from one space to every other of its map. Of equally short ways it has the one
/// that, step by step, takes the space that comes first on the board.
struct Reach {
    static constexpr std::uint16_t no_way = UINT16_MAX;
    static_assert(most_spaces < no_way);

    std::vector<std::uint16_t> order;    ///< the spaces that are reached, the nearest first
    std::vector<std::uint16_t> steps;    ///< by space
    std::vector<std::uint16_t> previous; ///< by space: the last before it on its way

    /// `open`, unless it is empty, says by space which may be stepped on.
    void find(const MapSpec& map, std::size_t from, std::span<const char> open = {});
};

/// Finds the ways from a space when they are first asked for, and keeps them.
class Routes {
public:
    /// It lasts until the next call.
    const Reach& from(const Catalogue& catalogue, ZoneId space, std::span<const char> open = {});

private:
    std::vector<Reach> by_zone_;
    Reach spare_;
    std::size_t kept_ = 0;
};

} // namespace playproof::table
