#pragma once

#include "base/name_index.hpp"
#include "game/game.hpp"

#include <map>

namespace playproof {

/// Finds a game's cards by the names that variants and translations give them. It indexes a deck
/// when first asked, so keep one for a run of look-ups.
class CardFinder {
public:
    explicit CardFinder(const Game& game) : game_(game) {}

    /// The cards that "deck/card", or a component's id, names. Refuses a target that names none.
    std::vector<const Card*> find(std::string_view target, const Place& place,
                                  Diagnostics& diagnostics);

private:
    struct DeckIndex {
        explicit DeckIndex(const Deck& deck);

        std::map<std::string_view, std::vector<const Card*>> cards; ///< by id and by design
        NameIndex ids, designs;
    };

    const Game& game_;
    std::map<const Deck*, DeckIndex> decks_;
};

} // namespace playproof
