#include "kit/rulebook/game_facts.hpp"

#include "base/files/read_file.hpp"
#include "base/text.hpp"
#include "game/board.hpp"
#include "game/counts.hpp"
#include "kit/wording.hpp"
#include "layout/findings.hpp"
#include "typeset/card_text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::kit {
namespace {

/// Before and after the first separator.
std::pair<std::string, std::string> cut_at(const std::string& text, char separator) {
    const std::size_t at = text.find(separator);
    return {text.substr(0, at), at == text.npos ? "" : text.substr(at + 1)};
}

/// An empty id stands for any card.
bool has_id(const Card& card, const std::string& id) {
    return id.empty() || card.id == id || card.design == id;
}

const Card* first_card(const Deck* deck, const std::string& id) {
    if (!deck) return nullptr;
    if (const Space* space = deck->space(id)) return space;
    const auto card =
        std::ranges::find_if(deck->cards, [&](auto& each) { return has_id(each, id); });
    return card == deck->cards.end() ? nullptr : &*card;
}

/// Its spaces, if it has any and more than the board itself is asked for; else its cards.
std::vector<const Card*> counted_among(const Deck& deck, bool is_narrowed) {
    std::vector<const Card*> all;
    if (is_narrowed) {
        for (const Space& space : deck.spaces) all.push_back(&space);
    }
    if (!all.empty()) return all;
    for (const Card& card : deck.cards) all.push_back(&card);
    return all;
}

} // namespace

GameFacts::GameFacts(const Kit& kit, std::string language, std::string reader)
    : kit_(kit), written_(kit.game.written ? *kit.game.written : kit.game),
      language_(std::move(language)), reader_(std::move(reader)) {}

void GameFacts::report_unknown(std::string_view what, const std::string& name,
                               const std::vector<std::string>& known, const Place& place) const {
    kit_.diagnostics.error(
        Code::unknown_reference,
        fmt::format("{} names the {} \"{}\", which the game does not have", reader_, what, name),
        place, suggest(name, known));
}

const Deck* GameFacts::written_deck(const std::string& id, const Place& place) const {
    if (const Deck* deck = written_.deck(id)) return deck;
    std::vector<std::string> known;
    for (const Deck& deck : written_.decks) known.push_back(deck.id);
    report_unknown("deck", id, known, place);
    return nullptr;
}

const Card* GameFacts::written_card(const std::string& target, const Place& place) const {
    const auto [deck_id, card_id] = cut_at(target, '/');
    const Deck* deck = written_deck(deck_id, place);
    const Card* card = first_card(deck, card_id);
    if (card || !deck) return card;
    std::vector<std::string> known;
    for (const Card& each : deck->cards) known.push_back(deck_id + '/' + each.id);
    for (const Space& each : deck->spaces) known.push_back(deck_id + '/' + each.id);
    report_unknown(listed_noun(*deck), target, known, place);
    return nullptr;
}

std::optional<int> GameFacts::count(const std::string& path, const Place& place) const {
    if (path.empty()) return kit_.game.total();
    const auto [target, test] = cut_at(path, '.');
    const auto [deck_id, card_id] = cut_at(target, '/');
    const auto [field, value] = cut_at(test, '.');
    if (!written_card(target, place)) return std::nullopt;
    const Deck& written = *written_.deck(deck_id);
    const Deck* deck = kit_.game.deck(deck_id);
    if (test == "spaces" && !written.spaces.empty()) return static_cast<int>(deck->spaces.size());
    if (test == "sides" && written.kind == ComponentKind::die) return deck->total();
    if (path == deck_id) return deck->pieces();
    const bool is_narrowed = !field.empty() || written.space(card_id);
    if (!field.empty()) {
        std::vector<std::string> known;
        for (const Card* card : counted_among(written, is_narrowed)) {
            for (const Field& each : card->fields) known.push_back(each.name + '.' + each.text());
        }
        if (std::ranges::count(known, test) == 0) {
            report_unknown("field and value", test, known, place);
            return std::nullopt;
        }
    }
    int total = 0;
    for (const Card* card : counted_among(*deck, is_narrowed)) {
        const Field* tested = card->field(field);
        const bool passes = field.empty() || (tested && tested->text() == value);
        if (passes && has_id(*card, card_id)) total += card->count;
    }
    return total;
}

std::optional<std::string> GameFacts::about_game(const std::string& key, const Place& place) const {
    if (key == "name") return kit_.game_name(language_);
    if (key == "players") return player_range_text(kit_.game.players);
    if (key == "version") return kit_.game.version;
    if (key == "credit") return kit_.credit(language_);
    report_unknown("fact", key, {"name", "players", "version", "credit"}, place);
    return std::nullopt;
}

std::string GameFacts::card_field(const std::string& name, const Place& place) const {
    const auto [target, path] = cut_at(name, '.');
    const auto [deck_id, card_id] = cut_at(target, '/');
    const Card* card = written_card(target, place);
    if (!card) return typeset::verbatim('{' + name + '}');
    const Deck* deck = written_.deck(deck_id);
    if (const Card* selected = first_card(kit_.game.deck(deck_id), card_id)) card = selected;
    layout::TextSource source{place, language_, card->fields};
    std::vector<std::string> known;
    for (Field& field : source.names) {
        known.push_back(field.name);
        if (const Translation* translation = kit_.game.translation(language_)) {
            field = translation->field(*deck, *card, field.name).value_or(field);
        }
    }
    const auto [field_name, key] = cut_at(path, '.');
    const Field* field = find_field(source.names, field_name);
    if (!field || (!key.empty() && !field->value.find(key))) {
        report_unknown("field", path, known, place);
        return typeset::verbatim('{' + name + '}');
    }
    const std::string text = key.empty() ? field->text() : field->value[key].to_text();
    return kit_.composer.with_names(text, source, kit_.diagnostics);
}

