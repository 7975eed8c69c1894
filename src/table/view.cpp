#include "table/view.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::table {
namespace {

bool is_seen(const Table& table, CardId card, Viewpoint viewer) {
    return viewer.sees(table.seeing(card));
}

std::vector<TokenView> tokens_of(const MatchState& match, Holder::Kind kind, std::size_t holder) {
    std::vector<TokenView> tokens;
    for (const TokenPile& pile : match.table().tokens) {
        if (pile.holder.kind != kind || pile.holder.id != holder) continue;
        tokens.push_back({match.catalogue().tokens[pile.token], pile.count});
    }
    return tokens;
}

/// The first component that looks the same from behind, so that a back gives nothing away.
const Deck* deck_by_back(const Catalogue& catalogue, const CardFace& face) {
    const auto back = [](const CardFace& of) { return of.card->back ? of.card->back->name : ""; };
    const auto alike = std::ranges::find_if(catalogue.faces, [&](const CardFace& other) {
        return other.deck->size == face.deck->size && other.deck->kind == face.deck->kind &&
               back(other) == back(face);
    });
    return alike->deck;
}

ZoneView view_of_zone(const MatchState& match, ZoneId zone_id, Viewpoint viewer) {
    const Table& table = match.table();
    const Zone& zone = table.zone(zone_id);
    ZoneView view{.id = zone_id,
                  .spec = &match.catalogue().spec(zone_id),
                  .label = zone_label(match, zone_id, viewer),
                  .shuffled = zone.undrawn_to - zone.undrawn_from > 1,
                  .tokens = tokens_of(match, Holder::Kind::zone, index(zone_id))};
    view.is_laid_out = view.spec->kind != ZoneSpec::Kind::pile || !view.tokens.empty() ||
                       match.usage().zones[index(zone_id)].most > 0;
    if (zone.host) view.lies_on = {table.zone_of(*zone.host), table.position_of(*zone.host)};
    for (const CardId card : zone.cards) {
        const std::size_t position = view.cards.size();
        CardView& shown = view.cards.emplace_back();
        shown.spot = table.cards[index(card)].spot;
        shown.tokens = tokens_of(match, Holder::Kind::card, index(card));
        shown.carries = table.cards[index(card)].carries;
        if (is_seen(table, card, viewer)) {
            shown.card = card;
            shown.deck = match.catalogue().face(card).deck;
        } else if (position < zone.undrawn_from || position >= zone.undrawn_to) {
            shown.deck = deck_by_back(match.catalogue(), match.catalogue().face(card));
        }
    }
    return view;
}

std::string describe_tokens(const std::vector<TokenView>& tokens) {
    std::vector<std::string> parts;
    for (const TokenView& pile : tokens) {
        parts.push_back(fmt::format("{} {}", pile.count, pile.token->name));
    }
    return join(parts, ", ");
}

std::string describe_spot_and_tokens(const CardView& card) {
    std::string text;
    if (card.spot.width > 0) text += fmt::format(" at x {} y {}", card.spot.x, card.spot.y);
    if (!card.tokens.empty()) text += fmt::format(" [{}]", describe_tokens(card.tokens));
    return text;
}

std::string describe_zone(const MatchState& match, const ZoneView& zone) {
    std::vector<std::string> parts;
    int face_down = 0;
    for (const CardView& card : zone.cards) {
        const std::string more = describe_spot_and_tokens(card);
        if (!card.card && more.empty()) {
            ++face_down;
            continue;
        }
        parts.push_back((card.card ? match.catalogue().face(*card.card).label : "a hidden card") +
                        more);
    }
    const bool is_jumbled = zone.shuffled && !parts.empty();
    if (face_down > 0) parts.insert(parts.begin(), counted(face_down, "hidden card"));
    if (!zone.tokens.empty()) parts.push_back(fmt::format("[{}]", describe_tokens(zone.tokens)));
    return fmt::format("{}{}: {}", zone.label, is_jumbled ? " (in no order)" : "",
                       join(parts, ", "));
}

/// "Copper x46", or "4 x12 (Smith on top)" where the cards differ.
std::string describe_pile(const MatchState& match, const ZoneView& pile) {
    const Catalogue& catalogue = match.catalogue();
    const PilesSpec& piles = catalogue.piles[pile.spec->group];
    const Value& value = piles.values[pile.spec->member];
    std::string text = value.is_text() ? value.text() : piles.by + ' ' + value.to_text();
    const std::optional<CardId> top = pile.cards.empty() ? std::nullopt : pile.cards.back().card;
    const bool names_top = top && !pile.shuffled && catalogue.face(*top).label != text;
    text += pile.cards.empty() ? " (empty)" : fmt::format(" x{}", pile.cards.size());
    if (names_top) text += fmt::format(" ({} on top)", catalogue.face(*top).label);
    if (!pile.tokens.empty()) text += fmt::format(" [{}]", describe_tokens(pile.tokens));
    return text;
}

/// Empty if there is nothing to tell.
std::string describe_piles(const MatchState& match, const View& view, const ZoneView& whole) {
    const PilesSpec& piles = match.catalogue().piles[whole.spec->group];
    std::vector<std::string> parts;
    for (std::size_t number = 0; number < piles.values.size(); ++number) {
        const ZoneView& pile = view.zones[index(piles.pile(number))];
        if (pile.is_laid_out) parts.push_back(describe_pile(match, pile));
    }
    if (!whole.tokens.empty()) parts.push_back(fmt::format("[{}]", describe_tokens(whole.tokens)));
    return parts.empty() ? "" : fmt::format("{}: {}", whole.label, join(parts, ", "));
}

std::vector<std::string> describe_counters(const View& view, std::optional<Seat> owner) {
    std::vector<std::string> parts;
    for (const auto& [spec, value] : view.counters) {
        if (spec->owner != owner) continue;
        parts.push_back(fmt::format("{}{} {}", counter_title(*spec), owner ? "" : ":",
                                    value ? counter_text(*spec, *value) : "hidden"));
    }
    return parts;
}

std::string describe_roll(const RollView& roll) {
    std::vector<std::string> faces;
    for (const DieFace* face : roll.faces) faces.push_back(face ? face->label : "hidden");
    return fmt::format("{}, last rolled: {}", roll.die->name, join(faces, "; "));
}

void add_counters_teams_and_dice(View& view, const MatchState& match, Viewpoint viewer) {
    const Catalogue& catalogue = match.catalogue();
    const auto sees = [&](Seats seen_by) { return viewer.sees(seen_by); };
    for (const CounterSpec& spec : catalogue.counters) {
        const std::int64_t value = match.table().counters[view.counters.size()];
        view.counters.push_back({&spec, sees(spec.seen_by) ? std::optional(value) : std::nullopt});
    }
    for (const Team& team : match.result().teams) {
        const Seats known = viewer.knows_of(team);
        if (!known.empty()) view.teams.push_back({team.name, known, sees(team.seen_by)});
    }
    for (std::size_t die = 0; die < catalogue.dice.size(); ++die) {
        const Roll& roll = match.table().rolls[die];
        if (roll.faces.empty()) continue;
        view.rolls.push_back({&catalogue.dice[die]});
        for (const std::uint32_t face : roll.faces) {
            view.rolls.back().faces.push_back(sees(roll.seen_by) ? &catalogue.die_faces[face]
                                                                 : nullptr);
        }
    }
}

std::string part_label(const MatchState& match, const OptionPart& part, Viewpoint viewer) {
    switch (part.kind) {
    case OptionPart::Kind::card: return card_label(match, id<CardId>(part.id), viewer);
    case OptionPart::Kind::player: return seat_label(id<Seat>(part.id));
    case OptionPart::Kind::zone: return zone_label(match, id<ZoneId>(part.id), viewer);
    case OptionPart::Kind::number: return fmt::format("{}", part.number);
    case OptionPart::Kind::flag: return part.id != 0 ? "yes" : "no";
    default: return shortened(part.text);
    }
}

} // namespace

