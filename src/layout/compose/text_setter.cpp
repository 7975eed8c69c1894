#include "layout/compose/text_setter.hpp"

#include "base/text.hpp"
#include "layout/compose/keyword_setter.hpp"
#include "layout/compose/unknown_symbols.hpp"
#include "layout/file/layout_file.hpp"
#include "layout/findings.hpp"
#include "typeset/fonts.hpp"
#include "typeset/hyphenation.hpp"
#include "typeset/quotes.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::layout {
namespace {

constexpr const char* hint_for_built_in =
    "shorten the text, or give its component a larger size or a layout of its own";

Align text_alignment(std::string_view word) {
    if (word == "left") return Align::left;
    if (word == "centre") return Align::centre;
    if (word == "right") return Align::right;
    return word == "justify" ? Align::justify : Align::start;
}

/// Drops the spaces and empty lines at either end, as an absent field leaves them.
void trim_ends(RichText& text) {
    constexpr const char* blanks = " \n";
    const auto is_blank = [](const Span& span) {
        return !span.icon && span.text.find_first_not_of(blanks) == std::string::npos;
    };
    text.erase(text.begin(), std::ranges::find_if_not(text, is_blank));
    while (!text.empty() && is_blank(text.back())) text.pop_back();
    if (text.empty()) return;
    text.front().text.erase(0, text.front().text.find_first_not_of(blanks));
    text.back().text.erase(text.back().text.find_last_not_of(blanks) + 1);
}

/// Cuts between whole characters. An icon counts as one byte.
void cut_short(RichText& text, std::size_t most_bytes) {
    for (auto span = text.begin(); span != text.end(); ++span) {
        const std::size_t size = span->icon ? 1 : span->text.size();
        if (size <= most_bytes) {
            most_bytes -= size;
            continue;
        }
        while (most_bytes > 0 && (span->text[most_bytes] & 0xC0) == 0x80) --most_bytes;
        span->text.resize(most_bytes);
        span->text += "\u2026";
        span->icon = {};
        span->pip = {};
        text.erase(span + 1, text.end());
        return;
    }
}

/// Colour emoji cannot take a colour, so they cast no shadow.
Item as_shadow(Item item, Colour colour) {
    if (auto* icon = std::get_if<ImageItem>(&item.what)) icon->tint = colour;
    if (auto* group = std::get_if<GroupItem>(&item.what)) {
        for (Item& part : group->items) part = as_shadow(std::move(part), colour);
    }
    if (auto* shape = std::get_if<ShapeItem>(&item.what)) {
        shape->fill = shape->fill.empty() ? Brush() : Brush(colour);
        shape->stroke.brush = colour;
    }
    if (auto* text = std::get_if<TextItem>(&item.what)) {
        text->fill = colour;
        auto line = std::make_shared<ShapedLine>(*text->line);
        std::erase_if(line->runs, [](const GlyphRun& run) { return run.font->has_colour; });
        for (GlyphRun& run : line->runs) {
            const Font& font = *run.font;
            if (!font.colour_glyphs) continue;
            run.font = std::make_shared<Font>(Font{.matrix = font.matrix,
                                                   .name = font.name,
                                                   .colour_glyphs = font.colour_glyphs,
                                                   .is_silhouette = true});
        }
        text->line = std::move(line);
    }
    return item;
}

/// In "-2", but not in "1-2" or "mid-2".
void use_minus_signs(std::string& text) {
    for (auto at = text.find('-'); at != std::string::npos; at = text.find('-', at + 1)) {
        const bool starts_word = at == 0 || !is_name_char(text[at - 1]);
        if (starts_word && g_ascii_isdigit(text[at + 1])) text.replace(at, 1, "\u2212");
    }
}

} // namespace

TextSetter::TextSetter(const Attributes& attributes)
    : scope_(attributes.scope()), origin_(attributes.origin()), sizes_(attributes.size()),
      colour_(attributes.paint("colour").value_or(Paint{black})), case_(attributes.word("case")),
      outline_(read_colour(attributes.value("outline"))),
      shadow_(read_colour(attributes.value("shadow"))),
      outline_width_(read_length(attributes.value("outline_width")).value()),
      shadow_offset_(read_length(attributes.value("shadow_offset")).value()) {
    if (const Node* font = attributes.node("font")) font_place_ = font->place;
    if (const Node* text = attributes.element().keys.find("text")) text_place_ = text->place;
    style_.font = attributes.word("font");
    style_.align = text_alignment(attributes.word("align"));
    style_.line_height = attributes.number("line_height");
    style_.paragraph_gap = attributes.length("paragraph_gap", sizes_.max).value_or(Length());
    style_.letter_spacing =
        std::clamp(attributes.length("letter_spacing", sizes_.max).value_or(Length()) / sizes_.max,
                   -1.0, 20.0);
    style_.icon_scale = std::min(attributes.number("icon_scale"), 20.0);
    style_.icon_colour = read_colour(attributes.value("icon_colour"));
    balances_ = attributes.node("balance") ? attributes.value("balance") == true
                                           : style_.align == Align::centre;
    prints_minus_ = attributes.value("minus") == true;
    style_.language = scope_.resolver().language();
    own_sizes_ = sizes_;
    check_font();
    read_typography(attributes);
}

