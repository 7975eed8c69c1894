#pragma once

// What a viewer knew of a card, a place or an option at one moment, kept to be told later.

#include "table/view.hpp"

namespace playproof::play {

/// A zone. One that lies on a card is known by that card.
struct Whereabouts {
    table::ZoneId zone{};
    std::optional<table::FaceId> host; ///< if the viewer saw it
};

/// A part of an option, or what holds tokens.
struct Thing {
    table::OptionPart::Kind kind = table::OptionPart::Kind::stop;
    std::uint32_t id = 0; ///< of a card, it must not reach the viewer
    double number = 0;
    std::string text, key;
    std::optional<table::FaceId> face; ///< of a card that the viewer saw
    Whereabouts where;                 ///< of a card or a zone
    std::size_t position = 0;          ///< of a card

    bool is_hidden_card() const { return kind == table::OptionPart::Kind::card && !face; }
};

using Things = std::vector<Thing>;

/// A square of a grid, from 1 at the top left.
struct Square {
    int x = 0, y = 0;
    bool turned = false;
};

Whereabouts whereabouts_of(const table::MatchState& match, table::ZoneId zone,
                           table::Viewpoint viewer);
Thing thing_of(const table::MatchState& match, const table::OptionPart& part,
               table::Viewpoint viewer);
Things things_of(const table::MatchState& match, std::span<const table::OptionPart> option,
                 table::Viewpoint viewer);
/// Of an option such as `zone:spots` gives.
std::optional<Square> square_of(const Things& option);
bool is_stop(const Things& option);

} // namespace playproof::play
