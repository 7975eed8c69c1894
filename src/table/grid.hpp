#pragma once

#include "table/match_state.hpp"

namespace playproof::table {

/// Squares that a card might cover. Wider than `Spot`, so that one far outside the grid is refused
/// and does not wrap round.
struct Footprint {
    std::int64_t x = 1, y = 1, width = 1, height = 1;

    Footprint turned() const { return {x, y, height, width}; }
    bool meets(Spot spot) const {
        return x < spot.x + spot.width && spot.x < x + width && y < spot.y + spot.height &&
               spot.y < y + height;
    }
    bool is_inside(const ZoneSpec& grid) const {
        return x + width - 1 <= grid.columns && y + height - 1 <= grid.rows;
    }
};

/// The first card of the grid, other than `ignored`, that lies on any of those squares.
inline std::optional<CardId> covering(const Table& table, ZoneId grid, Footprint area,
                                      std::optional<CardId> ignored = std::nullopt) {
    for (const CardId card : table.zone(grid).cards) {
        if (card != ignored && area.meets(table.cards[index(card)].spot)) return card;
    }
    return std::nullopt;
}

/// Whether those squares are in the grid and free. The card's own count as free.
inline bool fits(const MatchState& match, ZoneId grid, Footprint area, std::optional<CardId> card) {
    return area.is_inside(match.catalogue().spec(grid)) &&
           !covering(match.table(), grid, area, card);
}

} // namespace playproof::table
