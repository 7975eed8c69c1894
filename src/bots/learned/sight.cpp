#include "bots/learned/sight.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace playproof::bots {

using namespace table;

namespace {

/// What an input tells of. Models hold these, so their numbers never change.
enum Topic : std::uint8_t {
    setting = 1,
    question,
    quantity,
    lying,
    owning,
    unseen,
    face_down,
    on_top,
    on_bottom,
    on_square,
    pile_left,
    holding_tokens,
    rolled,
    teamed,
    tagged,
    opened,
    done
};

/// A pile this small is about to run out.
constexpr std::size_t low_pile = 4;
/// The zones that an offered card is compared with.
constexpr std::size_t most_in_play = 3;

/// Changes with any card's count or numbers.
Hash edition_of(const Catalogue& catalogue) {
    Hash edition = 0;
    for (const CardFace& face : catalogue.faces) {
        edition = blend(edition, face.card->count);
        for (const Field& field : face.card->fields) {
            if (field.value.is_number())
                edition = blend(edition, std::bit_cast<Hash>(field.value.number()));
        }
    }
    return edition;
}

} // namespace

Sight::Sight(const MatchState& match)
    : match_(match), catalogue_(match.catalogue()), table_(match.table()),
      players_(static_cast<std::size_t>(match.players())), traits_(catalogue_),
      is_mixed_pile_(catalogue_.zones.size()), signal_of_face_(catalogue_.faces.size()),
      has_copies_(std::ranges::any_of(catalogue_.faces,
                                      [](const CardFace& face) { return face.card->count != 1; })) {
    for (const ZoneSpec& zone : catalogue_.zones) {
        zone_names_.push_back(blend(hash_of(zone.name), index(zone.kind)));
    }
    for (const CounterSpec& counter : catalogue_.counters) {
        counter_names_.push_back(blend(0, hash_of(counter.name)));
    }
    for (const PilesSpec& piles : catalogue_.piles) {
        std::vector<int> designs(piles.values.size() + 1);
        for (const std::uint32_t pile : piles.of_face) {
            if (++designs[pile] > 1 && pile < piles.values.size()) {
                is_mixed_pile_[index(piles.pile(pile))] = true;
            }
        }
    }
}

Sight::Whose Sight::zone_name(ZoneId zone) const {
    if (index(zone) < zone_names_.size()) {
        const std::optional<Seat> owner = catalogue_.zones[index(zone)].owner;
        return {zone_names_[index(zone)], from_viewer(owner), owner.has_value()};
    }
    Whose under = zone_name(table_.zone_of(*table_.zone(zone).host));
    under.name = blend(under.name, 1);
    return under;
}

Sight::Whose Sight::holder_name(Holder holder) const {
    if (holder.kind == Holder::Kind::player) return {0, from_viewer(id<Seat>(holder.id)), true};
    if (holder.kind == Holder::Kind::zone) return zone_name(id<ZoneId>(holder.id));
    Whose place = zone_name(table_.zone_of(id<CardId>(holder.id)));
    place.name = blend(place.name, 2);
    return place;
}

/// All rivals share rows. Where there are several, each also has the more general ones to itself.
void Sight::describe(Hash topic, Whose whose, std::span<const Trait> traits) {
    const Hash place = blend(topic, whose.name);
    const bool is_one_of_rivals = whose.seat > 1 && players_ > 2;
    const float share = is_one_of_rivals ? 1.0F / static_cast<float>(players_ - 1) : 1;
    const Hash side = blend(place, std::min(whose.seat, 2U));
    const Hash seat = blend(place, whose.seat == players_ ? 100 : 100 + whose.seat);
    for (const Trait& trait : traits) {
        inputs_.add_row(view_row(blend(side, trait.name)), trait.weight * share);
        if (is_one_of_rivals && !trait.is_particular) {
            inputs_.add_row(view_row(blend(seat, trait.name)), trait.weight / 2);
        }
    }
}

void Sight::describe_card(Whose place, FaceId face) {
    describe(lying, place, traits_.of_face(face));
    if (place.is_owned) describe(owning, {0, place.seat}, traits_.of_face(face));
}

void Sight::describe_number(Whose whose, double number) {
    Traits traits = traits_of_number(0, number);
    traits.push_back({1, static_cast<float>(std::clamp(number, -1e4, 1e4))});
    describe(quantity, whose, traits);
}

/// One model plays every player count, and in `compare` and `tune` several editions of a game.
void Sight::see_setting() {
    add(input_name(setting, 0), 1, [&] {
        inputs_.add_row(bias_row);
        const auto players = static_cast<double>(players_);
        describe(setting, {}, traits_of_number(0, players));
        const Value options = catalogue_.game->option_values(match_.players());
        for (const auto& [name, value] : options.is_map() ? options.map() : Value::Map()) {
            describe(setting, {hash_of(name)},
                     value.is_number() ? traits_of_number(0, value.number())
                                       : traits_of_text(value.to_text()));
        }
        describe(setting, {}, Traits{{edition_of(catalogue_), 0.5F}});
    });
    const Decision& decision = match_.decision();
    add(input_name(question, question_), 1,
        [&] { describe(question, {}, traits_of_text(decision.prompt)); });
    add(input_name(question, question_, decision.count()), 1, [&] {
        describe(question, {hash_of_wording(decision.prompt)},
                 traits_of_number(0, static_cast<double>(decision.count())));
    });
    if (match_.result().rounds > 0) see_number({1}, static_cast<double>(match_.result().rounds));
}

