#include "play/card_words.hpp"

#include "base/text.hpp"
#include "game/pictures.hpp"
#include "typeset/card_text.hpp"

namespace playproof::play {
namespace {

/// Card text without its marks, on one line, and with the card's own fields filled in.
std::string plain_words(const Field& field, const Fields& fields, const typeset::Markup& markup) {
    const std::string filled =
        typeset::fill_in_names(typeset::clean_text(table::shortened(field.text())),
                               [&](std::string_view name) -> std::optional<std::string> {
                                   const Field* named = find_field(fields, name);
                                   if (!named || named == &field) return std::nullopt;
                                   return typeset::clean_text(table::shortened(named->text()));
                               });
    const auto no_icons = [](std::string_view, bool) { return face::PicturePtr(); };
    std::string words;
    for (const typeset::Span& span : typeset::parse_card_text(table::shortened(filled), no_icons,
                                                              typeset::Emphasis::read, markup)) {
        words += span.text;
    }
    return replace_all(words, "\n", " / ");
}

} // namespace

bool is_only_for_looks(const Field& field) {
    const std::string name = lower(field.name), text = field.text();
    const bool is_colour = text.size() == 7 && text.starts_with('#') &&
                           text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string::npos;
    return is_colour || name == "art" || name == "image" || name == "flavour" || name == "flavor" ||
           shows_picture(field);
}

std::string numbers_line(const Names& names, const Card& card, std::size_t most) {
    std::vector<std::string> parts;
    for (const Field& field : card.fields) {
        if (!field.value.is_number() || field.name == "id" || field.text() == card.title())
            continue;
        parts.insert(field.name == "cost" ? parts.begin() : parts.end(),
                     names.word(field.name) + ' ' + field.text());
    }
    parts.resize(std::min(parts.size(), most));
    return join(parts, ", ");
}

std::string fields_line(const Names& names, const Deck& deck, const Card& card) {
    typeset::Markup markup;
    for (const NamedStyle& style : names.catalogue().game->vocabulary.styles) {
        markup.styles.try_emplace(style.name);
    }
    const Card said{.id = card.id, .fields = names.fields(deck, card)};
    std::vector<std::string> parts;
    for (const Field& field : said.fields) {
        if (field.name == "id" || field.text() == said.title() || is_only_for_looks(field))
            continue;
        parts.push_back(names.word(field.name) + ' ' + plain_words(field, said.fields, markup));
    }
    return join(parts, "; ");
}

} // namespace playproof::play
