#include "table/catalogue.hpp"

#include <fmt/core.h>

#include <map>

namespace playproof::table {
namespace {

/// Ever longer ways to say which face of a title this is: its set, its deck, its whole id.
std::string qualifier(const CardFace& face, int attempt) {
    const Card& card = *face.card;
    if (attempt == 0 && card.id.starts_with(card.design + "-")) {
        return card.id.substr(card.design.size() + 1);
    }
    if (attempt <= 1) return face.deck->id;
    return attempt == 2 ? card.id : face.deck->id + "/" + card.id;
}

void tell_apart(std::vector<CardFace>& faces) {
    for (int attempt = 0; attempt < 4; ++attempt) {
        std::map<std::string, int> uses;
        for (const CardFace& face : faces) ++uses[face.label];
        for (CardFace& face : faces) {
            if (uses[face.label] == 1) continue;
            face.label = fmt::format("{} ({})", face.card->title(), qualifier(face, attempt));
        }
    }
}

} // namespace

const ZoneSpec& Catalogue::spec(ZoneId zone) const {
    static const ZoneSpec on_card{.kind = ZoneSpec::Kind::on_card, .name = "on a card"};
    return index(zone) < zones.size() ? zones[index(zone)] : on_card;
}

Catalogue make_catalogue(const Game& game, int players) {
    Catalogue catalogue{.game = &game, .players = players};
    for (const Deck& deck : game.decks) {
        for (const Card& card : deck.cards) {
            catalogue.cards.insert(catalogue.cards.end(), card.count,
                                   id<FaceId>(catalogue.faces.size()));
            catalogue.faces.push_back({&card, &deck, catalogue.zones.size(), card.title()});
        }
        catalogue.zones.push_back(
            {.kind = ZoneSpec::Kind::box, .name = deck.id, .seen_by = Visibility::nobody});
        if (deck.kind == ComponentKind::token) catalogue.tokens.push_back(&deck);
    }
    tell_apart(catalogue.faces);
    return catalogue;
}

} // namespace playproof::table
