#include "bots/learned/sight.hpp"

#include <bit>

namespace playproof::bots {

using namespace table;

namespace {

/// What an input of an option tells of. Models hold these, so their numbers never change.
enum Offer : std::uint8_t {
    a_card = 1,
    a_place_in_line,
    a_zone,
    its_cards,
    its_tokens,
    a_player,
    a_number,
    a_text,
    a_face,
    a_whole,
    a_relation
};

/// The cards of a zone that are looked at when the zone is on offer, from the top.
constexpr std::size_t most_cards_read = 12;
/// Of a longer zone, only the top card is compared with one on offer.
constexpr std::size_t longest_trick = 7;
/// Places further than this from both ends of a zone are not told apart.
constexpr std::size_t deepest_place = 2;

} // namespace

/// Prompts that begin alike, such as "Pack Sword at" and "Pack Bow at", share rows.
void Sight::describe_offer(Hash role, std::span<const Trait> traits) {
    const std::string_view prompt = match_.decision().prompt;
    const std::string_view opening = prompt.substr(0, prompt.find(' '));
    for (const Trait& trait : traits) {
        const Hash what = blend(role, trait.name);
        inputs_.add_row(option_row(blend(what, hash_of_wording(prompt))), trait.weight);
        if (opening.size() == prompt.size()) continue;
        inputs_.add_row(option_row(blend(what, hash_of_wording(opening))), trait.weight / 2);
    }
}

void Sight::see_offered_tokens(Hash role, Holder holder) {
    for (const TokenPile& pile : table_.tokens) {
        if (pile.holder != holder) continue;
        const std::uint32_t seat = from_viewer(match_.memory().player_of_token(pile.token));
        const Hash kind = blend(role + its_tokens, std::min(seat, 2U));
        add(input_name(kind, question_, pile.count, pile.token), 1, [&] {
            const auto count = static_cast<double>(pile.count);
            describe_offer(kind, traits_of_number(0, count));
            describe_offer(kind,
                           traits_of_number(hash_of(catalogue_.tokens[pile.token]->id), count));
        });
    }
}

void Sight::see_relations(Hash role, CardId card) {
    for (const ZoneId zone_id : in_play_) {
        const Zone& zone = table_.zone(zone_id);
        const bool is_trick = zone.cards.size() <= longest_trick && zone.seen_by.has(viewer_);
        std::uint32_t relations = 0;
        for (const CardId other : std::span(zone.cards).last(is_trick ? zone.cards.size() : 1)) {
            if (other == card) continue;
            relations |= traits_.relation(catalogue_.face_id(card), catalogue_.face_id(other));
        }
        if (relations == 0) continue;
        const Hash kind = blend(role + a_relation, zone_name(zone_id).key());
        add(input_name(kind, question_, relations), 1, [&] {
            Traits traits;
            for (unsigned bit = 0; bit < 32; ++bit) {
                if ((relations >> bit & 1U) != 0) traits.push_back({bit});
            }
            describe_offer(kind, traits);
        });
    }
}

void Sight::see_offered_card(Hash role, CardId card) {
    const ZoneId zone = table_.zone_of(card);
    Whose place = zone_name(catalogue_.whole_of(zone));
    if (!place.is_owned) place.seat = from_viewer(match_.memory().player_of(card));
    const bool is_seen = table_.seeing(card).has(viewer_);
    const FaceId face = catalogue_.face_id(card);
    const Hash side = blend(role + a_card, std::min(place.seat, 2U));
    add(input_name(side, question_, place.key(), is_seen ? index(face) + 1 : 0), 1, [&] {
        describe_offer(side, Traits{{place.name, 0.5F}, {place.key() + 1, 0.5F}});
        if (is_seen) describe_offer(side, traits_.of_face(face));
    });
    if (is_seen && catalogue_.spec(zone).kind != ZoneSpec::Kind::pile) see_relations(role, card);
    const Zone& line = table_.zone(zone);
    if (catalogue_.spec(zone).kind == ZoneSpec::Kind::shared && line.undrawn_to == 0) {
        const std::size_t below = table_.position_of(card), above = line.cards.size() - 1 - below;
        const Traits::value_type depths[] = {{std::min(below, deepest_place), 0.5F},
                                             {std::min(above, deepest_place) + 10, 0.5F}};
        add(input_name(role + a_place_in_line, question_, depths[0].name, depths[1].name), 1,
            [&] { describe_offer(role + a_place_in_line, depths); });
    }
    see_offered_tokens(role, {Holder::Kind::card, static_cast<std::uint32_t>(card)});
}

void Sight::see_offered_zone(Hash role, ZoneId zone_id) {
    const Whose place = zone_name(zone_id);
    const ZoneSpec& spec = catalogue_.spec(zone_id);
    const Zone& zone = table_.zone(zone_id);
    add(input_name(role + a_zone, question_, place.key()), 1, [&] {
        Traits traits;
        if (spec.kind == ZoneSpec::Kind::space) {
            traits = traits_.of_fields(*catalogue_.maps[spec.group].spaces[spec.member].fields);
        }
        traits.push_back({place.key()});
        describe_offer(role + a_zone, traits);
    });
    see_offered_number(role + its_cards, static_cast<double>(zone.cards.size()));
    std::array<double, 3> pieces{};
    for (const CardId card :
         std::span(zone.cards).last(std::min(zone.cards.size(), most_cards_read))) {
        if (zone.undrawn_to > 0 || !table_.seeing(card).has(viewer_)) continue;
        const std::uint32_t whose = std::min(from_viewer(match_.memory().player_of(card)), 2U);
        ++pieces[whose];
        const Hash side = blend(role + its_cards, whose);
        const FaceId face = catalogue_.face_id(card);
        add(input_name(side, question_, index(face)), 0.3F,
            [&] { describe_offer(side, traits_.of_face(face)); });
    }
    if (pieces[1] + pieces[2] > 0)
        see_offered_number(blend(role, its_cards), pieces[1] - pieces[2]);
    see_offered_tokens(role, {Holder::Kind::zone, static_cast<std::uint32_t>(zone_id)});
}

void Sight::see_offered_player(Hash role, Seat player) {
    const std::uint32_t seat = from_viewer(player);
    const Team* team = match_.result().team_of(player);
    const bool is_known = team && team->known_to(viewer_).has(player);
    const Hash bond = !is_known ? 0 : team->seats.has(viewer_) ? 1 : 2;
    add(input_name(role + a_player, question_, seat, bond), 1, [&] {
        describe_offer(role + a_player,
                       Traits{{std::min(seat, 2U)}, {10 + seat, 0.5F}, {100 + bond}});
    });
    for (std::size_t counter = 0; counter < counter_names_.size(); ++counter) {
        const CounterSpec& spec = catalogue_.counters[counter];
        if (spec.owner != player || !spec.seen_by.has(viewer_)) continue;
        see_offered_number(role + counter_names_[counter],
                           static_cast<double>(table_.counters[counter]));
    }
    for (std::size_t zone = 0; zone < zone_names_.size(); ++zone) {
        if (catalogue_.zones[zone].owner != player) continue;
        see_offered_number(role + zone_names_[zone],
                           static_cast<double>(table_.zones[zone].cards.size()));
    }
    see_offered_tokens(role, {Holder::Kind::player, static_cast<std::uint32_t>(player)});
}

void Sight::see_offered_number(Hash role, double number) {
    add(input_name(role + a_number, question_, std::bit_cast<Hash>(number)), 1, [&] {
        Traits traits = traits_of_number(0, number);
        traits.push_back({blend(1, std::bit_cast<Hash>(number)), 0.5F});
        describe_offer(role + a_number, traits);
    });
}

void Sight::see_part(const OptionPart& part) {
    const Hash role = blend(0, hash_of(part.key));
    switch (part.kind) {
    case OptionPart::Kind::card: return see_offered_card(role, id<CardId>(part.id));
    case OptionPart::Kind::zone: return see_offered_zone(role, id<ZoneId>(part.id));
    case OptionPart::Kind::player: return see_offered_player(role, id<Seat>(part.id));
    case OptionPart::Kind::number: return see_offered_number(role, part.number);
    case OptionPart::Kind::flag: return see_offered_number(role, part.id);
    case OptionPart::Kind::face:
        return add(input_name(role + a_face, question_, part.id), 1, [&] {
            Traits traits = traits_.of_fields(*catalogue_.die_faces[part.id].fields);
            traits.push_back({hash_of(part.text)});
            describe_offer(role + a_face, traits);
        });
    default:
        return add(input_name(role + a_text, question_, hash_of(part.text)), 1,
                   [&] { describe_offer(role + a_text, traits_of_text(part.text)); });
    }
}

void Sight::see_option(std::span<const OptionPart> option) {
    Hash whole = 0;
    int plain_parts = 0;
    for (const OptionPart& part : option) {
        see_part(part);
        if (part.kind != OptionPart::Kind::number && part.kind != OptionPart::Kind::text) continue;
        // Added, since a table's entries come in no fixed order.
        whole +=
            blend(blend(hash_of(part.key), hash_of(part.text)), std::bit_cast<Hash>(part.number));
        ++plain_parts;
    }
    // A square of a grid is more than its column and its row.
    if (plain_parts < 2) return;
    add(input_name(whole, question_), 1, [&] { describe_offer(a_whole, Traits{{whole}}); });
}

} // namespace playproof::bots
