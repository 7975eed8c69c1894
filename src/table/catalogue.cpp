#include "table/catalogue.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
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
        for (const CardFace& face : faces) uses[face.label] += face.is_of_die() ? 0 : 1;
        for (CardFace& face : faces) {
            if (face.is_of_die() || uses[face.label] == 1) continue;
            face.label = fmt::format("{} ({})", face.card->title(), qualifier(face, attempt));
        }
    }
}

/// Its name, or else what it shows: "3", "skull", "hits 2, shields 1".
std::string label_of_die_face(const Card& face) {
    if (std::string title = face.title(); title != face.id) return title;
    if (face.fields.size() == 1 && face.fields[0].name == "value") return face.fields[0].text();
    std::vector<std::string> parts;
    for (const Field& field : face.fields) {
        if (field.value.is_nothing() || field.value == Value(false)) continue;
        parts.push_back(field.value.is_flag() ? field.name : field.name + ' ' + field.text());
    }
    return parts.empty() ? "blank" : join(parts, ", ");
}

void add_die(Catalogue& catalogue, const Deck& die) {
    const auto number = static_cast<std::uint32_t>(catalogue.dice.size());
    const auto first = static_cast<std::uint32_t>(catalogue.die_faces.size());
    std::map<std::string, std::uint32_t> designs;
    for (const Card& face : die.cards) {
        Value shown = Value::Map{};
        for (const Field& field : face.fields) shown.set(field.name, field.value);
        const auto next = static_cast<std::uint32_t>(catalogue.die_faces.size());
        const std::uint32_t design = designs.try_emplace(shown.to_toml(), next).first->second;
        catalogue.die_faces.insert(catalogue.die_faces.end(), face.count,
                                   {number, &face.fields, label_of_die_face(face), design, &face});
    }
    catalogue.dice.push_back(
        {die.id, die.name, die.dice.count, first, static_cast<std::uint32_t>(die.total())});
}

void add_map(Catalogue& catalogue, const Deck& board) {
    MapSpec map{&board, id<ZoneId>(catalogue.zones.size())};
    std::map<std::string, int> uses;
    for (const Space& space : board.spaces) ++uses[space.title()];
    for (const Space& space : board.spaces) {
        catalogue.zones.push_back({.kind = ZoneSpec::Kind::space,
                                   .name = space.id,
                                   .group = static_cast<std::uint32_t>(catalogue.maps.size()),
                                   .member = static_cast<std::uint32_t>(map.spaces.size())});
        std::string label = space.title();
        if (uses[label] > 1) label += fmt::format(" ({})", space.id);
        map.spaces.push_back({space.id, std::move(label), space.x, space.y, &space.fields});
        for (const Link& link : space.links) {
            map.spaces.back().links.push_back(static_cast<std::uint32_t>(link.to));
        }
    }
    catalogue.maps.push_back(std::move(map));
}

/// Two grids both have an "a1".
void tell_apart(std::vector<MapSpec>& maps) {
    std::map<std::string, int> uses;
    for (const MapSpec& map : maps) {
        for (const SpaceSpec& space : map.spaces) ++uses[space.label];
    }
    for (MapSpec& map : maps) {
        for (SpaceSpec& space : map.spaces) {
            if (uses[space.label] > 1) space.label += fmt::format(" ({})", map.board->id);
        }
    }
}

} // namespace

PilesSpec make_piles(const Catalogue& catalogue, std::string_view by) {
    PilesSpec piles{id<ZoneId>(catalogue.zones.size()), std::string(by)};
    constexpr std::uint32_t no_pile = UINT32_MAX;
    std::map<std::string, std::uint32_t> numbers;
    for (const CardFace& face : catalogue.faces) {
        Value value = by == "id" ? Value(face.card->id) : face.card->value(by);
        if (face.is_of_die() || !(value.is_text() || value.is_number() || value.is_flag())) {
            piles.of_face.push_back(no_pile);
            continue;
        }
        const auto [known, is_new] = numbers.try_emplace(
            value.is_number() ? fmt::format("{}", value.number() + 0.0) : value.to_toml(),
            static_cast<std::uint32_t>(numbers.size()));
        if (is_new) piles.values.push_back(std::move(value));
        piles.of_face.push_back(known->second);
    }
    std::ranges::replace(piles.of_face, no_pile, static_cast<std::uint32_t>(numbers.size()));
    return piles;
}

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
    for (const Deck& deck : game.decks) {
        if (deck.kind == ComponentKind::die) add_die(catalogue, deck);
        if (!deck.spaces.empty()) add_map(catalogue, deck);
    }
    tell_apart(catalogue.faces);
    tell_apart(catalogue.maps);
    return catalogue;
}

} // namespace playproof::table
