#pragma once

#include "game/game.hpp"
#include "table/ids.hpp"

namespace playproof::table {

struct CardFace {
    const Card* card = nullptr;
    const Deck* deck = nullptr;
    std::size_t component = 0; ///< the position of `deck` in `Game::decks`
    std::string label;         ///< its title, and its id too if another face has that title
};

enum class Visibility : std::uint8_t { all, nobody, owner, others, top, by_function };

/// A zone as it was declared.
struct ZoneSpec {
    enum class Kind : std::uint8_t { box, shared, owned, on_card };

    Kind kind = Kind::shared;
    std::string name; ///< for a box, its component's id
    std::optional<Seat> owner;
    Visibility seen_by = Visibility::all;
    int columns = 0, rows = 0; ///< both 0 unless it is a grid
    int line = 0;              ///< in the rules
};

/// What never changes during play. It is the same in every match of one game and player count.
struct Catalogue {
    const Game* game = nullptr;
    int players = 0;
    std::vector<CardFace> faces; ///< by FaceId: every design of every component, in order
    std::vector<FaceId> cards;   ///< by CardId
    /// By ZoneId: a box for each of `Game::decks`, in order, then what the rules declare.
    /// A table's further zones lie on cards.
    std::vector<ZoneSpec> zones;
    std::vector<const Deck*> tokens; ///< every `[[token]]`; positions here name a kind of token

    FaceId face_id(CardId card) const { return cards[index(card)]; }
    const CardFace& face(CardId card) const { return faces[index(face_id(card))]; }
    const ZoneSpec& spec(ZoneId zone) const;
};

/// With the boxes as its only zones. `game` must outlive it.
Catalogue make_catalogue(const Game& game, int players);

} // namespace playproof::table