void Sight::see_number(Whose whose, double number) {
    add(input_name(quantity, whose.key(), std::bit_cast<Hash>(number)), 1,
        [&] { describe_number(whose, number); });
}

/// Copies make one signal.
void Sight::see_cards(Whose place, std::span<const CardId> cards) {
    std::vector<Signal>& signals = glance_.signals;
    const std::size_t first = signals.size();
    for (const CardId card : cards) {
        const FaceId face = catalogue_.face_id(card);
        Whose whose = place;
        if (!place.is_owned) whose.seat = from_viewer(match_.memory().player_of(card));
        const Signal signal{inputs_.find(input_name(lying, whose.key(), index(face)),
                                         [this, whose, face] { describe_card(whose, face); })};
        std::uint32_t& at = signal_of_face_[index(face)];
        if (has_copies_ && at >= first && at < signals.size() &&
            signals[at].input == signal.input) {
            ++signals[at].amount;
        } else {
            at = static_cast<std::uint32_t>(signals.size());
            signals.push_back(signal);
        }
    }
}

void Sight::see_pile(ZoneId zone) {
    const std::vector<CardId>& cards = table_.zone(zone).cards;
    const Whose place = zone_name(zone);
    const std::int32_t most = match_.usage().zones[index(zone)].most;
    if (std::cmp_less(cards.size(), most)) {
        add(input_name(pile_left, place.key(), cards.size() * 0x10000 + most), 1, [&] {
            Traits traits{{0, static_cast<float>(most - std::ssize(cards))}};
            if (cards.size() <= low_pile) traits.push_back({1 + cards.size(), 0.5F});
            describe(pile_left, place, traits);
            describe(pile_left, zone_name(catalogue_.whole_of(zone)), traits);
        });
    }
    if (cards.empty() || !is_mixed_pile_[index(zone)]) return;
    if (table_.seeing(cards.back()).has(viewer_)) see_cards(place, std::span(cards).last(1));
}

void Sight::see_zone(ZoneId zone_id) {
    const Zone& zone = table_.zone(zone_id);
    const ZoneSpec& spec = catalogue_.spec(zone_id);
    if (spec.kind == ZoneSpec::Kind::pile) return see_pile(zone_id);
    if (zone.cards.empty() || spec.kind == ZoneSpec::Kind::box) return;
    const Whose place = zone_name(zone_id);
    const auto see_at = [&](Topic topic, CardId card, std::uint32_t spot) {
        const FaceId face = catalogue_.face_id(card);
        const Whose whose{blend(place.name, spot),
                          place.is_owned ? place.seat
                                         : from_viewer(match_.memory().player_of(card))};
        add(input_name(topic, whose.key(), index(face)), 1,
            [&] { describe(topic, whose, traits_.of_face(face)); });
    };
    if (!zone.seen_by.has(viewer_)) {
        add(input_name(face_down, place.key()), static_cast<float>(zone.cards.size()),
            [&] { describe(face_down, place, Traits{{}}); });
        for (const CardId card : zone.cards) {
            if (table_.cards[index(card)].shown_to.has(viewer_)) see_cards(place, {&card, 1});
        }
        if (!zone.top_shows) return;
        see_at(on_top, zone.cards.back(), 0);
        if (in_play_.size() < most_in_play) in_play_.push_back(zone_id);
        return;
    }
    see_cards(place, zone.cards);
    if (spec.columns > 0) {
        for (const CardId card : zone.cards) {
            const Spot spot = table_.cards[index(card)].spot;
            see_at(on_square, card, spot.x * 256U + spot.y);
        }
    } else if (spec.kind == ZoneSpec::Kind::shared && zone.undrawn_to == 0) {
        see_at(on_top, zone.cards.back(), 0);
        see_at(on_bottom, zone.cards.front(), 0);
        if (in_play_.size() < most_in_play) in_play_.push_back(zone_id);
    }
}