void TextSetter::read_typography(const Attributes& attributes) {
    const auto given = [&](std::string_view key) {
        return attributes.node(key) ? attributes.value(key) : Value();
    };
    const auto warn = [&](std::string_view key, Code code, std::string message, std::string hint) {
        const Place& place = attributes.node(key)->place;
        if (is_built_in(place)) return;
        scope_.resolver().report({origin_->element, place}, Severity::warning, code,
                                 std::move(message), std::move(hint));
    };
    curls_quotes_ = given("quotes") == true;
    explains_ = given("reminders") != false;
    if (const Value keywords = given("keywords"); keywords.is_flag())
        styles_keywords_ = keywords.flag();
    if (const Value bullet = given("bullet"); !bullet.is_nothing())
        bullet_ = clean_text(bullet.to_text());
    style_.divider_colour = read_colour(given("divider"));
    style_.hyphenate = given("hyphenate") == true;
    if (style_.hyphenate && !can_hyphenate(style_.language)) {
        warn("hyphenate", Code::missing_hyphenation,
             fmt::format("words in {} are not divided, since its patterns are not installed",
                         style_.language),
             fmt::format("install them: on Debian, the package hyphen-{}", lower(style_.language)));
    }
    const auto features = read_features(given("features"));
    if (!features || features->empty()) return;
    style_.features = join(*features, ",");
    const auto offered = scope_.tools().fonts().choose(style_.font, style_.language).features();
    for (const std::string& tag : *features) {
        if (tag.starts_with('-') || std::ranges::count(offered, tag) > 0) continue;
        warn("features", Code::missing_font_style,
             fmt::format("font \"{}\" has no feature \"{}\"", style_.font, tag),
             offered.empty() ? "it has none: use another font" : suggest(tag, offered));
    }
}

RichText TextSetter::read_words(std::string_view filled_text) const {
    TextResolver& resolver = scope_.resolver();
    if (auto pips = reads_pips_ ? resolver.lexicon().markup().as_pips(filled_text) : std::nullopt)
        return std::move(*pips);
    Origin typed_at = *origin_;
    if (text_place_.source && !typed_at.field_place.source) typed_at.place = text_place_;
    if (reads_pips_) report_unknown_pips(filled_text, resolver, typed_at);
    RichText text = resolver.parse(bullet_ ? with_bullet_tags(filled_text) : filled_text, typed_at);
    const std::string& field = origin_->field;
    if (styles_keywords_.value_or(field != "name" && field != "title" &&
                                  !field.starts_with("flavo")))
        text = with_keywords(text, explains_, resolver, *origin_);
    if (curls_quotes_) curl_quotes(text, style_.language);
    if (!bullet_) return text;
    RichText marked;
    for (Span& span : text) {
        const bool is_bullet = span.role == Span::Role::bullet;
        for (Span& part : is_bullet ? resolver.parse(*bullet_, *origin_) : RichText()) {
            part.role = Span::Role::bullet;
            marked.push_back(std::move(part));
        }
        if (is_bullet) span.text = bullet_gap;
        marked.push_back(std::move(span));
    }
    return marked;
}

void TextSetter::share_size(const Element& element) {
    shares_size_ = &element;
    const TextSizes* shared = scope_.placements().shared_sizes;
    if (shared && shared->contains(&element)) sizes_.min = sizes_.max = shared->at(&element);
}

void TextSetter::check_font() const {
    Fonts& fonts = scope_.tools().fonts();
    const FontChoice& choice = fonts.choose(style_.font, style_.language);
    if (!choice.is_missing && choice.imitated_style.empty()) return;
    const Origin at{origin_->element, font_place_.source ? font_place_ : origin_->place};
    if (!choice.is_missing) {
        return scope_.resolver().report(
            at, Severity::warning, Code::missing_font_style,
            fmt::format("font \"{}\" has no {} face, so one is imitated", style_.font,
                        choice.imitated_style),
            "put that face's file in the game's fonts folder");
    }
    std::string hint = "install it, or put its TTF or OTF file in the game's fonts folder";
    const std::vector<std::string> own = fonts.catalogue().family_names(true);
    if (!own.empty()) hint += ", which has " + listed(own, "and");
    for (auto words = split(style_.font, ' '); !words.empty(); words.pop_back()) {
        if (const auto meant = nearest(join(words, " "), fonts.catalogue().family_names(false))) {
            hint = fmt::format("did you mean the family \"{}\"? If not, {}", *meant, hint);
            break;
        }
    }
    scope_.resolver().report(at, Severity::error, Code::missing_font,
                             fmt::format("there is no font \"{}\"", style_.font), hint);
}

