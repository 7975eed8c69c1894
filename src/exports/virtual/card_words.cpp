#include "exports/virtual/card_words.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::exports {
namespace {

std::string icon_as_text(const face::Picture& icon, const std::string& number = "") {
    return fmt::format("({}{})", number.empty() ? "" : number + ' ', icon.path.stem().string());
}

std::string letters_of(std::string_view text) { return replace_all(slug(text), "-", ""); }

/// A text without its markup.
struct PlainText {
    std::string whole;
    std::string letters; ///< without icons, spaces or case, which printing changes
};

PlainText plain_text(const kit::Kit& kit, const kit::PrintEntry& entry, const std::string& typed) {
    // Preflight reports what is wrong in a text that is printed.
    Diagnostics ignored;
    PlainText text;
    for (const typeset::Span& span : kit.composer.card_text(
             typed, {entry.card->place, entry.language, entry.card->fields}, ignored)) {
        if (span.pip && !span.pip->shows_icon) {
            text.whole += fmt::format("({})", span.pip->text);
        } else if (span.icon) {
            text.whole += icon_as_text(*span.icon, span.pip ? span.pip->text : "");
        } else {
            text.whole += span.text;
            text.letters += letters_of(span.text);
        }
    }
    text.whole = std::string(trim(text.whole));
    return text;
}

Field translated(const kit::Kit& kit, const kit::PrintEntry& entry, const Field& own) {
    const Translation* translation = kit.game.translation(entry.language);
    return translation ? translation->field(*entry.deck, *entry.card, own.name).value_or(own) : own;
}

std::string field_as_text(const kit::Kit& kit, const kit::PrintEntry& entry, const Field& own) {
    return plain_text(kit, entry, translated(kit, entry, own).text()).whole;
}

/// What one element set.
struct PrintedText {
    const face::Origin* origin = nullptr;
    PlainText text; ///< its icons are at the ends of their lines
};

std::vector<PrintedText> printed_texts(const face::Face& face) {
    std::vector<PrintedText> texts;
    for (const face::Leaf& leaf : face::leaves(face)) {
        const face::Origin* origin = leaf.item->origin.get();
        const auto* line = std::get_if<face::TextItem>(&leaf.item->what);
        const auto* image = std::get_if<face::ImageItem>(&leaf.item->what);
        if (!origin || origin->is_decoration || origin->unnumbered) continue;
        if (!line && !(image && image->is_icon)) continue;
        // The number in a pip has a copy of its text's origin, which allows it more.
        const face::Origin* last = texts.empty() ? nullptr : texts.back().origin;
        const bool is_in_pip = last && last->element == origin->element &&
                               last->allowed.size() < origin->allowed.size();
        if (last != origin && !is_in_pip) texts.push_back({origin});
        PlainText& text = texts.back().text;
        if (!text.whole.empty()) text.whole += ' ';
        text.whole += line ? std::string(trim(line->text())) : icon_as_text(*image->picture);
        if (line && !is_in_pip) text.letters += letters_of(line->text());
    }
    return texts;
}

/// As the designer typed it, with its icons in their places and its own line ends, if it is the
/// whole of its field or of an item of that list.
std::string as_typed(const kit::Kit& kit, const kit::PrintEntry& entry, const Field& own,
                     const PlainText& printed) {
    const Field field = translated(kit, entry, own);
    for (const Value& item :
         field.value.is_list() ? field.value.list() : Value::List{field.text()}) {
        PlainText typed = plain_text(kit, entry, item.to_text());
        if (typed.letters == printed.letters && !typed.whole.empty()) return std::move(typed.whole);
    }
    return printed.whole;
}

} // namespace

std::string card_title(const kit::Kit& kit, const kit::PrintEntry& entry) {
    const std::string typed = entry.card->title();
    for (const Field& field : entry.card->fields) {
        if (replace_all(std::string(trim(field.text())), "\n", " ") == typed)
            return replace_all(field_as_text(kit, entry, field), "\n", " ");
    }
    return typed == entry.deck->id ? kit.deck_name(*entry.deck) : typed;
}

std::string side_name(const kit::Kit& kit, const kit::PrintEntry& entry) {
    const Field* value = entry.card->field("value");
    const bool has_title = entry.card->title() != entry.card->id;
    return value && !has_title ? field_as_text(kit, entry, *value) : card_title(kit, entry);
}

std::string card_text(const kit::Kit& kit, const kit::PrintEntry& entry) {
    const face::FacePtr front = face::made_in_full(entry.front);
    std::vector<std::string> seen{lower(card_title(kit, entry))};
    std::vector<std::string> lines;
    for (const PrintedText& printed : printed_texts(*front)) {
        const Field* field = entry.card->field(printed.origin->field);
        // A number or an icon says nothing out of its place, unless a field gives it a meaning.
        if (!field && (printed.text.letters.empty() || parse_number(printed.text.whole))) continue;
        std::string line = field ? as_typed(kit, entry, *field, printed.text) : printed.text.whole;
        const bool is_number = parse_number(replace_all(line, "\u2212", "-")).has_value();
        // Labels are never translated.
        if (field && field->value.is_number() && is_number && !kit.game.translation(entry.language))
            line = fmt::format("{}: {}", replace_all(field->label, "_", " "), line);
        // Those beside the items of a list of texts only count them.
        if (field && is_number && field->value[std::size_t{0}].is_text()) continue;
        if (line.empty() || (!parse_number(line) && std::ranges::count(seen, lower(line)) > 0))
            continue;
        seen.push_back(lower(line));
        lines.push_back(std::move(line));
    }
    return join(lines, "\n");
}

} // namespace playproof::exports