void Sight::see_tokens() {
    for (const TokenPile& pile : table_.tokens) {
        Whose place = holder_name(pile.holder);
        if (!place.is_owned) place.seat = from_viewer(match_.memory().player_of_token(pile.token));
        const auto card = id<CardId>(pile.holder.id);
        const bool has_face =
            pile.holder.kind == Holder::Kind::card && table_.seeing(card).has(viewer_);
        const std::size_t face = has_face ? index(catalogue_.face_id(card)) + 1 : 0;
        add(input_name(holding_tokens, place.key(), face * 0x10000 + pile.token),
            static_cast<float>(std::min<std::int64_t>(pile.count, 10'000)), [&] {
                describe(holding_tokens, place, Traits{{}});
                place.name = blend(place.name, hash_of(catalogue_.tokens[pile.token]->id));
                describe(holding_tokens, place, Traits{{}});
                if (has_face)
                    describe(holding_tokens, place, traits_.of_face(id<FaceId>(face - 1)));
            });
    }
    for (const Roll& roll : table_.rolls) {
        if (!roll.seen_by.has(viewer_)) continue;
        for (const std::uint32_t side : roll.faces) {
            const DieFace& face = catalogue_.die_faces[side];
            add(input_name(rolled, face.design), 1, [&] {
                Traits traits = traits_.of_fields(*face.fields);
                traits.push_back({hash_of(face.label)});
                describe(rolled, {hash_of(catalogue_.dice[face.die].id)}, traits);
            });
        }
    }
}

void Sight::see_sides() {
    const auto see = [&](Topic topic, Whose whose) {
        add(input_name(topic, whose.key()), 1, [&] { describe(topic, whose, Traits{{}}); });
    };
    // By seat, since the order in which teams were formed may be a secret.
    for (std::size_t seat = 0; seat < players_ && !match_.result().teams.empty(); ++seat) {
        const Team* team = match_.result().team_of(id<Seat>(seat));
        if (team && team->known_to(viewer_).has(id<Seat>(seat))) {
            see(teamed, {blend(0, hash_of(team->name)), from_viewer(id<Seat>(seat))});
        }
    }
    for (const Tag& tag : match_.result().tags) {
        if (tag.seats.has(viewer_)) see(tagged, {hash_of(tag.name)});
    }
    see(opened, {0, from_viewer(match_.memory().opener())});
}

void Sight::see_deed(Hash when, const Deed& deed, float count) {
    const Hash zone = deed.zone == Deed::none ? 0 : zone_name(id<ZoneId>(deed.zone)).key();
    const std::uint32_t target = from_viewer(deed.target), by = from_viewer(deed.by);
    const auto whose = [=, what = deed.what] {
        return Whose{blend(blend(what + when, zone), target), by};
    };
    const Hash name = input_name(deed.what + when, zone, target, by);
    add(input_name(done, name, deed.face), count, [&] {
        describe(done, whose(), Traits{{}});
        if (deed.face != Deed::none)
            describe(done, whose(), traits_.of_face(id<FaceId>(deed.face)));
    });
    if (deed.amount == 0) return;
    const double amount = deed.amount;
    add(input_name(quantity, name, std::bit_cast<Hash>(amount)), 1,
        [&] { describe_number(whose(), amount); });
}

void Sight::see_memory() {
    const Memory& memory = match_.memory();
    for (std::size_t seat = 0; seat < players_; ++seat) {
        const std::span<const std::int32_t> counts = memory.out_of_sight(viewer_, id<Seat>(seat));
        const Whose whose{0, from_viewer(id<Seat>(seat))};
        for (std::size_t face = 0; face < counts.size(); ++face) {
            if (counts[face] == 0) continue;
            add(input_name(unseen, whose.key(), face), static_cast<float>(counts[face]), [&] {
                describe(unseen, whose, traits_.of_face(id<FaceId>(face)));
                describe(owning, whose, traits_.of_face(id<FaceId>(face)));
            });
        }
    }
    const Recollection& own = memory.of(viewer_);
    for (std::size_t age = 0; age < own.recent.size() && own.recent[age].what != 0; ++age) {
        see_deed(2 + age, own.recent[age], 1);
    }
    for (const DeedTally& tally : own.of_turn) see_deed(1, tally.deed, tally.count);
    for (const DeedTally& tally : own.of_game) see_deed(0, tally.deed, tally.count);
}

const Glance& Sight::look(std::span<const std::uint32_t> options) {
    const Decision& decision = match_.decision();
    viewer_ = decision.seat;
    question_ = hash_of(decision.prompt);
    glance_.signals.clear();
    glance_.ends.clear();
    in_play_.clear();
    see_setting();
    for (std::size_t zone = 0; zone < table_.zones.size(); ++zone) see_zone(id<ZoneId>(zone));
    for (std::size_t counter = 0; counter < counter_names_.size(); ++counter) {
        const CounterSpec& spec = catalogue_.counters[counter];
        if (table_.counters[counter] == 0 || !spec.seen_by.has(viewer_)) continue;
        see_number({counter_names_[counter], from_viewer(spec.owner)},
                   static_cast<double>(table_.counters[counter]));
    }
    see_tokens();
    see_sides();
    see_memory();
    for (const std::uint32_t option : options) {
        glance_.ends.push_back(static_cast<std::uint32_t>(glance_.signals.size()));
        see_option(decision.options[option]);
    }
    glance_.ends.push_back(static_cast<std::uint32_t>(glance_.signals.size()));
    return glance_;
}

} // namespace playproof::bots
