#include "table/dealer.hpp"

#include "base/mistake.hpp"
#include "table/view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace playproof::table {
namespace {

/// Cards leave a larger zone mostly from near its top.
constexpr std::size_t largest_hand = 13;

Seats viewers_of(const ZoneSpec& spec) {
    if (spec.seen_by == Visibility::all) return Seats::everyone();
    if (spec.seen_by == Visibility::owner) return Seats(*spec.owner);
    if (spec.seen_by == Visibility::others) return ~Seats(*spec.owner);
    return {};
}

} // namespace

struct Dealer::Route {
    Route(Table& table, ZoneId from_zone, ZoneId to_zone)
        : from(from_zone), to(to_zone), source(table.zones[index(from)]),
          target(table.zones[index(to)]) {}

    ZoneId from, to;
    Zone &source, &target;
};

std::size_t Table::position_of(CardId card) const {
    const std::vector<CardId>& pile = zone(zone_of(card)).cards;
    return static_cast<std::size_t>(std::ranges::find(pile, card) - pile.begin());
}

std::int64_t Table::tokens_on(std::size_t token, Holder holder) const {
    for (const TokenPile& pile : tokens) {
        if (pile.token == token && pile.holder == holder) return pile.count;
    }
    return 0;
}

ZoneId Dealer::add_zone(ZoneSpec spec) {
    state_.table.zones.push_back(
        {.seen_by = viewers_of(spec),
         .top_shows = spec.seen_by == Visibility::top,
         .is_stock = spec.seen_by == Visibility::nobody,
         .sorts = spec.kind == ZoneSpec::Kind::piles || spec.kind == ZoneSpec::Kind::pile});
    state_.usage.zones.emplace_back();
    catalogue_.zones.push_back(std::move(spec));
    return id<ZoneId>(state_.table.zones.size() - 1);
}

std::uint32_t Dealer::add_piles(PilesSpec piles) {
    catalogue_.piles.push_back(std::move(piles));
    return static_cast<std::uint32_t>(catalogue_.piles.size() - 1);
}

ZoneId Dealer::zone_on(CardId card) {
    std::optional<ZoneId>& carried = state_.table.cards[index(card)].carries;
    if (!carried) {
        carried = id<ZoneId>(state_.table.zones.size());
        state_.table.zones.push_back({.seen_by = Seats::everyone(), .host = card});
        state_.usage.zones.emplace_back();
    }
    return *carried;
}

/// `position` is at either end of the undrawn cards.
inline void Dealer::draw_into(ZoneId zone_id, std::size_t position) {
    Zone& zone = state_.table.zones[index(zone_id)];
    const std::span undrawn(zone.cards.data() + zone.undrawn_from,
                            zone.undrawn_to - zone.undrawn_from);
    const auto outcomes = static_cast<std::uint32_t>(undrawn.size());
    std::swap(undrawn[draw({Draw::Kind::card, outcomes, undrawn})], zone.cards[position]);
    if (position + 1 == zone.undrawn_to) {
        --zone.undrawn_to;
    } else {
        ++zone.undrawn_from;
    }
    if (zone.undrawn_from == zone.undrawn_to) zone.undrawn_from = zone.undrawn_to = 0;
    if (is_heard()) {
        tell({.kind = Event::Kind::drawn, .card = zone.cards[position], .from = zone_id});
    }
}

CardId Dealer::card_at(ZoneId zone_id, std::size_t position) {
    const Zone& zone = state_.table.zone(zone_id);
    while (position >= zone.undrawn_from && position < zone.undrawn_to) {
        const bool nearer_the_top = zone.undrawn_to - 1 - position <= position - zone.undrawn_from;
        draw_into(zone_id, nearer_the_top ? zone.undrawn_to - 1 : zone.undrawn_from);
    }
    return zone.cards[position];
}

