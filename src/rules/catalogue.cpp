#include "rules/catalogue.hpp"

#include <fmt/core.h>

#include <map>

namespace playproof::rules {

const ZoneSpec& Catalogue::spec(ZoneId zone) const {
    static const ZoneSpec on_card{.kind = ZoneSpec::Kind::on_card, .name = "on a card"};
    return index(zone) < zones.size() ? zones[index(zone)] : on_card;
}

Catalogue make_catalogue(const Game& game, int players) {
    Catalogue catalogue{.game = &game, .players = players};
    std::map<std::string, int> titles, ids;
    for (const Deck& deck : game.decks) {
        for (const Card& card : deck.cards) {
            catalogue.cards.insert(catalogue.cards.end(), card.count,
                                   id<FaceId>(catalogue.faces.size()));
            catalogue.faces.push_back({&card, &deck, catalogue.zones.size(), card.title()});
            ++titles[card.title()];
            ++ids[card.id];
        }
        catalogue.zones.push_back(
            {.kind = ZoneSpec::Kind::box, .name = deck.id, .seen_by = Visibility::nobody});
        if (deck.kind == ComponentKind::token) catalogue.tokens.push_back(&deck);
    }
    for (Face& face : catalogue.faces) {
        if (titles[face.label] == 1) continue;
        const std::string deck = ids[face.card->id] > 1 ? face.deck->id + "/" : "";
        face.label += fmt::format(" ({}{})", deck, face.card->id);
    }
    return catalogue;
}

} // namespace playproof::rules
