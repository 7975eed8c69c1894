#include "game/listing.hpp"

#include "base/terminal.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

namespace playproof {
namespace {

/// "25%" says more than 0.25 does; "1,5" and a typeset minus sign are only other spellings.
bool says_more_than_its_number(std::string_view shown) {
    for (const std::string_view minus : {"\u2212", "\u2013"}) {
        if (shown.starts_with(minus)) shown.remove_prefix(minus.size());
    }
    return shown.find_first_not_of("0123456789+-., eE") != std::string_view::npos;
}

Value card_json(const Card& card) {
    Value::Map fields;
    Value values;
    fields.reserve(card.fields.size());
    for (const Field& field : card.fields) {
        const bool has_unit = field.shown && says_more_than_its_number(*field.shown);
        fields.push_back({field.name, has_unit ? *field.shown : field.value});
        if (has_unit) values.set(field.name, field.value);
    }
    Value json = Value::Map{{"id", card.id}, {"count", card.count}};
    json.set("fields", std::move(fields)).set("layout", card.layout.name);
    if (values.is_map()) json.set("values", std::move(values));
    if (card.back) json.set("back", card.back->name);
    if (!card.lang.empty()) json.set("lang", card.lang);
    return json;
}

std::vector<std::string> steps_from(const Deck& board, const Space& space, bool one_way) {
    std::vector<std::string> ids;
    for (const Link& link : space.links) {
        if (link.one_way == one_way) ids.push_back(board.spaces[link.to].id);
    }
    return ids;
}

Value spaces_json(const Deck& board) {
    Value::List spaces;
    for (const Space& space : board.spaces) {
        Value json = Value::Map{{"id", space.id}, {"x", space.x}, {"y", space.y}};
        for (const bool one_way : {false, true}) {
            const std::vector<std::string> ids = steps_from(board, space, one_way);
            json.set(one_way ? "one_way" : "links", Value::List(ids.begin(), ids.end()));
        }
        spaces.push_back(json.set("fields", card_json(space)["fields"]));
    }
    return spaces;
}

Value deck_json(const Deck& deck) {
    Value::List cards;
    cards.reserve(deck.cards.size());
    for (const Card& card : deck.cards) cards.push_back(card_json(card));
    Value json = Value::Map{
        {"id", deck.id},
        {"kind", kind_name(deck.kind)},
        {"name", deck.name},
        {"total", deck.pieces()},
        {"in_box", deck.in_box},
        {"size_mm", Value::List{parse_number(Value(deck.size.width.mm()).to_text()).value(),
                                parse_number(Value(deck.size.height.mm()).to_text()).value()}},
        {"provisional", Value::List(deck.provisional.begin(), deck.provisional.end())}};
    json.set("cards", std::move(cards));
    if (deck.kind == ComponentKind::die) json.set("sides", deck.total());
    if (!deck.spaces.empty()) json.set("spaces", spaces_json(deck));
    if (deck.reading) json.set("reading", deck.reading->to_json());
    return json;
}

std::string shortened(const std::string& text) {
    constexpr std::size_t widest = 32;
    if (display_width(text) <= widest) return text;
    std::size_t end = 0;
    for (std::size_t at = 1; at < text.size(); ++at) {
        if ((static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80U) continue;
        if (display_width(std::string_view(text).substr(0, at)) > widest - 3) break;
        end = at;
    }
    return text.substr(0, end) + "...";
}

std::string spaces_listing(const Deck& board) {
    if (board.spaces.empty()) return "";
    Deck all;
    all.cards.assign(board.spaces.begin(), board.spaces.end());
    const std::vector<std::string> names = all.field_names();
    std::vector<std::vector<std::string>> rows{{"space"}};
    rows.front().insert(rows.front().end(), names.begin(), names.end());
    rows.front().emplace_back("leads to");
    for (const Space& space : board.spaces) {
        auto& row = rows.emplace_back(std::vector{space.id});
        for (const std::string& name : names) {
            const Field* field = space.field(name);
            row.push_back(field ? shortened(field->text()) : "");
        }
        std::vector<std::string> steps = steps_from(board, space, false);
        for (const std::string& id : steps_from(board, space, true))
            steps.push_back(id + " (one way)");
        row.push_back(join(steps, ", "));
    }
    return '\n' + text_table(rows, "l");
}

std::string deck_listing(const Deck& deck, bool colour) {
    std::vector<std::string> names = deck.field_names();
    std::erase(names, "id");
    std::vector<std::vector<std::string>> rows{
        {deck.kind == ComponentKind::die ? "sides" : "count", "id"}};
    rows.front().insert(rows.front().end(), names.begin(), names.end());
    for (const Card& card : deck.cards) {
        auto& row = rows.emplace_back(std::vector{thousands(card.count), card.id});
        for (const std::string& name : names) {
            const Field* field = card.field(name);
            row.push_back(field ? shortened(field->text()) : "");
        }
    }
    std::string heading =
        fmt::format("{}: {}, {}", styled(printable(deck.id), Style::strong, colour),
                    counted_pieces(deck.pieces(), deck.kind), to_text(deck.size));
    if (deck.kind == ComponentKind::die) heading += "; " + counted(deck.total(), "side");
    if (!deck.spaces.empty()) heading += "; " + counted(std::ssize(deck.spaces), "space");
    if (!deck.provisional.empty()) heading += "; provisional: " + join(deck.provisional, ", ");
    return '\n' + heading + '\n' + text_table(rows, "r") + spaces_listing(deck);
}

} // namespace

Value components_json(const Game& game, std::optional<int> players) {
    std::map<std::string, Value::List> lists{
        {"decks", {}}, {"aids", {}}, {"tokens", {}}, {"boards", {}}};
    for (const Deck& deck : game.decks) {
        const std::string list = deck.kind == ComponentKind::die ? "dice"
                                 : deck.in_box                   ? "decks"
                                               : fmt::format("{}s", kind_name(deck.kind));
        lists[list].push_back(deck_json(deck));
    }
    Value json = Value::Map{{"game", game.name}, {"total", game.total()}};
    for (const char* key : {"decks", "aids", "tokens", "boards", "dice"})
        json.set(key, std::move(lists[key]));
    json.set("options", game.option_values(players));
    return json;
}

std::string components_text(const Game& game, bool colour) {
    std::string text = fmt::format("{}: {}\n", styled(printable(game.name), Style::strong, colour),
                                   counted(game.total(), "card"));
    for (const Deck& deck : game.decks) text += deck_listing(deck, colour);
    return text;
}

} // namespace playproof