void Dealer::card_at_all(ZoneId zone_id) {
    const Zone& zone = state_.table.zone(zone_id);
    while (zone.undrawn_from < zone.undrawn_to) draw_into(zone_id, zone.undrawn_to - 1);
}

[[gnu::always_inline]] inline void Dealer::take_out(CardId card, Zone& zone, ZoneUse& use) {
    if (zone.undrawn_to != 0) {
        const auto position = static_cast<std::size_t>(
            std::find(zone.cards.rbegin(), zone.cards.rend(), card).base() - 1 -
            zone.cards.begin());
        if (position < zone.undrawn_from) --zone.undrawn_from;
        if (position < zone.undrawn_to) --zone.undrawn_to;
    }
    if (zone.cards.size() > largest_hand) {
        CardId* place = &zone.cards.back();
        for (CardId above = *place; above != card;) std::swap(above, *--place);
    } else if (zone.cards.back() != card) {
        // Without a branch, since the card's place is beyond the processor's guessing.
        CardId* kept = zone.cards.data();
        for (const CardId other : zone.cards) {
            *kept = other;
            kept += other != card ? 1 : 0;
        }
    }
    zone.cards.pop_back();
    const auto left = static_cast<std::int32_t>(zone.cards.size());
    if (use.least < 0 || left < use.least) use.least = left;
}

[[gnu::always_inline]] inline void Dealer::count_component(CardId card, const Route& route) {
    if (!route.source.is_stock && !route.target.is_stock) return;
    ComponentUse& component = state_.usage.components[catalogue_.face(card).component];
    component.out += (is_box(route.from) ? 1 : 0) - (is_box(route.to) ? 1 : 0);
    component.in_use += (route.source.is_stock ? 1 : 0) - (route.target.is_stock ? 1 : 0);
    component.most_out = std::max(component.most_out, component.out);
    component.most_in_use = std::max(component.most_in_use, component.in_use);
}

/// The bookkeeping for a card that has been put in its new zone, but still names the old one.
[[gnu::always_inline]] inline void Dealer::arrive(CardId card, const Route& route, bool was_on_top,
                                                  Spot spot) {
    const Zone &source = route.source, &target = route.target;
    count_component(card, route);
    std::int32_t& most = state_.usage.zones[index(route.to)].most;
    most = std::max(most, static_cast<std::int32_t>(target.cards.size()));

    const Seats seeing =
        target.top_shows && target.cards.back() == card ? Seats::everyone() : target.seen_by;
    CardUse& use = state_.usage.cards[index(card)];
    CardState& place = state_.table.cards[index(card)];
    const Seats was_shown_to = std::exchange(place.shown_to, {});
    place.zone = route.to;
    place.spot = spot;
    use.seen_by |= seeing;
    use.left_box = use.left_box || !is_box(route.to);
    if (!is_watched()) return;
    const Seats saw_it_leave =
        source.top_shows && was_on_top ? Seats::everyone() : source.seen_by | was_shown_to;
    if (remembers_) {
        state_.memory.see_move(catalogue_, state_.table, card, route.from, saw_it_leave, seeing);
    }
    if (is_heard()) tell({Event::Kind::moved, seeing | saw_it_leave, card, route.from, route.to});
}

void Dealer::uncover_top(ZoneId zone) {
    if (cards_in(zone).empty()) return;
    const CardId top = card_at(zone, cards_in(zone).size() - 1);
    state_.usage.cards[index(top)].seen_by = Seats::everyone();
    tell({.kind = Event::Kind::shown, .card = top});
}

void Dealer::refuse_circle(CardId card, ZoneId to) const {
    const Table& table = state_.table;
    for (auto host = table.zone(to).host; host; host = table.zone(table.zone_of(*host)).host) {
        if (*host != card) continue;
        throw Mistake{fmt::format("{} would lie on itself", catalogue_.face(card).label),
                      "leave it out of the cards that are moved, e.g. with :except(card)"};
    }
}

