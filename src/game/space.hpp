#pragma once

#include "game/card.hpp"

namespace playproof {

/// Of one board.
inline constexpr int most_spaces = 10'000;
inline constexpr int most_links = 100'000;

/// How a board's spaces lie. Hexes stand on a point, and every second row is moved half a hex.
enum class Tiling : std::uint8_t { free, square, hex };

/// A link as the designer wrote it, at the space that it leaves.
struct WrittenLink {
    std::string to;
    bool one_way = false;
    bool by_grid = false; ///< nobody wrote it: the two cells touch
    Place place;
};

/// A step that a piece can take.
struct Link {
    std::size_t to = 0;   ///< an index into the board's `spaces`
    bool one_way = false; ///< there is no step back
    bool by_grid = false;
};

/// A place on a board. It has an id, fields and a title as a card does, so that variants,
/// translations and layouts treat both alike. `id`, `x`, `y`, `links` and `one_way` are not among
/// its fields. A cell of a grid has the fields `column` and `row`, counted from 1.
struct Space : Card {
    /// Its centre, in the designer's own unit; y grows downwards. On a grid, the centres of cells
    /// that share a side are 1 apart. Spaces that were given no position stand in a ring.
    double x = 0, y = 0;
    /// Every step from here, each once, in the order of the board's spaces. A link that runs both
    /// ways is at both its ends.
    std::vector<Link> links;
    std::vector<WrittenLink> written_links;
};

} // namespace playproof
