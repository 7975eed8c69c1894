#include "play/offers.hpp"

#include "base/text.hpp"
#include "play/option_copies.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::play {
namespace {

const table::CardView& lying_card(const table::View& view, const Thing& card) {
    return view.zones[table::index(card.where.zone)].cards[card.position];
}

/// Copies in a hand or on a space are all alike. In a row it may matter which is taken, so there
/// only neighbours are.
void group_copies(const Names& names, const table::View& view, std::vector<Offer>& offers) {
    std::map<std::tuple<table::ZoneId, table::FaceId, std::size_t>, std::size_t> firsts;
    std::map<std::pair<table::ZoneId, std::size_t>, std::size_t> run_starts; // by position
    for (std::size_t at = 0; at < offers.size(); ++at) {
        if (offers[at].things.size() != 1 || !offers[at].things[0].face) continue;
        const Thing& card = offers[at].things[0];
        const table::ZoneView& zone = view.zones[table::index(card.where.zone)];
        const auto is_bare_copy = [&](const table::CardView& other) {
            return other.card && names.catalogue().face_id(*other.card) == card.face &&
                   describe_load(names, view, other).empty();
        };
        if (!is_bare_copy(zone.cards[card.position])) continue;
        const bool is_loose = zone.spec->seen_by == table::Visibility::owner ||
                              zone.spec->kind == table::ZoneSpec::Kind::space;
        std::size_t run = is_loose ? 0 : card.position;
        while (run > 0 && is_bare_copy(zone.cards[run - 1])) {
            const auto known = run_starts.find({zone.id, run - 1});
            run = known == run_starts.end() ? run - 1 : known->second;
        }
        for (std::size_t on = card.position; !is_loose && on > run; --on) {
            if (!run_starts.try_emplace({zone.id, on}, run).second) break;
        }
        const auto [first, added] = firsts.try_emplace({zone.id, *card.face, run}, at);
        if (added) continue;
        offers[at].same_as = first->second;
        offers[first->second].copies += offers[at].copies;
    }
}

/// Adds what `describe` says of each card of these options, wherever they differ in it.
template <typename Describe>
void tell_apart_by(const std::vector<Offer*>& namesakes, const Describe& describe) {
    for (std::size_t part = 0; part < namesakes.front()->things.size(); ++part) {
        std::vector<std::string> said;
        for (const Offer* offer : namesakes) {
            const bool is_card = part < offer->things.size() && offer->things[part].face;
            said.push_back(is_card ? describe(offer->things[part]) : "");
        }
        if (std::ranges::count(said, said.front()) == std::ssize(said)) continue;
        for (std::size_t at = 0; at < said.size(); ++at) {
            std::string& detail = namesakes[at]->detail;
            if (!said[at].empty()) detail += (detail.empty() ? "" : ", ") + said[at];
        }
    }
}

template <typename Describe>
void tell_namesakes_apart(std::vector<Offer>& offers, const Describe& describe) {
    std::map<std::pair<std::string, std::string>, std::vector<Offer*>> alike;
    for (Offer& offer : offers) {
        if (!offer.same_as) alike[{offer.label, offer.detail}].push_back(&offer);
    }
    for (const auto& [name, namesakes] : alike) {
        if (namesakes.size() > 1) tell_apart_by(namesakes, describe);
    }
}

/// The grid that holds that square, if only one does.
std::optional<Placing> likeliest_grid(const table::MatchState& match, Square square) {
    std::vector<table::ZoneId> all;
    const std::vector<table::ZoneSpec>& zones = match.catalogue().zones;
    for (std::size_t zone = 0; zone < zones.size(); ++zone) {
        if (zones[zone].columns < square.x || zones[zone].rows < square.y) continue;
        all.push_back(table::id<table::ZoneId>(zone));
    }
    return all.size() == 1 ? std::optional(Placing{all[0]}) : std::nullopt;
}

} // namespace

std::string describe_tokens(const Names& names, const std::vector<table::TokenView>& tokens) {
    std::vector<std::string> parts;
    for (const auto& [token, count] : tokens)
        parts.push_back(fmt::format("{} ×{}", names.component(*token), count));
    return parts.empty() ? "" : fmt::format(" [{}]", join(parts, ", "));
}

std::string describe_load(const Names& names, const table::View& view,
                          const table::CardView& card) {
    std::string text = describe_tokens(names, card.tokens);
    if (card.spot.width > 0) text += fmt::format(" ({})", names.square({card.spot.x, card.spot.y}));
    if (!card.carries) return text;
    const table::ZoneView& carried = view.zones[table::index(*card.carries)];
    std::vector<std::optional<table::FaceId>> riders;
    for (const table::CardView& rider : carried.cards) {
        riders.push_back(rider.card ? std::optional(names.catalogue().face_id(*rider.card))
                                    : std::nullopt);
    }
    text += describe_tokens(names, carried.tokens);
    return riders.empty()
               ? text
               : text + " (" + names.say("with {cards}", {{"cards", names.cards(riders)}}) + ')';
}

std::vector<Offer> offers_of(const Names& names, const table::MatchState& match,
                             const table::View& view, table::Viewpoint viewer) {
    const table::Decision& decision = match.decision();
    const OptionCopies copies(match, view);
    std::vector<Offer> offers(decision.count());
    for (std::size_t at = 0; at < offers.size(); ++at) {
        Offer& offer = offers[at];
        offer.things = things_of(match, decision.options[at], viewer);
        offer.label = names.option(offer.things);
        const std::span<const std::size_t> others = copies.others(decision.options[at]);
        offer.left_out.assign(others.begin(), others.end());
        offer.copies = others.size() + 1;
    }
    group_copies(names, view, offers);
    tell_namesakes_apart(offers, [&](const Thing& card) {
        return names.place(card.where) + describe_load(names, view, lying_card(view, card));
    });
    tell_namesakes_apart(offers, [&](const Thing& card) {
        return names.say("card {n} of {place}", {{"n", std::to_string(card.position + 1)},
                                                 {"place", names.place(card.where)}});
    });
    return offers;
}

std::optional<Placing> placing_of(rules::Match& match) {
    if (match.over()) return std::nullopt;
    const table::Seat seat = match.decision().seat;
    const std::optional<Square> square =
        square_of(things_of(match, match.decision().options[0], seat));
    if (!square) return std::nullopt;
    const std::optional<Placing> guess = likeliest_grid(match, *square);
    const table::Table before = match.table();
    rules::Snapshot room;
    const rules::Lookahead lookahead(match, room);
    match.choose(0);
    for (std::size_t card = 0; card < before.cards.size(); ++card) {
        const table::CardState &was = before.cards[card], &is = match.table().cards[card];
        const bool stayed = was.zone == is.zone && was.spot.x == is.spot.x &&
                            was.spot.y == is.spot.y && was.spot.width == is.spot.width;
        if (stayed || is.spot.x != square->x || is.spot.y != square->y) continue;
        if (!before.seeing(table::id<table::CardId>(card)).has(seat)) return Placing{is.zone};
        return Placing{is.zone, match.catalogue().cards[card],
                       square->turned ? is.spot.height : is.spot.width,
                       square->turned ? is.spot.width : is.spot.height};
    }
    return guess;
}

} // namespace playproof::play
