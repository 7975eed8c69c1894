#include "play/names.hpp"

#include "base/text.hpp"
#include "play/card_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

namespace playproof::play {
namespace {

using ThingKind = table::OptionPart::Kind;
using Fillings = std::vector<std::pair<std::string, std::string>>;

constexpr std::size_t most_designs_named = 8;

std::string filled(std::string_view phrase, const Fillings& fillings) {
    const std::vector<std::pair<std::string_view, std::string_view>> blanks(fillings.begin(),
                                                                            fillings.end());
    return fill_blanks(phrase, blanks);
}

/// What the blanks of a phrase such as "Pack {1} at" stand for, if the text fits it. Each takes as
/// little as it can.
std::optional<Fillings> fit_to(std::string_view phrase, std::string_view text) {
    Fillings found;
    for (const std::string& blank : blanks_in(phrase)) {
        if (!parse_whole(blank)) return std::nullopt;
        const std::size_t open = phrase.find('{' + blank + '}');
        if (!text.starts_with(phrase.substr(0, open))) return std::nullopt;
        text.remove_prefix(open);
        phrase.remove_prefix(open + blank.size() + 2);
        const std::string_view next = phrase.substr(0, phrase.find('{'));
        const std::size_t end = next == phrase ? text.rfind(next) : text.find(next, 1);
        if (end == 0 || end == std::string_view::npos) return std::nullopt;
        found.emplace_back(blank, text.substr(0, end));
        text.remove_prefix(end);
    }
    return !found.empty() && text == phrase ? std::optional(found) : std::nullopt;
}

} // namespace

Names::Names(const table::Catalogue& catalogue, std::string_view language,
             std::vector<Sitter> sitters)
    : catalogue_(catalogue), phrases_(*catalogue.game, language),
      translation_(catalogue.game->translation(language)), sitters_(std::move(sitters)) {
    sitters_.resize(static_cast<std::size_t>(catalogue.players));
}

std::string Names::player(table::Seat seat) const {
    const Sitter& sitter = sitters_[table::index(seat)];
    if (!sitter.name.empty()) return sitter.name;
    const std::string number = std::to_string(table::index(seat) + 1);
    const bool is_bot = !sitter.player.empty() && sitter.player != "human";
    return is_bot ? say("Bot {n}", {{"n", number}}) : say("Player {n}", {{"n", number}});
}

std::string Names::players(table::Seats seats) const {
    std::vector<std::string> each;
    for (int number = 0; number < catalogue_.players; ++number) {
        const auto seat = table::id<table::Seat>(number);
        if (seats.has(seat)) each.push_back(player(seat));
    }
    return phrases_.list(each);
}

Fields Names::fields(const Deck& deck, const Card& card) const {
    Fields fields = card.fields;
    for (Field& field : fields) {
        if (!translation_) break;
        if (auto translated = translation_->field(deck, card, field.name)) field = *translated;
    }
    return fields;
}

std::string Names::title(const Deck& deck, const Card& card) const {
    if (!translation_) return card.title();
    return Card{.id = card.id, .fields = fields(deck, card)}.title();
}

std::string Names::field_text(const table::CardFace& face, std::string_view name) const {
    const Fields all = fields(*face.deck, *face.card);
    const Field* field = find_field(all, name);
    if (!field) return {};
    return field->value.is_text() ? word(field->text()) : word(name) + ' ' + field->text();
}

/// The fewest short fields that tell a design from its namesakes, or else its component.
std::string Names::qualifier(const table::CardFace& face) const {
    constexpr std::size_t longest_value = 24;
    const std::string written = face.card->title();
    std::vector<const table::CardFace*> alike;
    for (const table::CardFace& other : catalogue_.faces) {
        if (&other != &face && !other.is_of_die() && other.label.starts_with(written) &&
            other.card->title() == written) {
            alike.push_back(&other);
        }
    }
    std::vector<std::string> parts;
    const auto is_of_another_deck = [&](const auto* other) { return other->deck != face.deck; };
    const auto tells_it = [](const Field& field) {
        return field.name != "id" && !field.value.is_map() && !is_only_for_looks(field);
    };
    for (const Field& field : face.card->fields) {
        if (!tells_it(field) || field.text().size() > longest_value) continue;
        const auto differs = [&](const auto* other) {
            return !is_of_another_deck(other) && other->card->value(field.name) != field.value;
        };
        if (std::erase_if(alike, differs) > 0) parts.push_back(field_text(face, field.name));
    }
    const auto is_unlike = [&](const auto* other) {
        return std::ranges::any_of(face.card->fields, [&](const Field& field) {
            return tells_it(field) && other->card->value(field.name) != field.value;
        });
    };
    std::erase_if(alike, std::not_fn(is_of_another_deck));
    if (parts.empty() && std::ranges::any_of(alike, is_unlike)) return component(*face.deck);
    return join(parts, ", ");
}

const std::string& Names::card(table::FaceId face_id) const {
    const auto [known, added] = cards_.try_emplace(face_id);
    if (!added) return known->second;
    const table::CardFace& face = catalogue_.faces[table::index(face_id)];
    known->second = title(*face.deck, *face.card);
    if (face.label == face.card->title()) return known->second;
    if (const std::string which = qualifier(face); !which.empty()) {
        known->second = say("{name} ({which})", {{"name", known->second}, {"which", which}});
    }
    return known->second;
}

std::string Names::cards(const std::vector<std::optional<table::FaceId>>& faces) const {
    std::vector<std::pair<table::FaceId, std::size_t>> copies;
    std::size_t others = 0;
    for (const auto& face : faces) {
        const auto same =
            std::ranges::find_if(copies, [&](const auto& each) { return face == each.first; });
        if (same != copies.end()) {
            ++same->second;
        } else if (face && copies.size() < most_designs_named) {
            copies.emplace_back(*face, 1);
        } else {
            ++others;
        }
    }
    std::vector<std::string> parts;
    for (const auto& [face, count] : copies) {
        parts.push_back(count == 1 ? card(face) : fmt::format("{} ×{}", card(face), count));
    }
    const std::string n = std::to_string(others);
    if (others > 0 && !parts.empty()) parts.push_back(say("{n} more", {{"n", n}}));
    if (parts.empty()) return others == 1 ? say("a card") : say("{n} cards", {{"n", n}});
    return phrases_.list(parts);
}

std::string Names::component(const Deck& deck) const {
    if (translation_ && translation_->deck_names.contains(deck.id)) {
        return translation_->deck_names.at(deck.id);
    }
    return word(deck.name);
}

std::string Names::die_face(const table::DieFace& face) const {
    if (face.card->title() == face.card->id) return word(face.label);
    return title(*catalogue_.game->deck(catalogue_.dice[face.die].id), *face.card);
}

std::string Names::zone(table::ZoneId zone_id) const {
    const table::ZoneSpec& spec = catalogue_.spec(zone_id);
    if (spec.kind == table::ZoneSpec::Kind::space) {
        const table::MapSpec& map = catalogue_.maps[spec.group];
        const Space& space = map.board->spaces[spec.member];
        const std::string name = title(*map.board, space);
        return name == space.title() ? word(map.spaces[spec.member].label) : name;
    }
    if (spec.kind != table::ZoneSpec::Kind::pile) return word(spec.name);
    const table::PilesSpec& piles = catalogue_.piles[spec.group];
    const auto first = std::ranges::find(piles.of_face, spec.member);
    if (spec.member >= piles.values.size() || first == piles.of_face.end()) return zone(piles.zone);
    return field_text(catalogue_.faces[first - piles.of_face.begin()], piles.by);
}

std::string Names::place(const Whereabouts& where) const {
    const table::ZoneSpec& spec = catalogue_.spec(where.zone);
    switch (spec.kind) {
    case table::ZoneSpec::Kind::box: return say("the box");
    case table::ZoneSpec::Kind::on_card:
        return where.host ? card(*where.host) : say("a face-down card");
    case table::ZoneSpec::Kind::space: return zone(where.zone);
    case table::ZoneSpec::Kind::pile: return say("the {name} pile", {{"name", zone(where.zone)}});
    case table::ZoneSpec::Kind::owned:
        return say("{who}’s {zone}", {{"who", player(*spec.owner)}, {"zone", zone(where.zone)}});
    default: return say("the {zone}", {{"zone", zone(where.zone)}});
    }
}

std::string Names::thing(const Thing& thing) const {
    switch (thing.kind) {
    case ThingKind::card:
        if (thing.face) return card(*thing.face);
        return say("card {n} of {place}",
                   {{"n", std::to_string(thing.position + 1)}, {"place", place(thing.where)}});
    case ThingKind::player: return player(table::id<table::Seat>(thing.id));
    case ThingKind::zone: return place(thing.where);
    case ThingKind::number: return fmt::format("{}", thing.number);
    case ThingKind::flag: return thing.id != 0 ? say("yes") : say("no");
    case ThingKind::face: return die_face(catalogue_.die_faces[thing.id]);
    case ThingKind::stop: return thing.text == "done" ? say("done") : say("pass");
    default: return text(thing.text);
    }
}

std::string Names::square(Square square) const {
    const std::string x = std::to_string(square.x), y = std::to_string(square.y);
    return square.turned ? say("column {x}, row {y}, turned", {{"x", x}, {"y", y}})
                         : say("column {x}, row {y}", {{"x", x}, {"y", y}});
}

std::string Names::option(const Things& option) const {
    if (const auto label = std::ranges::find(option, "label", &Thing::key); label != option.end()) {
        return thing(*label);
    }
    if (const std::string* phrase = phrases_.find(blanks_of(option)))
        return fill_with(*this, *phrase, option);
    const std::optional<Square> at = square_of(option);
    std::string said;
    const auto add = [&](const std::string& more) {
        said = said.empty() ? more : say("{a}, {b}", {{"a", said}, {"b", more}});
    };
    for (const Thing& part : option) {
        if (at && (part.key == "x" || part.key == "y" || part.key == "turned")) continue;
        if (part.key.empty()) {
            said += (said.empty() ? "" : " ") + thing(part);
        } else if (part.kind != ThingKind::flag) {
            add(say("{name}: {value}", {{"name", word(part.key)}, {"value", thing(part)}}));
        } else if (part.id != 0) {
            add(word(part.key));
        }
    }
    if (at) add(square(*at));
    return said.empty() ? say("nothing") : table::shortened(said);
}

std::string Names::rule(std::string_view id) const {
    const Game& game = *catalogue_.game;
    if (!game.rulebook) return word(replace_all(std::string(id), "-", " "));
    const std::vector<Heading>& headings = game.rulebook->headings;
    const auto heading = std::ranges::find(headings, id, &Heading::id);
    // A translated rulebook has other ids, so its headings are matched by their order.
    if (heading != headings.end() && translation_ && translation_->rulebook &&
        std::ranges::equal(headings, translation_->rulebook->headings, {}, &Heading::level,
                           &Heading::level)) {
        return translation_->rulebook->headings[heading - headings.begin()].title;
    }
    return text(game.rule_title(id));
}

std::string Names::word(std::string_view name) const {
    const std::string spaced = replace_all(std::string(name), "_", " ");
    const std::string* worded =
        phrases_.own().contains(name) ? phrases_.find(name) : phrases_.find(spaced);
    return worded ? *worded : spaced;
}

std::string Names::with_players(std::string_view written) const {
    constexpr std::string_view mark = "seat ";
    std::string said;
    for (std::size_t at = 0; at < written.size();) {
        std::size_t end = at + mark.size();
        const bool is_marked =
            written.substr(at).starts_with(mark) && (at == 0 || !is_name_char(written[at - 1]));
        while (is_marked && end < written.size() && is_name_char(written[end])) ++end;
        const std::int64_t seat =
            is_marked
                ? parse_whole(written.substr(at + mark.size(), end - at - mark.size())).value_or(0)
                : 0;
        if (seat < 1 || seat > catalogue_.players) {
            said += written[at++];
            continue;
        }
        said += player(table::id<table::Seat>(seat - 1));
        at = end;
    }
    return said;
}

/// What stood in a blank of a text that the rules wrote: a card, a player, or a word.
std::string Names::filling(std::string_view written) const {
    const auto face = std::ranges::find(catalogue_.faces, written, &table::CardFace::label);
    if (face != catalogue_.faces.end())
        return card(table::id<table::FaceId>(face - catalogue_.faces.begin()));
    const std::string* worded = phrases_.find(written);
    return worded ? *worded : with_players(written);
}

std::string Names::text(std::string_view written) const {
    if (const std::string* worded = phrases_.find(written)) return *worded;
    for (const auto& [phrase, said] : phrases_.own()) {
        auto fillings = fit_to(phrase, written);
        if (!fillings) continue;
        for (auto& [blank, stood] : *fillings) stood = filling(stood);
        return filled(said, *fillings);
    }
    return with_players(table::shortened(written));
}

std::string blanks_of(const Things& option) {
    std::set<std::string> keys;
    for (const Thing& thing : option) {
        if (thing.key.empty() || thing.key == "label" || !keys.insert('{' + thing.key + '}').second)
            return {};
    }
    return square_of(option) ? "" : join({keys.begin(), keys.end()}, " ");
}

std::string fill_with(const Names& names, std::string_view phrase, const Things& option,
                      std::string_view who) {
    Fillings fillings;
    if (!who.empty()) fillings.emplace_back("who", who);
    for (const Thing& thing : option) fillings.emplace_back(thing.key, names.thing(thing));
    return filled(phrase, fillings);
}

std::string number_text(double number) {
    return fmt::format("{:.15g}", std::round(number * 100) / 100 + 0.0);
}

} // namespace playproof::play