ZoneId Dealer::pile_for(CardId card, ZoneId to) const {
    const ZoneSpec& spec = catalogue_.zones[index(to)];
    const PilesSpec& piles = catalogue_.piles[spec.group];
    const std::uint32_t number = piles.of_face[index(catalogue_.face_id(card))];
    const bool has_pile = number < piles.values.size();
    if (has_pile && (spec.kind == ZoneSpec::Kind::piles || spec.member == number)) {
        return piles.pile(number);
    }
    const std::string& label = catalogue_.face(card).label;
    if (has_pile) {
        throw Mistake{fmt::format("{} does not belong on {}: its {} is {}", label,
                                  quoted_zone(*this, to), piles.by, piles.values[number].to_toml()),
                      "add it to the whole zone, which puts each card on its own pile"};
    }
    throw Mistake{fmt::format(R"({} has no "{}" to say which pile of {} it goes on)", label,
                              piles.by, quoted_zone(*this, piles.zone)),
                  "give the card a word or a number in that field, or leave the card out"};
}

void Dealer::insert(CardId card, ZoneId to, std::size_t position) {
    Zone& zone = state_.table.zones[index(to)];
    if (position > zone.undrawn_from && position < zone.undrawn_to) card_at(to, position);
    if (position < zone.undrawn_to) {
        ++zone.undrawn_from;
        ++zone.undrawn_to;
    }
    zone.cards.insert(zone.cards.begin() + static_cast<std::ptrdiff_t>(position), card);
}

[[gnu::always_inline]] inline void Dealer::carry(CardId card, ZoneId to, std::size_t position,
                                                 Spot spot) {
    if (state_.table.zone(to).sorts) [[unlikely]] {
        to = pile_for(card, to);
    }
    const Route route(state_.table, state_.table.zone_of(card), to);
    if (route.target.host) refuse_circle(card, to);
    const bool was_on_top = route.source.cards.back() == card;
    take_out(card, route.source, state_.usage.zones[index(route.from)]);
    if (position == on_top || position >= route.target.cards.size()) {
        route.target.cards.push_back(card);
    } else {
        insert(card, to, position);
    }
    arrive(card, route, was_on_top, spot);
    if (route.source.top_shows && was_on_top) uncover_top(route.from);
}

void Dealer::move(CardId card, ZoneId to, std::size_t position, Spot spot) {
    if (position == on_top && spot.width == 0) return move_to_top(card, to);
    carry(card, to, position, spot);
}

void Dealer::move_to_top(CardId card, ZoneId to) { carry(card, to, on_top, {}); }

/// `move_all`, where either zone is piles or a pile.
void Dealer::sort_all(ZoneId from, ZoneId to) {
    if (const ZoneSpec& spec = catalogue_.spec(from); spec.kind == ZoneSpec::Kind::piles) {
        const PilesSpec& piles = catalogue_.piles[spec.group];
        for (std::size_t pile = 0; pile < piles.values.size(); ++pile)
            move_all(piles.pile(pile), to);
        return;
    }
    if (cards_in(from).empty() || catalogue_.whole_of(from) == to) return;
    fix_order(from);
    const CardId top = cards_in(from).back();
    for (const CardId card : cards_in(from)) {
        const Route route(state_.table, from,
                          state_.table.zone(to).sorts ? pile_for(card, to) : to);
        if (route.target.host) refuse_circle(card, to);
        route.target.cards.push_back(card);
        arrive(card, route, card == top, {});
    }
    state_.table.zones[index(from)].cards.clear();
    state_.usage.zones[index(from)].least = 0;
}

void Dealer::move_all(ZoneId from, ZoneId to) {
    if (from == to) return;
    if (state_.table.zone(from).sorts || state_.table.zone(to).sorts) return sort_all(from, to);
    if (cards_in(from).empty()) return;
    fix_order(from);
    const Route route(state_.table, from, to);
    if (route.target.host) {
        for (const CardId card : route.source.cards) refuse_circle(card, to);
    }
    const CardId top = route.source.cards.back();
    for (const CardId card : route.source.cards) {
        route.target.cards.push_back(card);
        arrive(card, route, card == top, {});
    }
    route.source.cards.clear();
    state_.usage.zones[index(from)].least = 0;
}