/// An icon stands for "players", so that it reads in any language.
std::string GameFacts::by_players(const Option& option) const {
    const auto printed = [&](const Value& value, const std::string& name) {
        if (!kit_.game.translation(language_)) return typeset::verbatim(value.to_text());
        return kit_.composer.with_names('{' + name + '}', {option.place, language_},
                                        kit_.diagnostics);
    };
    std::string text = printed(option.value, option.name);
    for (const Option::ForPlayers& entry : option.by_players) {
        const char* players = entry.players.max == 1 ? "player" : "players";
        text += fmt::format(
            "{}{}\u00A0{}: {}", &entry == &option.by_players.front() ? " (" : "; ",
            player_range_text(entry.players), is_english(language_) ? players : ":player:",
            printed(entry.value, fmt::format("{}.{}", option.name, entry.players.min)));
    }
    return text + ')';
}

std::optional<Value> GameFacts::quote(const std::string& name, const Place& place) const {
    const auto [head, rest] = cut_at(name, '.');
    const std::string as_typed = '{' + name + '}';
    if (const Option* option = kit_.game.option(head)) {
        if (!rest.empty() || option->by_players.empty()) return std::nullopt;
        return by_players(*option);
    }
    if (head == "count") {
        const auto number = count(rest, place);
        return number ? Value(*number) : Value(typeset::verbatim(as_typed));
    }
    if (head == "game" && !rest.empty())
        return typeset::verbatim(about_game(rest, place).value_or(as_typed));
    const bool names_a_card = head.find('/') != head.npos && head.find(' ') == head.npos;
    if (!rest.empty() && (names_a_card || written_.deck(head))) return card_field(name, place);
    return std::nullopt;
}

typeset::RichText GameFacts::fill_in(const typeset::Span& span, const Place& place) const {
    typeset::RichText text;
    const auto add_typed = [&](std::size_t from, std::size_t to) {
        if (from == to) return;
        typeset::Span part = span;
        part.text = span.text.substr(from, to - from);
        for (auto& each : kit_.composer.fill_in(part, {place, language_}, kit_.diagnostics)) {
            text.push_back(std::move(each));
        }
    };
    std::size_t done = 0;
    for (auto open = span.text.find('{'); open != std::string::npos;
         open = span.text.find('{', open + 1)) {
        const std::size_t close = span.text.find_first_of("{}", open + 1);
        if (close == std::string::npos || span.text[close] == '{') continue;
        const auto found = quote(span.text.substr(open + 1, close - open - 1), place);
        if (!found) continue;
        add_typed(done, open);
        for (typeset::Span& each :
             kit_.composer.card_text(found->to_text(), {place, language_}, kit_.diagnostics)) {
            each.put_within(span);
            text.push_back(std::move(each));
        }
        done = close + 1;
    }
    add_typed(done, span.text.size());
    return text;
}

std::optional<Illustration> GameFacts::figure(const std::string& target, const Place& place) const {
    const auto [scheme, name] = cut_at(target, ':');
    if (target.find("://") != std::string::npos) {
        kit_.diagnostics.error(Code::missing_image, "a picture cannot come from the web", place,
                               "save it in the game's folder, and give its path");
        return std::nullopt;
    }
    if (scheme != "card" && scheme != "back" && scheme != "piece") {
        try {
            const fs::path path = resolve_path(place, replace_all(target, "%20", " "));
            return Illustration{.picture = kit_.composer.picture(path, place)};
        } catch (const Failure& failure) {
            kit_.diagnostics.add(failure.diagnostic()).not_understood = false;
            return std::nullopt;
        }
    }
    if (!written_card(name, place)) return std::nullopt;
    const auto [deck_id, card_id] = cut_at(name, '/');
    const Deck* deck = kit_.game.deck(deck_id);
    const Card* card = first_card(deck, card_id);
    if (!card) {
        kit_.diagnostics.note(Code::left_out,
                              fmt::format("\"{}\" has no copies, so its picture is left out", name),
                              place);
        return std::nullopt;
    }
    if (as_space(*deck, *card)) {
        kit_.diagnostics.error(
            Code::unknown_reference,
            fmt::format("\"{}\" is a space, which has no picture of its own", name), place,
            "show the whole board with card:" + deck_id);
        return std::nullopt;
    }
    const auto side = scheme == "back" ? layout::Side::back : layout::Side::front;
    const layout::FaceRequest request{deck, card, side, language_};
    if (auto face = kit_.composer.face(request)) {
        for (const Diagnostic& finding : face->findings) {
            if (kit_.has_checked_cards || finding.severity != Severity::error) continue;
            kit_.diagnostics.add(layout::with_card_title(finding, request));
        }
        return Illustration{.face = std::move(face), .is_to_scale = scheme == "piece"};
    }
    kit_.diagnostics.error(
        Code::unknown_reference,
        fmt::format("{} shows the back of \"{}\", which has none", reader_, name), place,
        "give its deck back = \"plain\", or show card:" + name);
    return std::nullopt;
}

} // namespace playproof::kit
