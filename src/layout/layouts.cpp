#include "layout/layouts.hpp"

#include "layout/compose/cache.hpp"

namespace playproof::layout {

void check_layouts(const Game& game, Diagnostics& diagnostics) {
    LayoutCache cache(game);
    std::set<const LoadedLayout*> seen;
    Diagnostics found;
    const auto check = [&](const LayoutRef& layout, const Deck& deck) {
        const LoadedLayout& loaded = cache.layout(layout, deck);
        if (seen.insert(&loaded).second) found.append(loaded.mistakes);
    };
    for (const Deck& deck : game.decks) {
        for (const Card& card : deck.cards) {
            check(card.layout, deck);
            if (card.back) check(*card.back, deck);
        }
    }
    found.drop_repeats();
    diagnostics.append(found);
}

} // namespace playproof::layout
