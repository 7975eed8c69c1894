#include "bots/witness.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace playproof::bots {

using namespace rules;

namespace {

/// Zones on cards are numbered as they are first asked for, which a seat cannot see.
Sign zone_sign(const MatchState& match, ZoneId zone, Seat seat) {
    const std::optional<CardId> host = match.table().zone(zone).host;
    if (!host) return index(zone) + 1;
    const bool seen = match.table().seeing(*host).has(seat);
    return mix(0, seen ? index(match.catalogue().face_id(*host)) + 1 : 0);
}

Sign card_sign(const MatchState& match, CardId card, Seat seat) {
    const Table& table = match.table();
    const ZoneId zone = table.zone_of(card);
    const Sign place = mix(zone_sign(match, zone, seat),
                           std::bit_cast<std::uint32_t>(table.cards[index(card)].spot));
    if (table.seeing(card).has(seat)) return mix(place, index(match.catalogue().face_id(card)));
    return ~place;
}

Sign part_sign(const MatchState& match, const OptionPart& part, Seat seat) {
    switch (part.kind) {
    case OptionPart::Kind::card: return card_sign(match, id<CardId>(part.id), seat);
    case OptionPart::Kind::zone: return mix(1, zone_sign(match, id<ZoneId>(part.id), seat));
    case OptionPart::Kind::number: return mix(2, std::bit_cast<std::uint64_t>(part.number));
    default: return mix(mix(sign_of(part.text), index(part.kind)), part.id);
    }
}

/// Whether copies of the card's face could be in different states, and so be different options.
bool bears_things(const Table& table, CardId card) {
    const std::optional<ZoneId> carried = table.cards[index(card)].carries;
    if (carried && !table.zone(*carried).cards.empty()) return true;
    const Holder holder{Holder::Kind::card, static_cast<std::uint32_t>(card)};
    return std::ranges::find(table.tokens, holder, &TokenPile::holder) != table.tokens.end();
}

Sign holder_sign(const MatchState& match, Holder holder, Seat seat) {
    if (holder.kind == Holder::Kind::card) return card_sign(match, id<CardId>(holder.id), seat);
    if (holder.kind == Holder::Kind::zone) return zone_sign(match, id<ZoneId>(holder.id), seat);
    return mix(3, holder.id);
}

} // namespace

Sign sign_of(std::string_view text) {
    Sign sign = text.size();
    for (const char byte : text) sign = sign * 0x100000001B3 + static_cast<unsigned char>(byte);
    return sign;
}

Sign own_sign(const MatchState& match, std::span<const OptionPart> option, Seat seat) {
    Sign sign = 0;
    for (const OptionPart& part : option) {
        sign = mix(mix(sign, sign_of(part.key)), part_sign(match, part, seat));
        if (part.kind != OptionPart::Kind::card) continue;
        const auto card = id<CardId>(part.id);
        if (!match.table().seeing(card).has(seat) || bears_things(match.table(), card)) {
            sign = mix(sign, match.table().position_of(card));
        }
    }
    return sign;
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

Sign onlooker_sign(const MatchState& match, std::span<const OptionPart> option, Seat seat) {
    const bool hides_a_card = hidden_card(match, option, seat).has_value();
    Sign sign = 0;
    for (const OptionPart& part : option) {
        if (hides_a_card && part.kind > OptionPart::Kind::zone) continue;
        sign = mix(mix(sign, sign_of(part.key)), part_sign(match, part, seat));
        if (part.kind == OptionPart::Kind::card &&
            match.table().seeing(id<CardId>(part.id)).has(seat)) {
            sign = mix(sign, match.table().position_of(id<CardId>(part.id)));
        }
    }
    return sign;
}

Sign Witness::seen_at_decision(const MatchState& match) const {
    const Decision& decision = match.decision();
    Sign sign = mix(seen_, index(decision.seat));
    if (decision.seat != seat_) return sign;
    sign = mix(sign, sign_of(decision.prompt));
    for (std::size_t option = 0; option < decision.count(); ++option) {
        sign = mix(sign, own_sign(match, decision.options[option], seat_));
    }
    return sign;
}

void Witness::see_choice(const Event& event, const MatchState& match) {
    const Decision& decision = match.decision();
    if (decision.seat == seat_ || decision.secret) return;
    Sign& sum = decision.simultaneous ? unrevealed_ : seen_;
    sum = mix(sum, onlooker_sign(match, decision.options[event.number], seat_));
}

void Witness::see(const Event& event, const MatchState& match) {
    using Kind = Event::Kind;
    const bool saw = event.seen_by.has(seat_);
    if (!saw && event.kind != Kind::moved) return;
    Sign sign = 0;
    switch (event.kind) {
    case Kind::moved:
        sign = mix(zone_sign(match, event.from, seat_), card_sign(match, event.card, seat_));
        if (saw) sign = mix(sign, index(match.catalogue().face_id(event.card)));
        break;
    case Kind::shown: sign = card_sign(match, event.card, seat_); break;
    case Kind::shuffled: sign = zone_sign(match, event.from, seat_); break;
    case Kind::round:
    case Kind::rolled: sign = mix(event.number, event.sides); break;
    case Kind::picked: sign = onlooker_sign(match, (*event.options)[event.number], seat_); break;
    case Kind::revealed: sign = std::exchange(unrevealed_, 0); break;
    case Kind::note: sign = sign_of(event.text); break;
    case Kind::tokens:
        sign = mix(mix(holder_sign(match, event.holder, seat_), event.token), event.number);
        break;
    case Kind::chose: return see_choice(event, match);
    default: return;
    }
    seen_ = mix(mix(seen_, index(event.kind)), sign);
}

} // namespace playproof::bots