std::string MatchState::label(std::size_t option) const {
    return option_label(*this, decision().options[option], decision().seat);
}

View view_of(const MatchState& match, Viewpoint viewer) {
    View view;
    for (std::size_t zone = 0; zone < match.table().zones.size(); ++zone) {
        view.zones.push_back(view_of_zone(match, id<ZoneId>(zone), viewer));
    }
    for (int seat = 0; seat < match.players(); ++seat) {
        view.seat_tokens.push_back(tokens_of(match, Holder::Kind::player, seat));
    }
    add_counters_teams_and_dice(view, match, viewer);
    return view;
}

std::vector<std::string> describe_table(const MatchState& match, Viewpoint viewer) {
    const View view = view_of(match, viewer);
    std::vector<std::string> lines = describe_counters(view, std::nullopt);
    for (const TeamView& team : view.teams) lines.push_back(describe_team(team, match.players()));
    for (const RollView& roll : view.rolls) lines.push_back(describe_roll(roll));
    const auto add_zones_of = [&](std::optional<Seat> owner) {
        for (const ZoneView& zone : view.zones) {
            if (zone.spec->kind == ZoneSpec::Kind::box || zone.spec->owner != owner) continue;
            if (zone.spec->kind == ZoneSpec::Kind::piles) {
                std::string line = describe_piles(match, view, zone);
                if (!line.empty()) lines.push_back(std::move(line));
            } else if (zone.spec->kind != ZoneSpec::Kind::pile &&
                       !(zone.cards.empty() && zone.tokens.empty())) {
                lines.push_back(describe_zone(match, zone));
            }
        }
    };
    add_zones_of(std::nullopt);
    for (int seat = 0; seat < match.players(); ++seat) {
        add_zones_of(id<Seat>(seat));
        std::vector<std::string> parts = describe_counters(view, id<Seat>(seat));
        if (!view.seat_tokens[seat].empty()) {
            parts.push_back(fmt::format("[{}]", describe_tokens(view.seat_tokens[seat])));
        }
        if (parts.empty()) continue;
        lines.push_back(fmt::format("{}: {}", seat_label(id<Seat>(seat)), join(parts, ", ")));
    }
    return lines;
}

