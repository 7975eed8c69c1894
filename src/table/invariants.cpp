#include "table/grid.hpp"

namespace playproof::table {
namespace {

bool is_on_its_pile(const Catalogue& catalogue, CardId card, ZoneId zone) {
    const PilesSpec& piles = catalogue.piles[catalogue.spec(zone).group];
    const std::uint32_t number = piles.of_face[index(catalogue.face_id(card))];
    return number < piles.values.size() && piles.pile(number) == zone;
}

const char* broken_in_zone(const MatchState& match, ZoneId zone_id, std::vector<bool>& is_placed) {
    const Table& table = match.table();
    const Zone& zone = table.zone(zone_id);
    const bool is_grid = match.catalogue().spec(zone_id).columns > 0;
    for (const CardId card : zone.cards) {
        if (index(card) >= is_placed.size() || is_placed[index(card)]) return "a card is extra";
        is_placed[index(card)] = true;
        const auto& [named, shown_to, spot, carries] = table.cards[index(card)];
        if (named != zone_id) return "a card names another zone than its own";
        if (zone.sorts && !is_on_its_pile(match.catalogue(), card, zone_id)) {
            return "a card is not on the pile of its value";
        }
        if (carries && table.zone(*carries).host != card) return "a card carries another's zone";
        if (is_grid != (spot.width > 0)) return "a card has a spot outside a grid, or none in one";
        if (is_grid && !fits(match, zone_id, {spot.x, spot.y, spot.width, spot.height}, card)) {
            return "a card overlaps another, or its grid's edge";
        }
    }
    if (zone.undrawn_from != zone.undrawn_to &&
        (zone.undrawn_from > zone.undrawn_to || zone.undrawn_to > zone.cards.size())) {
        return "the undrawn cards are not in their zone";
    }
    if (zone.host && table.cards[index(*zone.host)].carries != zone_id) {
        return "a zone lies on a card that does not carry it";
    }
    std::size_t depth = 0;
    for (auto host = zone.host; host; host = table.zone(table.zone_of(*host)).host) {
        if (++depth > table.zones.size()) return "a card lies on itself";
    }
    return nullptr;
}

const char* broken_count(const MatchState& match) {
    const Table& table = match.table();
    std::vector<ComponentUse> components = match.usage().components;
    for (std::size_t card = 0; card < table.cards.size(); ++card) {
        ComponentUse& use = components[match.catalogue().face(id<CardId>(card)).component];
        use.out -= index(table.cards[card].zone) < components.size() ? 0 : 1;
        use.in_use -= table.zone(table.cards[card].zone).is_stock ? 0 : 1;
    }
    for (const ComponentUse& use : components) {
        if (use.out != 0 || use.in_use != 0) return "a component's cards are miscounted";
    }
    std::vector<TokenUse> tokens = match.usage().tokens;
    for (const TokenPile& pile : table.tokens) {
        if (pile.count <= 0) return "a pile of tokens is empty";
        tokens[pile.token].in_use -= pile.count;
    }
    for (const TokenUse& use : tokens) {
        if (use.in_use != 0) return "tokens are miscounted";
    }
    return nullptr;
}

const char* broken_beside_cards(const MatchState& match) {
    const Table& table = match.table();
    for (std::size_t counter = 0; counter < table.counters.size(); ++counter) {
        const std::int64_t value = table.counters[counter];
        const auto [least, most] = match.usage().counters[counter];
        if (value < least || value > most) return "a counter is outside its measured range";
        if (match.catalogue().counters[counter].is_flag && (least < 0 || most > 1)) {
            return "a flag holds a number";
        }
    }
    Seats in_teams;
    for (const Team& team : match.result().teams) {
        if (!(in_teams & team.seats).empty()) return "a seat is in two teams";
        in_teams |= team.seats;
    }
    for (std::size_t die = 0; die < table.rolls.size(); ++die) {
        for (const std::uint32_t face : table.rolls[die].faces) {
            if (match.catalogue().die_faces.at(face).die != die)
                return "a die shows another's face";
        }
    }
    return nullptr;
}

} // namespace

const char* broken_invariant(const MatchState& match) {
    const Table& table = match.table();
    std::vector<bool> is_placed(match.catalogue().cards.size());
    std::size_t placed = 0;
    for (std::size_t zone = 0; zone < table.zones.size(); ++zone) {
        if (const char* broken = broken_in_zone(match, id<ZoneId>(zone), is_placed)) return broken;
        placed += table.zones[zone].cards.size();
    }
    if (const char* broken = broken_beside_cards(match)) return broken;
    return placed < is_placed.size() ? "a card is in no zone" : broken_count(match);
}

} // namespace playproof::table
