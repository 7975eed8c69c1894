#include "game/card_finder.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

namespace playproof {

namespace {

std::vector<std::string> ids_within(const Deck& deck) {
    std::vector<std::string> ids = names_of(deck.spaces, &Space::id);
    for (const Card& card : deck.cards) ids.push_back(card.id);
    return ids;
}

} // namespace

CardFinder::DeckIndex::DeckIndex(const Deck& deck)
    : ids(ids_within(deck)), designs(names_of(deck.cards, &Card::design)) {
    for (const Card& card : deck.cards) {
        cards[card.id].push_back(&card);
        if (card.design != card.id) cards[card.design].push_back(&card);
    }
    for (const Space& space : deck.spaces) cards[space.id] = {&space};
}

const SpaceFinder& CardFinder::spaces(const Deck& board) {
    return boards_.try_emplace(&board, board).first->second;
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
    if (!deck->spaces.empty()) {
        diagnostics.refuse(Code::unknown_space,
                           fmt::format(R"("{}" has no space "{}")", deck->id, id), place,
                           suggest(id, index.ids.candidates(id)));
        return {};
    }
    const auto design = nearest(id, index.designs.candidates(id));
    diagnostics.refuse(Code::unknown_card,
                       fmt::format(R"("{}" has no {} "{}")", deck->id,
                                   deck->kind == ComponentKind::die ? "face" : "card", id),
                       place,
                       suggest(id, design ? std::vector{*design} : index.ids.candidates(id)));
    return {};
}

} // namespace playproof
