#pragma once

#include "table/catalogue.hpp"

namespace playproof::table {

/// Squares of a grid, counted from 1 at the top left. A width of 0 is no spot.
struct Spot {
    std::uint8_t x = 0, y = 0, width = 0, height = 0;
};

struct Zone {
    std::vector<CardId> cards; ///< the bottom one first
    /// Positions in [undrawn_from, undrawn_to) were shuffled, and chance has yet to say which of
    /// those cards is where.
    std::uint32_t undrawn_from = 0, undrawn_to = 0;
    Seats seen_by;          ///< who sees every card in it
    bool top_shows = false; ///< everyone sees its top card
    bool is_stock = false;  ///< a box, or a zone that nobody sees
    bool was_shuffled = false;
    bool sorts = false; ///< it is `piles` or a `pile`, so a card's own value says where it may lie
    std::optional<CardId> host; ///< the card that it lies on
};

struct CardState {
    ZoneId zone{};
    Seats shown_to; ///< by `game:show`, until it moves or is shuffled
    Spot spot;
    std::optional<ZoneId> carries; ///< the zone that lies on it
};

/// What tokens lie on.
struct Holder {
    enum class Kind : std::uint8_t { card, zone, player };

    Kind kind = Kind::player;
    std::uint32_t id = 0; ///< a CardId, ZoneId or Seat

    bool operator==(const Holder&) const = default;
};

struct TokenPile {
    std::uint32_t token = 0; ///< in `Catalogue::tokens`
    Holder holder;
    std::int64_t count = 0; ///< above zero
};

/// How the dice of one kind last fell.
struct Roll {
    std::vector<std::uint32_t> faces; ///< in `Catalogue::die_faces`; none before the first roll
    Seats seen_by;
};

/// Where everything is: plain data, with nothing hidden. Show a seat only its `View`.
struct Table {
    std::vector<Zone> zones;      ///< by ZoneId
    std::vector<CardState> cards; ///< by CardId
    std::vector<TokenPile> tokens;
    std::vector<std::int64_t> counters; ///< by CounterId; one may be past its bounds
    std::vector<Roll> rolls;            ///< as `Catalogue::dice`

    const Zone& zone(ZoneId zone_id) const { return zones[index(zone_id)]; }
    ZoneId zone_of(CardId card) const { return cards[index(card)].zone; }
    /// In its zone, from 0 at the bottom.
    std::size_t position_of(CardId card) const;
    std::int64_t tokens_on(std::size_t token, Holder holder) const;

    /// Who can see the card's face now.
    Seats seeing(CardId card) const {
        const Zone& place = zone(zone_of(card));
        if (place.top_shows && place.cards.back() == card) return Seats::everyone();
        return place.seen_by | cards[index(card)].shown_to;
    }
};

} // namespace playproof::table
