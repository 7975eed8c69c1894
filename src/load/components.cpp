#include "base/text.hpp"
#include "game/board.hpp"
#include "game/counts.hpp"
#include "game/select.hpp"
#include "load/readers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numbers>

namespace playproof::load {
namespace {

constexpr std::ptrdiff_t most_components = 5'000;

struct KindDefaults {
    ComponentKind kind;
    const char* size;
    Shape::Kind shape;
    const char* layout;
};

constexpr std::array kinds{KindDefaults{ComponentKind::deck, "poker", Shape::card, "basic"},
                           KindDefaults{ComponentKind::aid, "poker", Shape::card, "aid"},
                           KindDefaults{ComponentKind::token, "20mm", Shape::round, "token"},
                           KindDefaults{ComponentKind::board, "180x250mm", Shape::oblong, "board"},
                           KindDefaults{ComponentKind::die, "14mm", Shape::square, "die"}};
constexpr const char* standee_layout = "standee";
constexpr KindDefaults map_defaults{ComponentKind::board, "180x250mm", Shape::oblong, "map"};
constexpr KindDefaults track_defaults{ComponentKind::board, "180x120mm", Shape::oblong, "track"};

Size read_size(KeyReader& keys, const KindDefaults& defaults, Diagnostics& diagnostics) {
    const std::string typed = keys.text("size").value_or(defaults.size);
    const auto size = parse_card_size(typed);
    if (size && std::min(size->width, size->height) >= 5_mm) return *size;
    const std::vector<std::string> presets = size_preset_names();
    const std::string hint = nearest(typed, presets)
                                 ? suggest(typed, presets)
                                 : "write a size of 5 mm or more with its unit, such as "
                                   "\"63x88mm\", or one of " +
                                       listed(presets);
    diagnostics.refuse(Code::bad_value, fmt::format("\"{}\" is not a usable size", typed),
                       keys.place_of("size"), hint);
    return *parse_card_size(defaults.size);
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
    KeyReader keys(expect, expect_keys, "expect", diagnostics);
    if (const Node* total = keys.written("total")) expect_count(deck, *total, "", diagnostics);
    for (const Node* field : keys.items("by")) {
        if (!check_field_name(deck, field->key, field->key_place, {"lang"}, diagnostics)) continue;
        for (const Node& count : field->children)
            expect_count(deck, count, field->key, diagnostics);
    }
    keys.check_unknown_keys();
}

void read_provisional(Deck& deck, KeyReader& keys, Diagnostics& diagnostics) {
    if (const Node* all = keys.written("provisional"); all && all->value.is_flag()) {
        if (!all->value.flag()) return;
        deck.provisional = all_field_names(deck);
        deck.provisional.emplace_back("count");
        return;
    }
    for (const Node* name : keys.items("provisional")) {
        if (check_field_name(deck, name->value.text(), name->place, {"count"}, diagnostics)) {
            deck.provisional.push_back(name->value.text());
        }
    }
}

void copy_key(KeyReader& keys, const char* key, Fields& fields) {
    if (const Node* node = keys.written(key)) {
        set_field(fields, {key, key, node->to_value(), node->place});
    }
}

CardDefaults read_card_defaults(const Deck& deck, KeyReader& keys, const KindDefaults& defaults,
                                CardBudget& budget, Diagnostics& diagnostics) {
    const bool from_table = deck.kind == ComponentKind::deck && keys.written("source");
    const bool is_tile = deck.kind == ComponentKind::deck && !deck.shape.is_rectangular();
    const char* layout = defaults.layout;
    if (layout != std::string_view(standee_layout) && (is_tile || from_table))
        layout = is_tile ? "token" : "auto";
    CardDefaults shared{{{"layout", "layout", layout, deck.place}}};
    if (const Node* fields = keys.node("fields")) {
        for (Field& field : read_fields(*fields, diagnostics)) {
            set_field(shared.defaults, std::move(field));
        }
    }
    copy_key(keys, "layout", shared.defaults);
    if (deck.kind == ComponentKind::die) return shared;
    for (const char* key : {"back", "lang", "count", "text", "track"}) {
        copy_key(keys, key, shared.defaults);
    }
    if (const Node* each = keys.node("each")) shared.sets = read_each(*each, budget, diagnostics);
    return shared;
}

/// The one design of a component that lists no cards.
Draft lone_design(const Deck& deck, KeyReader& keys, const CardDefaults& shared) {
    Draft draft{.place = deck.place};
    const bool named =
        find_field(shared.defaults, "name") || find_field(shared.sets.front(), "name");
    if (!named && (deck.kind != ComponentKind::deck || !keys.written("each"))) {
        copy_key(keys, "name", draft.fields);
    }
    return draft;
}

void read_cards(Game& game, Deck& deck, KeyReader& keys, const KindDefaults& defaults,
                CardBudget& budget, Diagnostics& diagnostics) {
    const CardDefaults shared = read_card_defaults(deck, keys, defaults, budget, diagnostics);
    if (deck.kind == ComponentKind::die)
        return read_die(game, deck, keys, shared, budget, diagnostics);
    std::vector<Draft> drafts = read_source_key(game, deck, keys, diagnostics);
    for (const Node* card : keys.items("cards")) drafts.push_back(read_draft(*card, diagnostics));

    const bool lists_cards = keys.written("cards") || keys.written("source");
    if (lists_cards && keys.written("count")) {
        diagnostics.refuse(Code::bad_value,
                           "count is for a component of one design, not beside cards",
                           keys.place_of("count"),
                           "use expect to state the total, or fields = { count = 2 } for copies");
    }
    const bool one_design =
        deck.kind != ComponentKind::deck || keys.written("each") || keys.written("count");
    const Node* list = keys.written("cards");
    if (!lists_cards && one_design) {
        drafts = {lone_design(deck, keys, shared)};
    } else if (!lists_cards) {
        keys.require("cards", R"(cards = [{ name = "..." }], or source = "cards.csv")");
    } else if (!keys.written("source") && list->is_list() && list->children.empty() &&
               !list->is_partial) {
        diagnostics.refuse(Code::empty_deck, fmt::format("\"{}\" has no cards", deck.id),
                           keys.place_of("cards"), R"(add one: cards = [{ name = "..." }])");
    }
    if (!budget.take(amount_of(drafts, shared), deck.place, diagnostics)) return;
    deck.cards = make_cards(game, deck.id, std::move(drafts), shared, diagnostics);
    settle_finished_faces(game, deck, keys, diagnostics);
}

/// Upright, wide or nearly square, as its spaces lie.
Size size_for(const std::vector<Space>& spaces, Size upright) {
    const auto [left, right] = std::ranges::minmax_element(spaces, {}, &Space::x);
    const auto [top, bottom] = std::ranges::minmax_element(spaces, {}, &Space::y);
    const double width = right->x - left->x, height = bottom->y - top->y;
    if (width > height * 1.25) return upright.turned();
    return height > width * 1.15 ? upright : Size{upright.width, upright.width + 15_mm};
}

void read_board_keys(Game& game, Deck& deck, KeyReader& keys, CardBudget& budget,
                     Diagnostics& diagnostics) {
    deck.track = keys.text("track").value_or("");
    if (deck.kind == ComponentKind::board) {
        read_spaces(game, deck, keys, budget, diagnostics);
        if (!keys.written("size") && !deck.shape.outline() && !deck.spaces.empty())
            deck.size = size_for(deck.spaces, deck.size);
        // "board/id" names a space, and a board is often named after one of them.
        if (!deck.spaces.empty() && deck.cards.size() == 1 && !keys.written("cards"))
            deck.cards.front().id = deck.cards.front().design = deck.id;
        return;
    }
    for (const char* key : {"spaces", "grid"}) {
        if (!keys.written(key)) continue;
        diagnostics.refuse(Code::unknown_key, fmt::format("only a board has \"{}\"", key),
                           keys.place_of(key), "make this component a [[board]]");
    }
}

KindDefaults defaults_for(const Node& table, KindDefaults kind) {
    if (const Node* stands = table.find("standee");
        stands && stands->value != Value(false) && kind.kind != ComponentKind::die)
        return {kind.kind, "25x40mm", Shape::oblong, standee_layout};
    if (kind.kind == ComponentKind::board && (table.find("spaces") || table.find("grid")))
        return map_defaults;
    if (!table.find("track") || kind.kind == ComponentKind::die) return kind;
    if (kind.kind == ComponentKind::board) return track_defaults;
    kind.layout = track_defaults.layout;
    return kind;
}

void read_component(Game& game, const Node& table, const KindDefaults& defaults, CardBudget& budget,
                    Diagnostics& diagnostics) {
    const bool is_die = defaults.kind == ComponentKind::die;
    KeyReader keys(table, is_die ? die_keys : component_keys,
                   fmt::format("[[{}]]", kind_name(defaults.kind)), diagnostics);
    Deck deck{.kind = defaults.kind, .place = table.place};
    keys.require_needed();
    if (const Node* id = keys.written("id"); id && check_id(*id, diagnostics)) {
        deck.id = id->value.text();
        deck.place = id->place;
        if (const Deck* twin = game.deck(deck.id)) {
            report_duplicate_id(deck.id, id->place, twin->place, diagnostics);
        }
    }
    deck.name = keys.text("name").value_or(deck.id);
    deck.size = read_size(keys, defaults, diagnostics);
    deck.size_place = keys.place_of("size");
    const auto shape = keys.choice("shape");
    if (const Node* typed = keys.written("shape"); typed && !shape && !is_die) {
        if (const auto hint = hint_for_shape(typed->value.to_text()))
            diagnostics.all().back().hint = *hint;
    }
    deck.shape = shape ? static_cast<Shape::Kind>(*shape) : defaults.shape;
    if (deck.shape == Shape::hex && parse_length(keys.text("size").value_or(defaults.size))) {
        deck.size.height = deck.size.width * (std::numbers::sqrt3 / 2);
    }
    if (!is_die) read_outline(game, deck, keys, diagnostics);
    deck.in_box = keys.flag("in_box").value_or(deck.kind == ComponentKind::deck);
    read_cards(game, deck, keys, defaults, budget, diagnostics);
    if (!is_die) read_board_keys(game, deck, keys, budget, diagnostics);
    read_making(game, deck, keys, diagnostics);
    // Only a cube has square sides, and those of the other solids are smaller.
    if (is_die && 6 % std::max(deck.total(), 1) != 0) {
        if (!shape) deck.shape = Shape::round;
        if (!keys.written("size")) deck.size = {8_mm, 8_mm};
    }
    if (const Node* expect = keys.written("expect")) read_expectations(deck, *expect, diagnostics);
    read_provisional(deck, keys, diagnostics);
    if (const Node* must = keys.written("must")) deck.must = *must;
    keys.check_unknown_keys();
    game.decks.push_back(std::move(deck));
}

} // namespace

void read_components(Game& game, KeyReader& root, Diagnostics& diagnostics) {
    CardBudget budget;
    for (const KindDefaults& defaults : kinds) {
        for (const Node* table : root.items(kind_name(defaults.kind))) {
            if (std::ssize(game.decks) == most_components) {
                throw Failure(Code::too_large,
                              "with this the game has more than " +
                                  counted(most_components, "component"),
                              table->place, "put cards of one size together in one deck");
            }
            if (budget.is_passed()) return;
            read_component(game, *table, defaults_for(*table, defaults), budget, diagnostics);
        }
    }
}

} // namespace playproof::load
