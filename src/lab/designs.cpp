#include "lab/designs.hpp"

#include "base/text.hpp"
#include "bots/learned/restriction.hpp"

#include <fmt/core.h>

namespace playproof::lab {
namespace {

std::string design_key(const Deck& deck, const Card& card) {
    return deck.id + '/' + bots::design_id(card);
}

} // namespace

std::vector<Design> designs_of(const Game& game) {
    std::vector<Design> designs;
    std::map<std::string, std::size_t> positions;
    std::map<std::pair<const Deck*, std::string>, int> titles;
    for (const Deck& deck : game.decks) {
        if (!deck.is_stock() || deck.kind == ComponentKind::board) continue;
        for (const Card& card : deck.cards) {
            const auto [at, is_new] = positions.emplace(design_key(deck, card), designs.size());
            if (is_new) {
                const bool unnamed = card.title() == card.id && !card.design.empty();
                designs.push_back({at->first, unnamed ? card.design : card.title(), &deck, &card});
                ++titles[{&deck, designs.back().title}];
            }
            designs[at->second].copies += card.count;
        }
    }
    // A title that repeats in a deck gets its id, and one that an earlier deck has gets its deck.
    std::map<std::string, const Deck*> first_decks;
    for (Design& design : designs) {
        const Deck* first = first_decks.emplace(design.title, design.deck).first->second;
        if (titles[{design.deck, design.title}] > 1) {
            design.title += fmt::format(" ({})", design.key.substr(design.deck->id.size() + 1));
        }
        if (first != design.deck) design.title += fmt::format(" ({})", design.deck->id);
    }
    return designs;
}

std::vector<std::size_t> positions_by_face(const table::Catalogue& catalogue,
                                           const std::vector<Design>& designs) {
    std::map<std::string, std::size_t> by_key;
    for (const Design& design : designs) by_key.emplace(design.key, by_key.size());
    std::vector<std::size_t> positions;
    for (const table::CardFace& face : catalogue.faces) {
        const auto found = by_key.find(design_key(*face.deck, *face.card));
        positions.push_back(found == by_key.end() ? SIZE_MAX : found->second);
    }
    return positions;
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
