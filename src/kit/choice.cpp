#include "base/text.hpp"
#include "kit/print_list.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::kit {
namespace {

void check_names(const Game& game, const Choice& choice, Diagnostics& diagnostics) {
    std::vector<std::string> decks;
    for (const Deck& deck : game.decks) decks.push_back(deck.id);
    for (const std::string& name : choice.decks) {
        if (game.deck(name)) continue;
        diagnostics.refuse(Code::usage, fmt::format("the game has no deck \"{}\"", name), {},
                           suggest(name, decks));
    }
    for (const std::string& name : choice.cards) {
        std::vector<std::string> known;
        bool found = false;
        for (const Deck& deck : game.decks) {
            const std::string prefix = name.find('/') == name.npos ? "" : deck.id + '/';
            for (const Card& card : deck.cards) {
                found = found || is_named(deck, card, name);
                known.push_back(prefix + card.id);
            }
        }
        if (found) continue;
        diagnostics.refuse(Code::usage, fmt::format("the game has no card \"{}\"", name), {},
                           suggest(name, known));
    }
}

} // namespace

bool Choice::has_deck(const std::string& id) const {
    return decks.empty() || std::ranges::count(decks, id) > 0;
}

bool is_named(const Deck& deck, const Card& card, const std::string& name) {
    return name == card.id || name == card.design || name == deck.id + '/' + card.id ||
           name == deck.id + '/' + card.design;
}

std::vector<const Card*> chosen_cards(const Kit& kit, const Choice& choice) {
    const Game& game = kit.game;
    Diagnostics& diagnostics = kit.diagnostics;
    check_names(game, choice, diagnostics);
    if (diagnostics.refused()) return {};
    std::vector<const Card*> cards;
    for (const Deck& deck : game.decks) {
        if (!choice.has_deck(deck.id)) continue;
        for (const Card& card : deck.cards) {
            const auto names_it = [&](const auto& name) { return is_named(deck, card, name); };
            if (!choice.cards.empty() && std::ranges::none_of(choice.cards, names_it)) continue;
            if (choice.condition.empty() || kit.composer.holds(choice.condition, deck, card)) {
                cards.push_back(&card);
            }
        }
    }
    if (cards.empty() && !choice.is_everything()) {
        diagnostics.refuse(Code::usage, "no card is chosen", {},
                           "`playproof cards` lists the cards and their fields");
    }
    return cards;
}

} // namespace playproof::kit
