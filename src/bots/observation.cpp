#include "bots/observation.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace playproof::bots {

using namespace rules;

namespace {

/// Zones on cards are numbered as they are first asked for, which a seat cannot see.
Hash zone_hash(const MatchState& match, ZoneId zone, Seat seat) {
    const std::optional<CardId> host = match.table().zone(zone).host;
    if (!host) return index(zone) + 1;
    const bool seen = match.table().seeing(*host).has(seat);
    return mix(0, seen ? index(match.catalogue().face_id(*host)) + 1 : 0);
}

Hash card_hash(const MatchState& match, CardId card, Seat seat) {
    const Table& table = match.table();
    const ZoneId zone = table.zone_of(card);
    const Hash place = mix(zone_hash(match, zone, seat),
                           std::bit_cast<std::uint32_t>(table.cards[index(card)].spot));
    if (table.seeing(card).has(seat)) return mix(place, index(match.catalogue().face_id(card)));
    return ~place;
}

Hash part_hash(const MatchState& match, const OptionPart& part, Seat seat) {
    switch (part.kind) {
    case OptionPart::Kind::card: return card_hash(match, id<CardId>(part.id), seat);
    case OptionPart::Kind::zone: return mix(1, zone_hash(match, id<ZoneId>(part.id), seat));
    case OptionPart::Kind::number: return mix(2, std::bit_cast<std::uint64_t>(part.number));
    default: return mix(mix(hash_of(part.text), index(part.kind)), part.id);
    }
}

/// Whether copies of the card's face could be in different states, and so be different options.
bool bears_things(const Table& table, CardId card) {
    const std::optional<ZoneId> carried = table.cards[index(card)].carries;
    if (carried && !table.zone(*carried).cards.empty()) return true;
    const Holder holder{Holder::Kind::card, static_cast<std::uint32_t>(card)};
    return std::ranges::find(table.tokens, holder, &TokenPile::holder) != table.tokens.end();
}

Hash holder_hash(const MatchState& match, Holder holder, Seat seat) {
    if (holder.kind == Holder::Kind::card) return card_hash(match, id<CardId>(holder.id), seat);
    if (holder.kind == Holder::Kind::zone) return zone_hash(match, id<ZoneId>(holder.id), seat);
    return mix(3, holder.id);
}

} // namespace

Hash own_hash(const MatchState& match, std::span<const OptionPart> option, Seat seat) {
    Hash hash = 0;
    for (const OptionPart& part : option) {
        hash = mix(mix(hash, hash_of(part.key)), part_hash(match, part, seat));
        if (part.kind != OptionPart::Kind::card) continue;
        const auto card = id<CardId>(part.id);
        if (!match.table().seeing(card).has(seat) || bears_things(match.table(), card)) {
            hash = mix(hash, match.table().position_of(card));
        }
    }
    return hash;
}

std::optional<CardId> hidden_card(const MatchState& match, std::span<const OptionPart> option,
                                  Seat seat) {
    for (const OptionPart& part : option) {
        if (part.kind == OptionPart::Kind::card &&
            !match.table().seeing(id<CardId>(part.id)).has(seat)) {
            return id<CardId>(part.id);
        }
    }
    return std::nullopt;
}

Hash onlooker_hash(const MatchState& match, std::span<const OptionPart> option, Seat seat) {
    const bool hides_a_card = hidden_card(match, option, seat).has_value();
    Hash hash = 0;
    for (const OptionPart& part : option) {
        if (hides_a_card && part.kind > OptionPart::Kind::zone) continue;
        hash = mix(mix(hash, hash_of(part.key)), part_hash(match, part, seat));
        if (part.kind == OptionPart::Kind::card &&
            match.table().seeing(id<CardId>(part.id)).has(seat)) {
            hash = mix(hash, match.table().position_of(id<CardId>(part.id)));
        }
    }
    return hash;
}

Hash Observation::seen_at_decision(const MatchState& match) const {
    const Decision& decision = match.decision();
    Hash hash = mix(seen_, index(decision.seat));
    if (decision.seat != seat_) return hash;
    hash = mix(hash, hash_of(decision.prompt));
    for (std::size_t option = 0; option < decision.count(); ++option) {
        hash = mix(hash, own_hash(match, decision.options[option], seat_));
    }
    return hash;
}

void Observation::see_choice(const Event& event, const MatchState& match) {
    const Decision& decision = match.decision();
    if (decision.seat == seat_ || decision.secret) return;
    Hash& sum = decision.simultaneous ? unrevealed_ : seen_;
    sum = mix(sum, onlooker_hash(match, decision.options[event.number], seat_));
}

/// A change that leaves the seat knowing what it knew is not seen, such as a stranger's joining its
/// hidden team. Nor is the order in which the teams were formed.
void Observation::see_teams(const MatchState& match) {
    Hash known = 0;
    for (const Team& team : match.result().teams) {
        for (int member = 0; member < match.players(); ++member) {
            if (team.known_to(seat_).has(id<Seat>(member)))
                known += mix(hash_of(team.name), member);
        }
    }
    if (std::exchange(teams_, known) != known) seen_ = mix(seen_, known);
}

void Observation::see(const Event& event, const MatchState& match) {
    using Kind = Event::Kind;
    if (event.kind == Kind::team) return see_teams(match);
    const bool saw = event.seen_by.has(seat_);
    if (!saw && event.kind != Kind::moved) return;
    Hash hash = 0;
    switch (event.kind) {
    case Kind::moved:
        hash = mix(zone_hash(match, event.from, seat_), card_hash(match, event.card, seat_));
        if (saw) hash = mix(hash, index(match.catalogue().face_id(event.card)));
        break;
    case Kind::shown: hash = card_hash(match, event.card, seat_); break;
    case Kind::shuffled: hash = zone_hash(match, event.from, seat_); break;
    case Kind::round:
    case Kind::rolled:
        hash = mix(event.number, event.sides);
        if (event.die) hash = mix(hash, event.die->first_face);
        break;
    case Kind::counter: hash = mix(mix(0, index(event.counter)), event.number); break;
    case Kind::picked: hash = onlooker_hash(match, (*event.options)[event.number], seat_); break;
    case Kind::revealed: hash = std::exchange(unrevealed_, 0); break;
    case Kind::note: hash = hash_of(event.text); break;
    case Kind::tokens:
        hash = mix(mix(holder_hash(match, event.holder, seat_), event.token), event.number);
        break;
    case Kind::chose: return see_choice(event, match);
    default: return;
    }
    seen_ = mix(mix(seen_, index(event.kind)), hash);
}

} // namespace playproof::bots
