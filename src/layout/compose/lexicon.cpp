#include "layout/compose/lexicon.hpp"

#include "base/text.hpp"
#include "layout/compose/cache.hpp"
#include "layout/word_colours.hpp"
#include "typeset/fonts.hpp"

#include <fmt/core.h>

namespace playproof::layout {

Lexicon::Lexicon(LayoutCache& cache) : game_(cache.game()) {
    add_styles(cache);
    for (const Symbol& symbol : game_.vocabulary.symbols) add_symbol(cache, symbol);
    for (const Keyword& keyword : game_.vocabulary.keywords)
        keyword_icons_[keyword.name] = find_icon(cache, keyword.icon);
    for (const Translation& translation : game_.translations) {
        std::vector<Keyword>& all = translated_[translation.language] = translation.keywords;
        all.insert(all.end(), game_.vocabulary.keywords.begin(), game_.vocabulary.keywords.end());
    }
}

std::optional<Colour> Lexicon::colour_of(const TypedText& typed) {
    if (typed.text.empty()) return std::nullopt;
    const auto colour = parse_colour(typed.text);
    if (!colour) {
        mistakes_.refuse(Code::bad_value, fmt::format("\"{}\" is not a colour", typed.text),
                         typed.place, R"(write one such as "#b8860b" or "teal")");
    }
    return colour;
}

PicturePtr Lexicon::find_icon(LayoutCache& cache, const TypedText& typed) {
    if (typed.text.empty()) return nullptr;
    std::string name = typed.text;
    std::erase(name, ':');
    try {
        if (PicturePtr icon = cache.icon(name)) return icon;
        const auto meant = nearest(name, cache.icon_names());
        mistakes_.refuse(Code::bad_value, fmt::format("there is no icon \"{}\"", name), typed.place,
                         meant ? fmt::format("did you mean \"{}\"?", *meant)
                               : "put its picture in the icons folder, or name it under [icons]");
    } catch (const Failure& failure) {
        mistakes_.add(failure.diagnostic());
    }
    return nullptr;
}

void Lexicon::add_styles(LayoutCache& cache) {
    std::optional<Fonts> fonts;
    for (const NamedStyle& style : game_.vocabulary.styles) {
        markup_.styles[style.name] = {
            .bold = style.bold,
            .italic = style.italic,
            .font = style.font.text,
            .colour = colour_of(style.colour),
            .lettering = {style.scale, 0, style.underline, style.strike, style.small_caps}};
        if (style.font.text.empty()) continue;
        if (!fonts) fonts.emplace(cache.fonts());
        if (!fonts->choose(style.font.text, game_.languages.front()).is_missing) continue;
        mistakes_.error(Code::missing_font, fmt::format("there is no font \"{}\"", style.font.text),
                        style.font.place,
                        "install it, or put its TTF or OTF file in the game's fonts folder");
    }
}

void Lexicon::add_symbol(LayoutCache& cache, const Symbol& symbol) {
    static const auto square = std::make_shared<const Picture>(Picture{.width = 1, .height = 1});
    const PicturePtr icon = find_icon(cache, symbol.icon);
    Pip pip{colour_of(symbol.fill), symbol.text, colour_of(symbol.colour), icon != nullptr};
    if (symbol.typed.empty() || (!icon && !pip.fill)) return;
    Span span{.icon = icon ? icon : square};
    const bool has_text = !pip.text.empty() ||
                          (symbol.typed.size() > 1 && symbol.typed.find('#') != std::string::npos);
    if (!has_text) span.colour = pip.text_colour;
    if (pip.fill && !span.colour) span.colour = ink_on(*pip.fill);
    if (!icon && !pip.text_colour) pip.text_colour = span.colour;
    span.pip = std::make_shared<const Pip>(std::move(pip));
    markup_.symbols.emplace_back(symbol.typed, std::move(span));
}

const std::vector<Keyword>& Lexicon::keywords(const std::string& language) const {
    const auto found = translated_.find(language);
    return found == translated_.end() ? game_.vocabulary.keywords : found->second;
}

Span Lexicon::style_of(const Keyword& keyword) const {
    const auto named = markup_.styles.find(keyword.style);
    Span style = named == markup_.styles.end() ? Span{.bold = true} : named->second;
    style.lettering.is_whole = true;
    return style;
}

PicturePtr Lexicon::icon_of(const Keyword& keyword) const {
    return keyword_icons_.at(keyword.name);
}

} // namespace playproof::layout
