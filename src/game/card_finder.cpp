#include "game/card_finder.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

namespace playproof {

CardFinder::DeckIndex::DeckIndex(const Deck& deck)
    : ids(names_of(deck.cards, &Card::id)), designs(names_of(deck.cards, &Card::design)) {
    for (const Card& card : deck.cards) {
        cards[card.id].push_back(&card);
        if (card.design != card.id) cards[card.design].push_back(&card);
    }
}

std::vector<const Card*> CardFinder::find(std::string_view target, const Place& place,
                                          Diagnostics& diagnostics) {
    const std::string_view deck_id = target.substr(0, target.find('/'));
    const Deck* deck = game_.deck(deck_id);
    if (!deck) {
        diagnostics.refuse(Code::unknown_card,
                           fmt::format("the game has no component \"{}\"", deck_id), place,
                           suggest(deck_id, names_of(game_.decks, &Deck::id)));
        return {};
    }
    // A deck without cards has been reported already.
    if (target == deck_id || deck->cards.empty()) {
        std::vector<const Card*> all;
        for (const Card& card : deck->cards) all.push_back(&card);
        return all;
    }
    const std::string_view id = target.substr(deck_id.size() + 1);
    const DeckIndex& index = decks_.try_emplace(deck, *deck).first->second;
    if (index.cards.contains(id)) return index.cards.at(id);
    const auto design = nearest(id, index.designs.candidates(id));
    diagnostics.refuse(Code::unknown_card, fmt::format(R"("{}" has no card "{}")", deck->id, id),
                       place,
                       suggest(id, design ? std::vector{*design} : index.ids.candidates(id)));
    return {};
}

} // namespace playproof
