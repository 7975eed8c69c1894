#include "table/dealer.hpp"

#include "base/mistake.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace playproof::table {
namespace {

constexpr std::size_t most_draws = 1'000'000;
/// Cards leave a larger zone mostly from near its top.
constexpr std::size_t largest_hand = 13;

std::size_t length_of(const Tape& tape) { return tape.choices.size() + tape.draws.size(); }

Seats viewers_of(const ZoneSpec& spec) {
    if (spec.seen_by == Visibility::all) return Seats::everyone();
    if (spec.seen_by == Visibility::owner) return Seats(*spec.owner);
    if (spec.seen_by == Visibility::others) return ~Seats(*spec.owner);
    return {};
}

[[noreturn]] void refuse_draw(bool in_game) {
    if (!in_game) {
        throw Mistake{"chance is used before any game has begun",
                      "the top level runs only once; move this into setup or play"};
    }
    throw Mistake{.message = fmt::format("the game is still going after {} draws and rolls",
                                         thousands(most_draws)),
                  .hint = "look for a loop that waits for a result that cannot come",
                  .code = Code::endless,
                  .costly = true};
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

Dealer::Dealer(const Game& game, int players) : catalogue(make_catalogue(game, players)) {
    state.table.zones.resize(catalogue.zones.size(), {.is_stock = true});
    for (std::size_t card = 0; card < catalogue.cards.size(); ++card) {
        const std::size_t box = catalogue.face(id<CardId>(card)).component;
        state.table.zones[box].cards.push_back(id<CardId>(card));
        state.table.cards.push_back({id<ZoneId>(box)});
    }
    state.usage.cards.resize(catalogue.cards.size());
    state.usage.components.resize(game.decks.size());
    state.usage.tokens.resize(catalogue.tokens.size());
    for (const Zone& box : state.table.zones) {
        state.usage.zones.push_back({.most = static_cast<std::int32_t>(box.cards.size())});
    }
}

ZoneId Dealer::add_zone(ZoneSpec spec) {
    state.table.zones.push_back({.seen_by = viewers_of(spec),
                                 .top_shows = spec.seen_by == Visibility::top,
                                 .is_stock = spec.seen_by == Visibility::nobody});
    state.usage.zones.emplace_back();
    catalogue.zones.push_back(std::move(spec));
    return id<ZoneId>(state.table.zones.size() - 1);
}

ZoneId Dealer::zone_on(CardId card) {
    std::optional<ZoneId>& carried = state.table.cards[index(card)].carries;
    if (!carried) {
        carried = id<ZoneId>(state.table.zones.size());
        state.table.zones.push_back({.seen_by = Seats::everyone(), .host = card});
        state.usage.zones.emplace_back();
    }
    return *carried;
}

std::uint32_t Dealer::draw(const Draw& draw) {
    if (draw.outcomes == 1) return 0;
    std::vector<std::uint32_t>& made = state.tape.draws;
    if (!in_game || made.size() >= most_draws) refuse_draw(in_game);
    std::uint32_t outcome = 0;
    if (retraced_ && made.size() < retraced_->draws.size()) {
        outcome = retraced_->draws[made.size()] % draw.outcomes;
    } else {
        outcome = chance ? chance->draw(draw) % draw.outcomes : state.luck.below(draw.outcomes);
    }
    made.push_back(outcome);
    return outcome;
}

void Dealer::tell(const Event& event) {
    if (!is_heard()) return;
    const std::size_t length = length_of(state.tape);
    if (retraced_ && length < length_of(*retraced_)) return;
    if (retraced_ && length == length_of(*retraced_) && to_skip_ > 0) {
        --to_skip_;
        return;
    }
    told_since_ = length == told_at_ ? told_since_ + 1 : 1;
    told_at_ = length;
    for (Listener* listener : listeners) listener->on(event, {catalogue, state});
}

void Dealer::retrace_from(const State& start) {
    to_skip_ = told_at_ == length_of(state.tape) ? told_since_ : 0;
    retraced_ = std::move(state.tape);
    const Random luck = state.luck;
    state = start;
    state.luck = luck;
}

/// `position` is at either end of the undrawn cards.
inline void Dealer::draw_into(ZoneId zone_id, std::size_t position) {
    Zone& zone = state.table.zones[index(zone_id)];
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
    const Zone& zone = state.table.zone(zone_id);
    while (position >= zone.undrawn_from && position < zone.undrawn_to) {
        const bool nearer_the_top = zone.undrawn_to - 1 - position <= position - zone.undrawn_from;
        draw_into(zone_id, nearer_the_top ? zone.undrawn_to - 1 : zone.undrawn_from);
    }
    return zone.cards[position];
}

void Dealer::card_at_all(ZoneId zone_id) {
    const Zone& zone = state.table.zone(zone_id);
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

/// The bookkeeping for a card that has been put in its new zone, but still names the old one.
[[gnu::always_inline]] inline void Dealer::arrive(CardId card, const Route& route, bool was_on_top,
                                                  Spot spot) {
    const Zone &source = route.source, &target = route.target;
    const int leaves_box = is_box(route.from) ? 1 : 0, enters_box = is_box(route.to) ? 1 : 0;
    if (source.is_stock || target.is_stock) {
        ComponentUse& component = state.usage.components[catalogue.face(card).component];
        component.out += leaves_box - enters_box;
        component.in_use += (source.is_stock ? 1 : 0) - (target.is_stock ? 1 : 0);
        component.most_out = std::max(component.most_out, component.out);
        component.most_in_use = std::max(component.most_in_use, component.in_use);
    }
    std::int32_t& most = state.usage.zones[index(route.to)].most;
    most = std::max(most, static_cast<std::int32_t>(target.cards.size()));

    const Seats seeing =
        target.top_shows && target.cards.back() == card ? Seats::everyone() : target.seen_by;
    CardUse& use = state.usage.cards[index(card)];
    CardState& place = state.table.cards[index(card)];
    const Seats was_shown_to = std::exchange(place.shown_to, {});
    place.zone = route.to;
    place.spot = spot;
    use.seen_by |= seeing;
    use.left_box = use.left_box || enters_box == 0;
    if (!is_heard()) return;
    const Seats saw_it_leave =
        source.top_shows && was_on_top ? Seats::everyone() : source.seen_by | was_shown_to;
    tell({Event::Kind::moved, seeing | saw_it_leave, card, route.from, route.to});
}

void Dealer::uncover_top(ZoneId zone) {
    if (cards_in(zone).empty()) return;
    const CardId top = card_at(zone, cards_in(zone).size() - 1);
    state.usage.cards[index(top)].seen_by = Seats::everyone();
    tell({.kind = Event::Kind::shown, .card = top});
}

void Dealer::refuse_circle(CardId card, ZoneId to) const {
    const Table& table = state.table;
    for (auto host = table.zone(to).host; host; host = table.zone(table.zone_of(*host)).host) {
        if (*host != card) continue;
        throw Mistake{fmt::format("{} would lie on itself", catalogue.face(card).label),
                      "leave it out of the cards that are moved, e.g. with :except(card)"};
    }
}

void Dealer::insert(CardId card, ZoneId to, std::size_t position) {
    Zone& zone = state.table.zones[index(to)];
    if (position > zone.undrawn_from && position < zone.undrawn_to) card_at(to, position);
    if (position < zone.undrawn_to) {
        ++zone.undrawn_from;
        ++zone.undrawn_to;
    }
    zone.cards.insert(zone.cards.begin() + static_cast<std::ptrdiff_t>(position), card);
}

[[gnu::always_inline]] inline void Dealer::carry(CardId card, ZoneId to, std::size_t position,
                                                 Spot spot) {
    const Route route(state.table, state.table.zone_of(card), to);
    if (route.target.host) refuse_circle(card, to);
    const bool was_on_top = route.source.cards.back() == card;
    take_out(card, route.source, state.usage.zones[index(route.from)]);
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

void Dealer::move_all(ZoneId from, ZoneId to) {
    if (from == to || cards_in(from).empty()) return;
    fix_order(from);
    const Route route(state.table, from, to);
    if (route.target.host) {
        for (const CardId card : route.source.cards) refuse_circle(card, to);
    }
    const CardId top = route.source.cards.back();
    for (const CardId card : route.source.cards) {
        route.target.cards.push_back(card);
        arrive(card, route, card == top, {});
    }
    route.source.cards.clear();
    state.usage.zones[index(from)].least = 0;
}

void Dealer::shuffle(ZoneId zone_id) {
    Zone& zone = state.table.zones[index(zone_id)];
    ZoneUse& use = state.usage.zones[index(zone_id)];
    if (use.least >= 0 && !zone.cards.empty()) ++use.reshuffles;
    zone.was_shuffled = true;
    zone.undrawn_from = 0;
    zone.undrawn_to = static_cast<std::uint32_t>(zone.cards.size());
    for (const CardId card : zone.cards) state.table.cards[index(card)].shown_to = {};
    tell({.kind = Event::Kind::shuffled, .from = zone_id});
    if (zone.top_shows) uncover_top(zone_id);
}

void Dealer::swap_cards(CardId first, CardId second) {
    Table& table = state.table;
    const auto place_of = [&](CardId card) {
        return std::ranges::find(table.zones[index(table.zone_of(card))].cards, card);
    };
    std::iter_swap(place_of(first), place_of(second));
    CardState &one = table.cards[index(first)], &other = table.cards[index(second)];
    std::swap(one.zone, other.zone);
    std::swap(one.shown_to, other.shown_to);
    std::swap(one.spot, other.spot);
}

void Dealer::show(CardId card, Seats seats) {
    state.table.cards[index(card)].shown_to |= seats;
    state.usage.cards[index(card)].seen_by |= seats;
    tell({Event::Kind::shown, seats, card});
}

void Dealer::set_seen_by(ZoneId zone_id, Seats seats) {
    Zone& zone = state.table.zones[index(zone_id)];
    const Seats newcomers = seats & ~zone.seen_by;
    zone.seen_by = seats;
    if (newcomers.empty()) return;
    for (const CardId card : zone.cards) {
        state.usage.cards[index(card)].seen_by |= newcomers;
        tell({Event::Kind::shown, newcomers, card});
    }
}

void Dealer::put_tokens(std::uint32_t token, Holder holder, std::int64_t count) {
    if (count == 0) return;
    std::vector<TokenPile>& piles = state.table.tokens;
    const auto pile = std::ranges::find_if(piles, [&](const TokenPile& candidate) {
        return candidate.token == token && candidate.holder == holder;
    });
    if (pile == piles.end()) {
        piles.push_back({token, holder, count});
    } else {
        pile->count += count;
        if (pile->count == 0) piles.erase(pile);
    }
    TokenUse& use = state.usage.tokens[token];
    use.in_use += count;
    use.peak = std::max(use.peak, use.in_use);
    if (is_heard()) {
        tell({.kind = Event::Kind::tokens, .number = count, .token = token, .holder = holder});
    }
}

} // namespace playproof::table
