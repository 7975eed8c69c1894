#include "base/text.hpp"
#include "game/counts.hpp"
#include "load/readers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numbers>

namespace playproof::load {
namespace {

struct KindDefaults {
    ComponentKind kind;
    const char* size;
    Shape shape;
    const char* layout;
};

constexpr std::array kinds{KindDefaults{ComponentKind::deck, "poker", Shape::card, "basic"},
                           KindDefaults{ComponentKind::aid, "poker", Shape::card, "aid"},
                           KindDefaults{ComponentKind::token, "20mm", Shape::round, "token"},
                           KindDefaults{ComponentKind::board, "180x250mm", Shape::oblong, "board"}};

Size read_size(TableReader& keys, const KindDefaults& defaults, Diagnostics& diagnostics) {
    const std::string typed = keys.text("size").value_or(defaults.size);
    const auto size = parse_card_size(typed);
    if (size && std::min(size->width, size->height) >= 5_mm) return *size;
    std::vector<std::string> presets;
    for (const SizePreset& preset : size_presets()) presets.emplace_back(preset.name);
    const std::string hint = nearest(typed, presets)
                                 ? suggest(typed, presets)
                                 : "write a size of 5 mm or more with its unit, such as "
                                   "\"63x88mm\", or one of " +
                                       listed(presets);
    diagnostics.refuse(Code::bad_value, fmt::format("\"{}\" is not a usable size", typed),
                       keys.place_of("size"), hint);
    return *parse_card_size(defaults.size);
}

/// False if the cards lack it. Cards that could not be read have been reported already.
bool check_field_exists(const Deck& deck, const std::string& name, const Place& place,
                        const char* also_allowed, Diagnostics& diagnostics) {
    std::vector<std::string> names = deck.field_names();
    names.emplace_back(also_allowed);
    if (deck.cards.empty() || std::ranges::count(names, name) > 0) return true;
    diagnostics.refuse(Code::unknown_field,
                       fmt::format(R"(no card of "{}" has a field "{}")", deck.id, name), place,
                       suggest(name, names));
    return false;
}

void expect_count(Deck& deck, const Node& count, std::string field, Diagnostics& diagnostics) {
    const auto number = read_whole(count, 0, most_cards, diagnostics);
    if (!number) return;
    std::string value = field.empty() ? "" : count.key;
    deck.expectations.push_back(
        {static_cast<int>(*number), count.place, std::move(field), std::move(value)});
}

void read_expectations(Deck& deck, const Node& expect, Diagnostics& diagnostics) {
    if (!expect.is_table()) {
        expect_count(deck, expect, "", diagnostics);
        return;
    }
    TableReader keys(expect, "expect", diagnostics);
    if (const Node* total = keys.any("total")) expect_count(deck, *total, "", diagnostics);
    if (const Node* by = keys.table("by")) {
        for (const Node& field : by->children) {
            if (!field.is_table()) {
                report_wrong_type(field, "a table", diagnostics);
            } else if (check_field_exists(deck, field.key, field.key_place, "lang", diagnostics)) {
                for (const Node& count : field.children) {
                    expect_count(deck, count, field.key, diagnostics);
                }
            }
        }
    }
    keys.finish();
}

void read_provisional(Deck& deck, TableReader& keys, Diagnostics& diagnostics) {
    if (const Node* all = keys.any("provisional"); all && all->value.is_flag()) {
        if (!all->value.flag()) return;
        deck.provisional = deck.field_names();
        deck.provisional.emplace_back("count");
        return;
    }
    for (const Node* name : keys.texts("provisional")) {
        if (check_field_exists(deck, name->value.text(), name->place, "count", diagnostics)) {
            deck.provisional.push_back(name->value.text());
        }
    }
}

void copy_key(TableReader& keys, const char* key, Fields& fields) {
    if (const Node* node = keys.any(key)) {
        set_field(fields, {key, key, node->to_value(), node->place});
    }
}

CardRecipe read_recipe(const Deck& deck, TableReader& keys, const KindDefaults& defaults,
                       Diagnostics& diagnostics) {
    const bool from_table = keys.any("source") && deck.kind == ComponentKind::deck;
    const bool is_tile = deck.kind == ComponentKind::deck &&
                         (deck.shape == Shape::round || deck.shape == Shape::hex);
    const char* layout = is_tile ? "token" : from_table ? "auto" : defaults.layout;
    CardRecipe recipe{{{"layout", "layout", layout, deck.place}}};
    if (const Node* fields = keys.table("fields")) {
        for (Field& field : read_fields(*fields, diagnostics)) {
            set_field(recipe.defaults, std::move(field));
        }
    }
    for (const char* key : {"layout", "back", "lang", "count", "text"}) {
        copy_key(keys, key, recipe.defaults);
    }
    if (const Node* each = keys.table("each")) recipe.sets = read_each(*each, diagnostics);
    return recipe;
}

/// The one design of a component that lists no cards.
Draft lone_design(const Deck& deck, TableReader& keys, const CardRecipe& recipe) {
    Draft draft{.place = deck.place};
    const bool named =
        find_field(recipe.defaults, "name") || find_field(recipe.sets.front(), "name");
    if (!named && (deck.kind != ComponentKind::deck || !keys.any("each"))) {
        copy_key(keys, "name", draft.fields);
    }
    return draft;
}

void read_cards(Game& game, Deck& deck, TableReader& keys, const KindDefaults& defaults,
                Diagnostics& diagnostics) {
    const std::size_t problems_before = diagnostics.all().size();
    const CardRecipe recipe = read_recipe(deck, keys, defaults, diagnostics);
    std::vector<Draft> drafts = read_source_key(game, keys, diagnostics);
    for (const Node* card : keys.tables("cards")) drafts.push_back(read_draft(*card, diagnostics));

    const bool lists_cards = keys.any("cards") || keys.any("source");
    if (lists_cards && keys.any("count")) {
        diagnostics.refuse(Code::bad_value,
                           "count is for a component of one design, not beside cards",
                           keys.place_of("count"),
                           "use expect to state the total, or fields = { count = 2 } for copies");
    }
    const bool one_design =
        deck.kind != ComponentKind::deck || keys.any("each") || keys.any("count");
    if (!lists_cards && one_design) {
        deck.cards =
            make_cards(game, deck.id, {lone_design(deck, keys, recipe)}, recipe, diagnostics);
        return;
    }
    if (!lists_cards) {
        keys.require("cards", R"(cards = [{ name = "..." }], or source = "cards.csv")");
    } else if (drafts.empty() && diagnostics.all().size() == problems_before &&
               !diagnostics.has(Code::syntax)) {
        diagnostics.refuse(Code::empty_deck, fmt::format("\"{}\" has no cards", deck.id),
                           keys.place_of("cards"), R"(add one: cards = [{ name = "..." }])");
    }
    deck.cards = make_cards(game, deck.id, std::move(drafts), recipe, diagnostics);
}

void read_component(Game& game, const Node& table, const KindDefaults& defaults,
                    Diagnostics& diagnostics) {
    TableReader keys(table, fmt::format("[[{}]]", kind_name(defaults.kind)), diagnostics);
    Deck deck{.kind = defaults.kind, .place = table.place};
    keys.require("id", "id = \"...\", the name that rules and commands call it by");
    if (const Node* id = keys.any("id"); id && check_id(*id, diagnostics)) {
        deck.id = id->value.text();
        deck.place = id->place;
        if (const Deck* twin = game.deck(deck.id)) {
            report_duplicate_id(deck.id, id->place, twin->place, diagnostics);
        }
    }
    deck.name = keys.text("name").value_or(deck.id);
    deck.size = read_size(keys, defaults, diagnostics);
    deck.size_place = keys.place_of("size");
    const auto shape = keys.choice("shape", {"card", "round", "square", "hex", "oblong"});
    deck.shape = shape ? static_cast<Shape>(*shape) : defaults.shape;
    if (deck.shape == Shape::hex && parse_length(keys.text("size").value_or(defaults.size))) {
        deck.size.height = deck.size.width * (std::numbers::sqrt3 / 2);
    }
    deck.in_box = keys.flag("in_box").value_or(deck.kind == ComponentKind::deck);
    read_cards(game, deck, keys, defaults, diagnostics);
    if (const Node* expect = keys.any("expect")) read_expectations(deck, *expect, diagnostics);
    read_provisional(deck, keys, diagnostics);
    keys.finish();
    game.decks.push_back(std::move(deck));
}

} // namespace

void read_components(Game& game, TableReader& root, Diagnostics& diagnostics) {
    for (const KindDefaults& defaults : kinds) {
        for (const Node* table : root.tables(kind_name(defaults.kind))) {
            read_component(game, *table, defaults, diagnostics);
        }
    }
}

} // namespace playproof::load
