#include "audit/declarations.hpp"

#include "audit/must/must.hpp"

#include <algorithm>

namespace playproof::audit {

void refuse_wrong_musts(const Game& game, Diagnostics& diagnostics) {
    if (std::ranges::none_of(game.decks, declares_musts)) return;
    Conditions conditions(game);
    for (const Deck& deck : game.decks) read_musts(game, deck, conditions, diagnostics);
}

void check_musts(const Game& game, Diagnostics& diagnostics) {
    if (std::ranges::none_of(game.decks, declares_musts)) return;
    Conditions conditions(game);
    for (const Deck& deck : game.decks) {
        check_musts(deck, read_musts(game, deck, conditions, diagnostics), conditions, diagnostics);
    }
}

} // namespace playproof::audit
