// How a component is made: its sides, its stand, its folds and the sheets that it is printed on.

#include "base/text.hpp"
#include "load/readers.hpp"
#include "sheet/label_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::load {
namespace {

constexpr std::int64_t most_panels = 12; ///< along one side

void read_stand(Deck& deck, KeyReader& keys, Diagnostics& diagnostics) {
    const Node* node = keys.node("standee");
    if (node && node->value.is_flag()) {
        deck.stand = node->value.flag() ? Stand::flaps : Stand::none;
    } else if (node) {
        const auto choice = read_choice(*node, {"flaps", "slot", "clip"}, diagnostics);
        if (!choice) diagnostics.all().back().hint = R"(write true, "flaps", "slot" or "clip")";
        deck.stand = static_cast<Stand>(choice.value_or(0) + 1);
    }
    // Deep enough not to topple at a nudge.
    deck.base = std::max(20_mm, deck.size.height * 0.6);
    if (const auto typed = keys.text("base")) {
        const auto base = parse_length(*typed);
        if (deck.stand != Stand::flaps && deck.stand != Stand::slot) {
            diagnostics.refuse(Code::bad_value, "only a standee with flaps or a slot has a base",
                               keys.place_of("base"), "write standee = true, or remove base");
        } else if (!base || *base < 10_mm) {
            diagnostics.refuse(Code::bad_value, fmt::format("\"{}\" is not a usable base", *typed),
                               keys.place_of("base"),
                               R"(write a length of 10 mm or more, such as base = "25mm")");
        } else {
            deck.base = *base;
        }
    }
    if (!deck.is_standee()) return;
    for (Card& card : deck.cards) {
        if (!card.back) card.back = card.layout;
    }
    for (const char* key : {"sides", "template", "panels"}) {
        if (!keys.written(key)) continue;
        diagnostics.refuse(Code::bad_value, fmt::format("a standee cannot have \"{}\"", key),
                           keys.place_of(key),
                           "remove it: both sides of a standee are printed in one strip");
    }
}

void read_panels(Deck& deck, KeyReader& keys, Diagnostics& diagnostics) {
    const Node* node = keys.written("panels");
    if (!node) return;
    const std::string typed = node->value.to_text();
    const Place place = keys.place_of("panels");
    if (deck.kind != ComponentKind::board) {
        diagnostics.refuse(Code::unknown_key, "only a board has \"panels\"", place,
                           "make this component a [[board]]");
        return;
    }
    std::vector<std::int64_t> counts;
    for (const std::string& count : split(replace_all(lower(typed), "×", "x"), 'x'))
        counts.push_back(parse_whole(trim(count)).value_or(0));
    if (counts.size() != 2 || std::ranges::min(counts) < 1 ||
        std::ranges::max(counts) > most_panels) {
        diagnostics.refuse(
            Code::bad_value, fmt::format("\"{}\" is not a number of panels", typed), place,
            fmt::format(
                R"(write how many across and down, each from 1 to {}: "2x1" folds in half, and "2x2" in four)",
                most_panels));
        return;
    }
    deck.panels_across = static_cast<int>(counts[0]);
    deck.panels_down = static_cast<int>(counts[1]);
    if (keys.written("template")) {
        diagnostics.refuse(Code::bad_value, "a board with panels cannot have a template", place,
                           "remove one of them: each panel is printed on pages of its own");
    }
}

} // namespace

void read_making(Game& game, Deck& deck, KeyReader& keys, Diagnostics& diagnostics) {
    if (const Node* labels = keys.node("template")) {
        deck.labels = sheet::read_template(*labels, diagnostics);
        if (deck.labels && !deck.labels->file.empty()) game.files.push_back(deck.labels->file);
    }
    if (deck.kind == ComponentKind::die) return;
    if (const auto sides = keys.choice("sides")) deck.sides = static_cast<PrintedSides>(*sides);
    read_stand(deck, keys, diagnostics);
    read_panels(deck, keys, diagnostics);
}

} // namespace playproof::load
