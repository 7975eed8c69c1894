#include "kit/print_list.hpp"

#include "base/text.hpp"
#include "layout/framing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace playproof::kit {
namespace {

std::string without_spaces(std::string text) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    return lower(text);
}

bool is_shown(const Field& field, const Card& card, const std::vector<face::Leaf>& leaves,
              const std::string& words) {
    const std::string name = lower(field.name);
    if (field.value.is_flag() || name == "id" || name == "colour" || name == "color" ||
        name.starts_with("back_")) {
        return true;
    }
    if (layout::frames_a_picture(card, field)) return true;
    const auto draws_it = [&](const face::Leaf& leaf) {
        const auto& origin = leaf.item->origin;
        return origin && (origin->field == field.name || origin->element == name);
    };
    const auto quotes_it = [&](const Field& other) {
        return other.text().find('{' + field.name) != std::string::npos;
    };
    return std::ranges::any_of(leaves, draws_it) || std::ranges::any_of(card.fields, quotes_it) ||
           words.find(without_spaces(field.text())) != std::string::npos;
}

void add_unprinted(const PrintEntry& entry, std::vector<std::string>& names) {
    const std::vector<face::Leaf> leaves = face::leaves(*entry.front);
    std::string words;
    for (const face::Leaf& leaf : leaves) {
        if (const auto* text = std::get_if<face::TextItem>(&leaf.item->what)) words += text->text();
    }
    words = without_spaces(words);
    for (const Field& field : entry.card->fields) {
        if (std::ranges::count(names, field.name) > 0) continue;
        // A figure that is cut out is known by its picture.
        if (field.name == "name" && entry.deck->is_standee() && entry.deck->shape.outline())
            continue;
        if (!is_shown(field, *entry.card, leaves, words)) names.push_back(field.name);
    }
}

} // namespace

void note_unprinted_fields(const Kit& kit, const PrintList& entries) {
    std::map<const Deck*, std::vector<std::string>> unprinted;
    for (const PrintEntry& entry : entries) {
        const LayoutRef& layout = entry.card->layout;
        const bool may_leave_out = layout.file.empty() && layout.name != "auto" &&
                                   layout.name != "board" && layout.name != "track" &&
                                   entry.part != ComponentPart::nets;
        if (may_leave_out && entry.language == kit.game.languages.front()) {
            add_unprinted(entry, unprinted[entry.deck]);
        }
    }
    for (auto& [deck, names] : unprinted) {
        if (names.empty()) continue;
        const bool is_one = names.size() == 1;
        for (std::string& name : names) name = fmt::format("\"{}\"", name);
        kit.diagnostics.note(
            Code::unprinted_field,
            fmt::format("the {} {} of \"{}\" {} not printed on every card",
                        is_one ? "field" : "fields", listed(names, "and"), deck->id,
                        is_one ? "is" : "are"),
            deck->place,
            deck->kind == ComponentKind::die
                ? "if players need that, call it value, or give the die a larger size"
                : "if players need that, quote it in the text as {name}, or try layout = \"auto\" "
                  "or a larger size");
    }
}

} // namespace playproof::kit