CardId Dealer::deal(ZoneId from, ZoneId to) {
    const CardId card = card_at(from, cards_in(from).size() - 1);
    move_to_top(card, to);
    ++state_.usage.zones[index(from)].dealt;
    return card;
}

void Dealer::pass_round(std::span<const ZoneId> ring) {
    if (ring.size() < 2) return;
    for (const ZoneId zone : ring) fix_order(zone);
    const auto hand_over = [&](const std::vector<CardId>& cards, ZoneId from, ZoneId to) {
        const Route route(state_.table, from, to);
        route.target.cards.clear();
        for (const CardId card : cards) {
            route.target.cards.push_back(card);
            arrive(card, route, card == cards.back(), state_.table.cards[index(card)].spot);
        }
    };
    spare_cards_ = cards_in(ring.back());
    for (std::size_t to = ring.size() - 1; to > 0; --to) {
        hand_over(cards_in(ring[to - 1]), ring[to - 1], ring[to]);
    }
    hand_over(spare_cards_, ring.back(), ring.front());
}

void Dealer::shuffle(ZoneId zone_id) {
    Zone& zone = state_.table.zones[index(zone_id)];
    ZoneUse& use = state_.usage.zones[index(zone_id)];
    if (use.least >= 0 && !zone.cards.empty()) ++use.reshuffles;
    zone.was_shuffled = true;
    zone.undrawn_from = 0;
    zone.undrawn_to = static_cast<std::uint32_t>(zone.cards.size());
    for (const CardId card : zone.cards) state_.table.cards[index(card)].shown_to = {};
    if (remembers_) state_.memory.see_shuffle(zone);
    tell({.kind = Event::Kind::shuffled, .from = zone_id});
    if (zone.top_shows) uncover_top(zone_id);
}

void Dealer::show(CardId card, Seats seats) {
    state_.table.cards[index(card)].shown_to |= seats;
    state_.usage.cards[index(card)].seen_by |= seats;
    tell({Event::Kind::shown, seats, card});
}

void Dealer::set_seen_by(ZoneId zone_id, Seats seats) {
    Zone& zone = state_.table.zones[index(zone_id)];
    const Seats newcomers = seats & ~zone.seen_by;
    zone.seen_by = seats;
    if (newcomers.empty()) return;
    for (const CardId card : zone.cards) {
        state_.usage.cards[index(card)].seen_by |= newcomers;
        tell({Event::Kind::shown, newcomers, card});
    }
}

void Dealer::put_tokens(std::uint32_t token, Holder holder, std::int64_t count) {
    if (count == 0) return;
    std::vector<TokenPile>& piles = state_.table.tokens;
    const auto pile = std::ranges::find_if(piles, [&](const TokenPile& candidate) {
        return candidate.token == token && candidate.holder == holder;
    });
    if (pile == piles.end()) {
        piles.push_back({token, holder, count});
    } else {
        pile->count += count;
        if (pile->count == 0) piles.erase(pile);
    }
    if (holder.kind == Holder::Kind::zone) state_.usage.zones[holder.id].had_tokens = true;
    TokenUse& use = state_.usage.tokens[token];
    use.in_use += count;
    use.peak = std::max(use.peak, use.in_use);
    if (remembers_ && count > 0) state_.memory.see_tokens(token);
    if (is_heard()) {
        tell({.kind = Event::Kind::tokens, .number = count, .token = token, .holder = holder});
    }
}

std::int64_t Dealer::tokens_left(std::uint32_t token) const {
    return catalogue_.tokens[token]->total() - state_.usage.tokens[token].in_use;
}

} // namespace playproof::table
