#pragma once

#include "base/name_index.hpp"
#include "game/board.hpp"
#include "game/game.hpp"

#include <map>

namespace playproof {

/// Finds a game's cards by the names that variants and translations give them. It indexes a deck
/// when first asked, so keep one for a run of look-ups.
class CardFinder {
public:
    explicit CardFinder(const Game& game) : game_(game) {}

    /// A board's spaces are found as "board/space", and a die's faces as "die/face".
    /// The cards that "deck/card", or a component's id, names. Refuses a target that names none.
    std::vector<const Card*> find(std::string_view target, const Place& place,
                                  Diagnostics& diagnostics);
    const SpaceFinder& spaces(const Deck& board);

private:
    struct DeckIndex {
        explicit DeckIndex(const Deck& deck);

        std::map<std::string_view, std::vector<const Card*>> cards; ///< by id and by design
        NameIndex ids, designs;
    };

    const Game& game_;
    std::map<const Deck*, DeckIndex> decks_;
    std::map<const Deck*, SpaceFinder> boards_;
};

} // namespace playproof
