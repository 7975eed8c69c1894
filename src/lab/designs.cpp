#include "lab/designs.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

namespace playproof::lab {

std::string design_key(const Deck& deck, const Card& card) {
    return deck.id + '/' + (card.design.empty() ? card.id : card.design);
}

std::vector<Design> designs_of(const Game& game) {
    std::vector<Design> designs;
    std::map<std::string, std::size_t> positions;
    std::map<std::string, int> titles;
    for (const Deck& deck : game.decks) {
        if (deck.kind == ComponentKind::aid || deck.kind == ComponentKind::board) continue;
        for (const Card& card : deck.cards) {
            const auto [at, is_new] = positions.emplace(design_key(deck, card), designs.size());
            if (is_new) {
                const bool unnamed = card.title() == card.id && !card.design.empty();
                designs.push_back({at->first, unnamed ? card.design : card.title(), &deck, &card});
                ++titles[designs.back().title];
            }
            designs[at->second].copies += card.count;
        }
    }
    for (Design& design : designs) {
        if (titles[design.title] > 1) design.title += fmt::format(" [{}]", design.key);
    }
    return designs;
}

std::vector<std::string> provisional_values(const Game& game) {
    std::vector<std::string> values;
    for (const Deck& deck : game.decks) {
        if (deck.provisional.empty()) continue;
        values.push_back(fmt::format("{}: {}", deck.id, join(deck.provisional, ", ")));
    }
    return values;
}

} // namespace playproof::lab
