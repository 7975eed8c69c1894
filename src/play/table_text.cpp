#include "play/table_text.hpp"

#include "base/text.hpp"
#include "play/offers.hpp"
#include "play/sentences.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::play {
namespace {

using Lines = std::vector<std::string>;

std::string labelled(const Names& names, const std::string& name, const std::string& value) {
    return names.say("{name}: {value}", {{"name", name}, {"value", value}});
}

/// Copies are counted: all of them in a hand or on a space, and elsewhere those that lie together.
std::string cards_line(const Names& names, const table::View& view, const table::ZoneView& zone) {
    const bool is_loose = zone.spec->seen_by == table::Visibility::owner ||
                          zone.spec->kind == table::ZoneSpec::Kind::space;
    std::vector<std::pair<std::string, int>> runs;
    int face_down = 0;
    for (const table::CardView& card : zone.cards) {
        const std::string load = describe_load(names, view, card);
        face_down += !card.card && load.empty() ? 1 : 0;
        if (!card.card && load.empty()) continue;
        const std::string text = (card.card ? names.card(names.catalogue().face_id(*card.card))
                                            : names.say("a face-down card")) +
                                 load;
        const auto first = is_loose || runs.empty() ? runs.begin() : runs.end() - 1;
        const auto same =
            std::find_if(first, runs.end(), [&](const auto& run) { return run.first == text; });
        if (same == runs.end()) {
            runs.emplace_back(text, 1);
        } else {
            ++same->second;
        }
    }
    Lines parts;
    if (face_down > 0)
        parts.push_back(names.say("{n} face down", {{"n", std::to_string(face_down)}}));
    for (const auto& [text, count] : runs)
        parts.push_back(count == 1 ? text : fmt::format("{} ×{}", text, count));
    return join(parts, ", ");
}

/// "Silver ×40 (cost 3)", or "4 ×12 (Smith on top)" where the cards differ.
std::string pile_text(const Names& names, const table::ZoneView& pile) {
    const std::string name = names.zone(pile.id);
    Lines notes;
    if (!pile.cards.empty() && pile.cards.back().card && !pile.shuffled) {
        const table::CardId top = *pile.cards.back().card;
        const std::string& title = names.card(names.catalogue().face_id(top));
        if (title != name) notes.push_back(names.say("{card} on top", {{"card", title}}));
        if (const Field* cost = names.catalogue().face(top).card->field("cost")) {
            notes.push_back(names.word("cost") + ' ' + cost->text());
        }
    }
    return fmt::format("{} ×{}{}{}", name, pile.cards.size(),
                       notes.empty() ? "" : " (" + join(notes, ", ") + ')',
                       describe_tokens(names, pile.tokens));
}

std::string piles_line(const Names& names, const table::View& view, const table::ZoneView& whole) {
    const table::PilesSpec& piles = names.catalogue().piles[whole.spec->group];
    Lines parts;
    for (std::size_t number = 0; number < piles.values.size(); ++number) {
        const table::ZoneView& pile = view.zones[table::index(piles.pile(number))];
        if (pile.is_laid_out) parts.push_back(pile_text(names, pile));
    }
    return join(parts, ", ");
}

void add_zone_lines(Lines& lines, const Names& names, const table::View& view,
                    std::optional<table::Seat> owner) {
    using Kind = table::ZoneSpec::Kind;
    for (const table::ZoneView& zone : view.zones) {
        const Kind kind = zone.spec->kind;
        if (zone.spec->owner != owner || kind == Kind::box || kind == Kind::pile) continue;
        std::string name = names.zone(zone.id);
        if (zone.lies_on) {
            // It is told with its card, unless no line lists that card.
            const table::ZoneView& below = view.zones[table::index(zone.lies_on->first)];
            if (!below.lies_on && below.spec->kind != Kind::pile && below.spec->kind != Kind::box)
                continue;
            const std::optional<table::CardId> host = below.cards[zone.lies_on->second].card;
            name =
                host ? names.card(names.catalogue().face_id(*host)) : names.say("a face-down card");
        }
        const std::string held =
            (kind == Kind::piles ? piles_line(names, view, zone) : cards_line(names, view, zone)) +
            describe_tokens(names, zone.tokens);
        if (!held.empty())
            lines.push_back((owner ? "  " : "") + labelled(names, name, std::string(trim(held))));
    }
}

Lines counter_texts(const Names& names, const table::View& view, std::optional<table::Seat> owner) {
    Lines parts;
    for (const auto& [spec, value] : view.counters) {
        if (spec->owner != owner) continue;
        parts.push_back(names.word(spec->name) + ' ' +
                        (value ? counter_value(names, *spec, *value) : names.say("hidden")));
    }
    return parts;
}

std::string player_line(const Names& names, const table::View& view, table::Seat seat,
                        std::optional<double> score) {
    Lines parts = counter_texts(names, view, seat);
    const std::string scored = score ? names.word("score") + ' ' + number_text(*score) : "";
    if (score && std::ranges::count(parts, scored) == 0) parts.insert(parts.begin(), scored);
    for (const table::TeamView& team : view.teams) {
        if (team.seats.has(seat))
            parts.push_back(names.say("team {team}", {{"team", names.word(team.name)}}));
    }
    const std::string held =
        join(parts, ", ") + describe_tokens(names, view.seat_tokens[table::index(seat)]);
    return held.empty() ? names.player(seat)
                        : labelled(names, names.player(seat), std::string(trim(held)));
}

} // namespace

std::vector<std::string> table_lines(const Names& names, const table::View& view,
                                     const Scores& scores) {
    Lines lines;
    if (const Lines shared = counter_texts(names, view, std::nullopt); !shared.empty())
        lines.push_back(join(shared, ", "));
    for (const table::RollView& roll : view.rolls) {
        Lines faces;
        for (const table::DieFace* face : roll.faces)
            faces.push_back(face ? names.die_face(*face) : names.say("hidden"));
        const Deck& die = *names.catalogue().game->deck(roll.die->id);
        lines.push_back(labelled(names, names.component(die), join(faces, "; ")));
    }
    add_zone_lines(lines, names, view, std::nullopt);
    for (std::size_t number = 0; number < view.seat_tokens.size(); ++number) {
        const auto seat = table::id<table::Seat>(number);
        lines.push_back(
            player_line(names, view, seat, number < scores.size() ? scores[number] : std::nullopt));
        add_zone_lines(lines, names, view, seat);
    }
    return lines;
}

} // namespace playproof::play
