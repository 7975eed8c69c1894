#include "typeset/marked_text.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace playproof::typeset {
namespace {

constexpr std::string_view zero_width_space = "\u200B";
constexpr std::string_view word_joiner = "\u2060";
/// A longer row of symbols may be broken.
constexpr int most_joined_symbols = 8;

} // namespace

double icon_width(const Span& span, const TextStyle& style) {
    const bool is_square = style.vertical || (span.pip && span.pip->fill);
    return style.icon_scale * span.lettering.scale *
           (is_square ? 1 : std::min(span.icon->width / span.icon->height, 20.0));
}

BrokenText set_apart(Fonts& fonts, Span span, const TextStyle& within) {
    const TextStyle style{
        .font = within.font, .language = within.language, .vertical = within.vertical};
    return break_lines(fonts, {std::move(span)}, style, widest_line);
}

BrokenText set_ruby(Fonts& fonts, const Span& span, const TextStyle& style) {
    const double scale = span.lettering.scale;
    return set_apart(fonts,
                     {.text = span.ruby,
                      .font = span.font,
                      .colour = span.colour,
                      .lettering = {scale * ruby_scale, span.lettering.rise + scale * 0.96}},
                     style);
}

MarkedText::MarkedText(Fonts& fonts, const RichText& spans, const TextStyle& style) {
    int symbols_in_a_row = 0;
    for (const Span& span : spans) {
        symbols_in_a_row = span.pip ? symbols_in_a_row + 1 : 0;
        if (span.icon && !starts_.empty() && starts_.back().second->icon) {
            const bool is_joined =
                (span.pip || starts_.back().second->pip) && symbols_in_a_row <= most_joined_symbols;
            text_ += is_joined ? word_joiner : zero_width_space;
        }
        starts_.emplace_back(text_.size(), &span);
        text_ += span.icon ? std::string(1, icon_place) : span.text;
        style_span(fonts, span, style);
    }
    bind_icons_to_numbers();
    for (auto at = text_.find("\u2212"); at != std::string::npos;
         at = text_.find("\u2212", at + 1)) {
        if (g_ascii_isdigit(text_[at + 3])) add(pango_attr_allow_breaks_new(FALSE), at, at + 4);
    }
    // A hyphen put into a split link would change it.
    if (style.split_words) add(pango_attr_insert_hyphens_new(FALSE), 0, text_.size());
    if (style.letter_spacing != 0) {
        add(pango_attr_letter_spacing_new(in_pango_units(style.letter_spacing)), 0, text_.size());
    }
    if (!style.features.empty())
        add(pango_attr_font_features_new(style.features.c_str()), 0, text_.size());
    if (style.vertical) lay_wide_letters_down();
}

Object<PangoLayout> MarkedText::layout(Fonts& fonts, const TextStyle& style) const {
    const FontChoice& font = fonts.choose(style.font, style.language);
    // A font without a minus sign lends its own dash, which is as many bytes, rather than take a
    // sign of another weight from another font.
    const std::string shaped = font.has_minus ? text_ : replace_all(text_, "\u2212", "\u2013");
    Object<PangoLayout> layout(pango_layout_new(fonts.context(style.language)));
    pango_layout_set_font_description(layout.get(), font.description.get());
    pango_layout_set_text(layout.get(), shaped.c_str(), -1);
    pango_layout_set_attributes(layout.get(), attributes_.get());
    return layout;
}

std::vector<std::size_t> MarkedText::span_starts() const {
    std::vector<std::size_t> offsets;
    for (const Start& start : starts_) offsets.push_back(start.first);
    return offsets;
}

const Span& MarkedText::span_at(int offset) const {
    const auto after =
        std::ranges::upper_bound(starts_, static_cast<std::size_t>(offset), {}, &Start::first);
    return *std::prev(after)->second;
}

void MarkedText::add(PangoAttribute* attribute, std::size_t start, std::size_t end) {
    attribute->start_index = static_cast<guint>(start);
    attribute->end_index = static_cast<guint>(end);
    pango_attr_list_insert(attributes_.get(), attribute);
}

void MarkedText::style_span(Fonts& fonts, const Span& span, const TextStyle& style) {
    const auto mark = [&](PangoAttribute* attribute) {
        add(attribute, starts_.back().first, text_.size());
    };
    if (span.icon) {
        const int width = in_pango_units(icon_width(span, style) + 2 * icon_side_room);
        const PangoRectangle room{0, -Fonts::em / 2, width, Fonts::em / 2};
        return mark(pango_attr_shape_new(&room, &room));
    }
    if (!span.font.empty()) {
        mark(pango_attr_font_desc_new(fonts.choose(span.font, style.language).description.get()));
    }
    if (span.bold) mark(pango_attr_weight_new(PANGO_WEIGHT_BOLD));
    if (span.italic) mark(pango_attr_style_new(PANGO_STYLE_ITALIC));
    const Lettering& lettering = span.lettering;
    if (lettering.scale != 1) mark(pango_attr_scale_new(lettering.scale));
    if (lettering.small_caps) mark(pango_attr_variant_new(PANGO_VARIANT_SMALL_CAPS));
    // Only so that the span has runs of its own: the rest of its look is taken from the span.
    if (span.colour || lettering != Lettering() || !span.ruby.empty() || !span.link.empty() ||
        span.role != Span::Role::words)
        mark(pango_attr_foreground_new(0, 0, static_cast<guint16>(starts_.size())));
    if (span.ruby.empty()) return;
    mark(pango_attr_allow_breaks_new(FALSE));
    // A long reading may hang a little over its neighbours. Past that, the word is spread out.
    Span word = span;
    word.ruby.clear();
    const double excess = set_ruby(fonts, span, style).width -
                          set_apart(fonts, std::move(word), style).width - ruby_scale;
    const auto letters = static_cast<double>(g_utf8_strlen(span.text.c_str(), -1));
    if (excess > 0) mark(pango_attr_letter_spacing_new(in_pango_units(excess / letters)));
}

void MarkedText::lay_wide_letters_down() {
    for (const char* at = text_.c_str(); *at != 0;) {
        const char* start = at;
        while (*at != 0 && g_unichar_iswide(g_utf8_get_char(at))) at = g_utf8_next_char(at);
        if (at == start) {
            at = g_utf8_next_char(at);
            continue;
        }
        add(pango_attr_gravity_new(PANGO_GRAVITY_EAST),
            static_cast<std::size_t>(start - text_.c_str()),
            static_cast<std::size_t>(at - text_.c_str()));
    }
}

/// "3 :coin:" stays on one line, and so does ":coin: 3" where no number comes before.
void MarkedText::bind_icons_to_numbers() {
    const auto is_amount = [&](std::size_t at) {
        return at < text_.size() && (g_ascii_isdigit(text_[at]) || text_[at] == 'X');
    };
    for (const auto& [at, span] : starts_) {
        if (!span->icon) continue;
        const std::size_t before =
            at == 0 ? std::string::npos : text_.find_last_not_of(' ', at - 1);
        const std::size_t after = text_.find_first_not_of(" +-x", at + 1);
        if (is_amount(before)) {
            add(pango_attr_allow_breaks_new(FALSE), before, at + 1);
        } else if (is_amount(after)) {
            add(pango_attr_allow_breaks_new(FALSE), at, after + 1);
        }
    }
}

} // namespace playproof::typeset