std::string shortened(std::string_view text) {
    constexpr std::size_t longest = 2'000;
    if (text.size() <= longest) return std::string(text);
    std::size_t end = longest;
    while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) --end;
    return std::string(text.substr(0, end)) + "...";
}

std::string seat_label(Seat seat) { return fmt::format("seat {}", index(seat) + 1); }

std::vector<std::string> seat_labels(Seats seats, int players) {
    std::vector<std::string> labels;
    for (int seat = 0; seat < players; ++seat) {
        if (seats.has(id<Seat>(seat))) labels.push_back(seat_label(id<Seat>(seat)));
    }
    return labels;
}

std::string describe_team(const TeamView& team, int players) {
    std::vector<std::string> members = seat_labels(team.seats, players);
    if (!team.is_whole) members.emplace_back("perhaps others");
    return fmt::format("team {}: {}", team.name,
                       members.empty() ? "nobody" : listed(members, "and"));
}

std::string zone_label(const MatchState& match, ZoneId zone, Viewpoint viewer) {
    const ZoneSpec& spec = match.catalogue().spec(zone);
    if (spec.kind == ZoneSpec::Kind::space) {
        return match.catalogue().maps[spec.group].spaces[spec.member].label;
    }
    if (spec.kind == ZoneSpec::Kind::box) return "the box";
    if (const std::optional<CardId> host = match.table().zone(zone).host) {
        const bool is_named = is_seen(match.table(), *host, viewer);
        return "on " + (is_named ? match.catalogue().face(*host).label : "a hidden card");
    }
    return spec.owner ? fmt::format("{}'s {}", seat_label(*spec.owner), spec.name) : spec.name;
}

std::string counter_title(const CounterSpec& counter) {
    return replace_all(counter.name, "_", " ");
}

std::string counter_label(const CounterSpec& counter) {
    if (!counter.owner) return counter_title(counter);
    return fmt::format("{}'s {}", seat_label(*counter.owner), counter_title(counter));
}

std::string counter_text(const CounterSpec& counter, std::int64_t value) {
    if (counter.is_flag) return value != 0 ? "yes" : "no";
    return std::to_string(value);
}

std::string quoted_zone(const MatchState& match, ZoneId zone) {
    const ZoneSpec& spec = match.catalogue().spec(zone);
    if (spec.kind == ZoneSpec::Kind::box) return fmt::format("the box's \"{}\"", spec.name);
    if (match.table().zone(zone).host) return "the cards " + zone_label(match, zone, std::nullopt);
    return fmt::format("{}\"{}\"", spec.owner ? seat_label(*spec.owner) + "'s " : "", spec.name);
}

std::string card_label(const MatchState& match, CardId card, Viewpoint viewer) {
    const Table& table = match.table();
    if (is_seen(table, card, viewer)) return match.catalogue().face(card).label;
    return fmt::format("card {} of {}", table.position_of(card) + 1,
                       zone_label(match, table.zone_of(card), viewer));
}

std::string option_label(const MatchState& match, std::span<const OptionPart> option,
                         Viewpoint viewer) {
    std::string label;
    for (const OptionPart& part : option) {
        if (part.key == "label") return part_label(match, part, viewer);
    }
    for (const OptionPart& part : option) {
        const bool is_named_flag = part.kind == OptionPart::Kind::flag && !part.key.empty();
        if (is_named_flag && part.id == 0) continue;
        if (!label.empty()) label += part.key.empty() ? " " : ", ";
        const std::string text = is_named_flag ? "" : part_label(match, part, viewer);
        if (part.key.empty() || text.starts_with(std::string(part.key) + ' ')) {
            label += text;
        } else {
            label.append(part.key).append(is_named_flag ? "" : ' ' + text);
        }
    }
    return label.empty() && option.empty() ? "nothing" : shortened(label);
}

} // namespace playproof::table