std::optional<Paragraph> TextSetter::paragraph(std::string_view filled_text, bool bold,
                                               std::size_t most_bytes) const {
    RichText text = filled_text.size() > longest_text ? RichText() : read_words(filled_text);
    // Reminders and bullets add to what was typed.
    std::size_t bytes = 0;
    for (const Span& span : text) bytes += span.icon ? 1 : span.text.size();
    bytes = std::max(bytes, filled_text.size());
    if (bytes > longest_text) {
        scope_.resolver().report(
            *origin_, Severity::error, Code::text_overflow,
            fmt::format("{} is {} long, and a text may be {}", subject_of(*origin_),
                        counted(static_cast<std::int64_t>(bytes), "byte"), thousands(longest_text)),
            "shorten the text; in a table, look for a quote that is closed too late");
        return std::nullopt;
    }
    trim_ends(text);
    if (text.empty()) return std::nullopt;
    cut_short(text, most_bytes);
    for (Span& span : text) {
        span.bold = span.bold || bold;
        if (case_ == "small-caps") span.lettering.small_caps = true;
        if (prints_minus_) use_minus_signs(span.text);
        if (case_ == "lower") span.text = lower(span.text);
        if (case_ == "upper") span.text = GlibText(g_utf8_strup(span.text.c_str(), -1)).get();
    }
    Paragraph result(scope_.tools().fonts(), std::move(text), style_);
    if (balances_) result.balance();
    return result;
}

void TextSetter::draw(Paragraph& paragraph, Length size, const Rect& box, Items& items,
                      const std::optional<Colour>& colour) const {
    if (shares_size_) {
        Length& least =
            scope_.placements().used_sizes.try_emplace(shares_size_, size).first->second;
        least = std::min(least, size);
    }
    TextStyle& style = paragraph.style();
    style.colour = colour ? Brush(*colour) : colour_.over(box);
    style.outline = {outline_ ? Brush(*outline_) : Brush(), outline_width_.of(size) * 2};
    TextBlock block = paragraph.set(size, {box.x, box.y}, box.width, origin_);
    if (shadow_ && shadow_->alpha > 0) {
        auto decoration = std::make_shared<Origin>(*origin_);
        decoration->is_decoration = true;
        const Length offset = shadow_offset_.of(size);
        style.colour = *shadow_;
        if (outline_) style.outline.brush = *shadow_;
        for (auto& line :
             paragraph.set(size, {box.x + offset, box.y + offset}, box.width, decoration).lines) {
            for (Item& item : line.items) {
                items.push_back(as_shadow(std::move(item), *shadow_));
            }
        }
    }
    for (TextBlock::Line& line : block.lines)
        std::ranges::move(line.items, std::back_inserter(items));

    std::vector<std::string> missing;
    std::string blank_in;
    for (const std::string& character : block.missing_glyphs) {
        missing.push_back(
            fmt::format("\"{}\" (U+{:04X})", character, g_utf8_get_char(character.c_str())));
        if (blank_in.empty()) blank_in = scope_.tools().fonts().blank_in(character);
    }
    if (missing.empty()) return;
    if (!blank_in.empty()) {
        return scope_.resolver().report(
            *origin_, Severity::error, Code::missing_glyph,
            fmt::format("font \"{}\" has nothing that can be drawn for {}, in {}", blank_in,
                        listed(missing), subject_of(*origin_)),
            "use another font, or a version of this one with plain outlines");
    }
    scope_.resolver().report(
        *origin_, Severity::error, Code::missing_glyph,
        fmt::format("no font has {}, in {}", listed(missing), subject_of(*origin_)),
        "put a font that has it in the game's fonts folder, or use an icon");
}

void TextSetter::report_overflow(Size needed, Size room) const {
    const bool is_too_wide = needed.width > room.width + 0.02_mm;
    const bool can_shrink = own_sizes_.min < own_sizes_.max;
    const char* hint = can_shrink ? "shorten the text, enlarge its box, or lower its min size"
                                  : "shorten the text, enlarge its box, or let it shrink: "
                                    "size = { max = ..., min = ... }";
    if (is_built_in(origin_->place)) hint = hint_for_built_in;
    scope_.resolver().report(*origin_, Severity::error, Code::text_overflow,
                             fmt::format("{} does not fit{} at {}: it {}", subject_of(*origin_),
                                         can_shrink ? " even" : "", in_points(sizes_.min),
                                         shortfall(needed, room, is_too_wide)),
                             hint);
}

void TextSetter::report_cut() const {
    scope_.resolver().report(*origin_, Severity::warning, Code::text_overflow,
                             fmt::format("{} does not fit even at {}, so its end was cut off",
                                         subject_of(*origin_), in_points(sizes_.min)),
                             hint_for_built_in);
}

} // namespace playproof::layout
