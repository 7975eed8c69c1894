#include "typeset/line_breaking.hpp"

#include "base/text.hpp"
#include "typeset/fonts.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace playproof::typeset {
namespace {

/// Holds an icon's place. Unlike U+FFFC it breaks as a letter does, so punctuation stays with the
/// icon, and every font has it.
constexpr char icon_place = '&';
constexpr std::string_view zero_width_space = "\u200B";
constexpr std::string_view word_joiner = "\u2060";
/// A longer row of symbols may be broken.
constexpr int most_joined_symbols = 8;
constexpr double ruby_scale = 0.5;
/// The most that Pango's 32-bit widths hold.
constexpr double widest_line = 30'000;
constexpr double icon_side_room = 0.04;

double in_ems(int pango_units) { return static_cast<double>(pango_units) / Fonts::em; }
int in_pango_units(double ems) { return static_cast<int>(std::lround(ems * Fonts::em)); }

double icon_width(const Span& span, const TextStyle& style) {
    const bool is_square = style.vertical || (span.pip && span.pip->fill);
    return style.icon_scale * span.lettering.scale *
           (is_square ? 1 : std::min(span.icon->width / span.icon->height, 20.0));
}

/// One small line, as inside a pip or above a word.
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

/// Rich text as Pango takes it.
class MarkedText {
public:
    MarkedText(Fonts& fonts, const RichText& spans, const TextStyle& style) {
        int symbols_in_a_row = 0;
        for (const Span& span : spans) {
            symbols_in_a_row = span.pip ? symbols_in_a_row + 1 : 0;
            if (span.icon && !starts_.empty() && starts_.back().second->icon) {
                const bool is_joined = (span.pip || starts_.back().second->pip) &&
                                       symbols_in_a_row <= most_joined_symbols;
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
            add(pango_attr_letter_spacing_new(in_pango_units(style.letter_spacing)), 0,
                text_.size());
        }
        if (!style.features.empty())
            add(pango_attr_font_features_new(style.features.c_str()), 0, text_.size());
        if (style.vertical) lay_wide_letters_down();
    }

    const std::string& text() const { return text_; }

    /// The text to shape. A font without a minus sign lends its own dash, which is as many bytes,
    /// rather than take a sign of another weight from another font.
    std::string shaped_text(const FontChoice& font) const {
        return font.has_minus ? text_ : replace_all(text_, "\u2212", "\u2013");
    }
    PangoAttrList* attributes() const { return attributes_.get(); }

    std::vector<std::size_t> span_starts() const {
        std::vector<std::size_t> offsets;
        for (const Start& start : starts_) offsets.push_back(start.first);
        return offsets;
    }

    const Span& span_at(int offset) const {
        const auto after =
            std::ranges::upper_bound(starts_, static_cast<std::size_t>(offset), {}, &Start::first);
        return *std::prev(after)->second;
    }

private:
    using Start = std::pair<std::size_t, const Span*>;

    void add(PangoAttribute* attribute, std::size_t start, std::size_t end) {
        attribute->start_index = static_cast<guint>(start);
        attribute->end_index = static_cast<guint>(end);
        pango_attr_list_insert(attributes_.get(), attribute);
    }

    void style_span(Fonts& fonts, const Span& span, const TextStyle& style) {
        const auto mark = [&](PangoAttribute* attribute) {
            add(attribute, starts_.back().first, text_.size());
        };
        if (span.icon) {
            const int width = in_pango_units(icon_width(span, style) + 2 * icon_side_room);
            const PangoRectangle room{0, -Fonts::em / 2, width, Fonts::em / 2};
            return mark(pango_attr_shape_new(&room, &room));
        }
        if (!span.font.empty()) {
            mark(pango_attr_font_desc_new(
                fonts.choose(span.font, style.language).description.get()));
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

    void lay_wide_letters_down() {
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
    void bind_icons_to_numbers() {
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

    std::string text_;
    std::vector<Start> starts_;
    Owned<PangoAttrList, pango_attr_list_unref> attributes_{pango_attr_list_new()};
};

void include_ink(cairo_rectangle_t& all, const cairo_rectangle_t& part) {
    if (part.width <= 0) return;
    if (all.width <= 0) all = part;
    const double right = std::max(all.x + all.width, part.x + part.width);
    const double bottom = std::max(all.y + all.height, part.y + part.height);
    all.x = std::min(all.x, part.x);
    all.y = std::min(all.y, part.y);
    all.width = right - all.x;
    all.height = bottom - all.y;
}

std::vector<cairo_text_cluster_t> clusters_of(PangoGlyphItem& run, const char* text) {
    std::vector<cairo_text_cluster_t> clusters;
    PangoGlyphItemIter cluster;
    for (bool more = pango_glyph_item_iter_init_start(&cluster, &run, text); more;
         more = pango_glyph_item_iter_next_cluster(&cluster)) {
        const int step = cluster.start_glyph < cluster.end_glyph ? 1 : -1;
        int drawn = 0;
        for (int index = cluster.start_glyph; index != cluster.end_glyph; index += step) {
            drawn += run.glyphs->glyphs[index].glyph == PANGO_GLYPH_EMPTY ? 0 : 1;
        }
        clusters.push_back({cluster.end_index - cluster.start_index, drawn});
    }
    return clusters;
}

/// Copies one layout's lines out of Pango.
class LineReader {
public:
    LineReader(Fonts& fonts, const MarkedText& marked, const TextStyle& style, BrokenText& result)
        : fonts_(fonts), marked_(marked), style_(style), result_(result) {}

    BrokenText::Line read(const PangoLayoutLine& source) {
        BrokenText::Line line{.follows_typed_break =
                                  source.is_paragraph_start && source.start_index > 0,
                              .right_to_left = source.resolved_dir == PANGO_DIRECTION_RTL};
        auto shaped = std::make_shared<ShapedLine>();
        line.height.pitch = style_.line_height;
        int x = 0;
        std::map<const Span*, std::pair<double, double>> under_ruby;
        for (const GSList* link = source.runs; link; link = link->next) {
            auto& run = *static_cast<PangoGlyphItem*>(link->data);
            const Span& span = marked_.span_at(run.item->offset);
            const int width = pango_glyph_string_get_width(run.glyphs);
            if (!span.icon) {
                add_glyphs(run, x, span, *shaped);
            } else if (marked_.text()[static_cast<std::size_t>(run.item->offset)] == icon_place) {
                add_icon(span, in_ems(x), line);
            }
            line.height.include(span, style_);
            add_rules(span, in_ems(x), in_ems(width), line);
            if (!span.ruby.empty())
                under_ruby.try_emplace(&span, in_ems(x), 0).first->second.second =
                    in_ems(x + width);
            x += width;
        }
        for (const auto& [span, ends] : under_ruby)
            add_ruby(*span, (ends.first + ends.second) / 2, *shaped);
        for (int at = source.start_index; at < source.start_index + source.length; ++at) {
            if (!marked_.span_at(at).icon)
                shaped->text += marked_.text()[static_cast<std::size_t>(at)];
        }
        line.width = in_ems(x);
        line.glyphs = std::move(shaped);
        return line;
    }

private:
    void note_missing(const std::string& character) {
        auto& missing = result_.missing_glyphs;
        if (std::ranges::find(missing, character) == missing.end()) missing.push_back(character);
    }

    void add_icon(const Span& span, double x, BrokenText::Line& line) {
        BrokenText::Icon icon{span.icon,   x + icon_side_room, icon_width(span, style_),
                              span.colour, span.lettering,     span.pip};
        if (span.pip && !span.pip->text.empty()) {
            const TextStyle upright{.font = style_.font, .language = style_.language};
            const BrokenText label = set_apart(fonts_, {span.pip->text, true}, upright);
            for (const std::string& character : label.missing_glyphs) note_missing(character);
            icon.label = label.lines.front().glyphs;
        }
        line.icons.push_back(std::move(icon));
    }

    static void add_rules(const Span& span, double x, double width, BrokenText::Line& line) {
        const Lettering& look = span.lettering;
        if (look.underline)
            line.rules.push_back(
                {x, width, look.scale * 0.13 - look.rise, look.scale * 0.055, span.colour});
        if (look.strike)
            line.rules.push_back(
                {x, width, look.scale * -0.28 - look.rise, look.scale * 0.055, span.colour});
        if (!span.link.empty()) line.links.push_back({x, width, span.link});
    }

    void add_ruby(const Span& span, double centre, ShapedLine& line) {
        const BrokenText ruby = set_ruby(fonts_, span, style_);
        for (const std::string& character : ruby.missing_glyphs) note_missing(character);
        for (GlyphRun run : ruby.lines.front().glyphs->runs) {
            for (cairo_glyph_t& glyph : run.glyphs) glyph.x += centre - ruby.width / 2;
            run.ink.x += centre - ruby.width / 2;
            include_ink(line.ink, run.ink);
            line.runs.push_back(std::move(run));
        }
    }

    void add_glyphs(PangoGlyphItem& source, int x, const Span& span, ShapedLine& line) {
        const PangoItem& item = *source.item;
        GlyphRun run{.right_to_left = item.analysis.level % 2 != 0, .colour = span.colour};
        run.scale = span.lettering.scale;
        run.rise = span.lettering.rise;
        // A letter on its side is centred on the baseline, and belongs in the middle of the line.
        const bool lies_down = PANGO_GRAVITY_IS_VERTICAL(item.analysis.gravity);
        const double lift = run.rise + (lies_down ? run.scale * result_.cap_height / 2 : 0);
        run.text = marked_.text().substr(static_cast<std::size_t>(item.offset),
                                         static_cast<std::size_t>(item.length));
        PangoRectangle ink;
        pango_glyph_string_extents(source.glyphs, item.analysis.font, &ink, nullptr);
        run.ink = {in_ems(x + ink.x), in_ems(ink.y) - lift, in_ems(ink.width), in_ems(ink.height)};
        for (int index = 0; index < source.glyphs->num_glyphs; ++index) {
            const PangoGlyphInfo& info = source.glyphs->glyphs[index];
            if (info.glyph != PANGO_GLYPH_EMPTY) {
                run.glyphs.push_back({known_glyph(info.glyph), in_ems(x + info.geometry.x_offset),
                                      in_ems(info.geometry.y_offset) - lift});
            }
            x += info.geometry.width;
        }
        if (!item.analysis.font || run.glyphs.empty()) return;
        run.font = fonts_.font_of(item.analysis.font);
        if (!run.font->face) return;
        run.clusters = clusters_of(source, marked_.text().c_str());
        fonts_.check_ink(item.analysis.font, run, result_.missing_glyphs);
        include_ink(line.ink, run.ink);
        line.runs.push_back(std::move(run));
    }

    /// A character that no font has is noted, and drawn as the font's empty box.
    unsigned long known_glyph(PangoGlyph glyph) {
        if ((glyph & PANGO_GLYPH_UNKNOWN_FLAG) == 0) return glyph;
        std::string character(6, '\0');
        const gunichar code = glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
        character.resize(static_cast<std::size_t>(
            g_unichar_to_utf8(g_unichar_validate(code) ? code : 0xFFFD, character.data())));
        note_missing(character);
        return 0;
    }

    Fonts& fonts_;
    const MarkedText& marked_;
    const TextStyle& style_;
    BrokenText& result_;
};

Object<PangoLayout> layout_of(Fonts& fonts, const MarkedText& marked, const TextStyle& style) {
    const FontChoice& font = fonts.choose(style.font, style.language);
    Object<PangoLayout> layout(pango_layout_new(fonts.context(style.language)));
    pango_layout_set_font_description(layout.get(), font.description.get());
    pango_layout_set_text(layout.get(), marked.shaped_text(font).c_str(), -1);
    pango_layout_set_attributes(layout.get(), marked.attributes());
    return layout;
}

/// Widens or narrows the line to that width, by what its spaces and letters can give.
void spread(PangoLayoutLine& line, const MarkedText& marked, double width) {
    std::vector<std::pair<PangoGlyphGeometry*, double>> gives;
    for (const GSList* link = line.runs; link; link = link->next) {
        const auto& run = *static_cast<PangoGlyphItem*>(link->data);
        const Span& span = marked.span_at(run.item->offset);
        const PangoGlyphString& glyphs = *run.glyphs;
        for (int index = 0; index < glyphs.num_glyphs; ++index) {
            width -= in_ems(glyphs.glyphs[index].geometry.width);
            const int cluster = glyphs.log_clusters[index];
            const bool ends_cluster =
                index + 1 == glyphs.num_glyphs || glyphs.log_clusters[index + 1] != cluster;
            if (!ends_cluster || span.role != Span::Role::words) continue;
            const char* letter = marked.text().c_str() + run.item->offset + cluster;
            gives.emplace_back(&glyphs.glyphs[index].geometry, give_of(g_utf8_get_char(letter)));
        }
    }
    if (!gives.empty()) gives.pop_back();
    double total = 0;
    for (const auto& [glyph, give] : gives) total += give;
    if (total <= 0) return;
    for (const auto& [glyph, give] : gives) glyph->width += in_pango_units(width * give / total);
}

} // namespace

void LineHeight::include(const Span& span, const TextStyle& style) {
    const double own = span.lettering.scale;
    const double body = std::max(
        pitch - headroom, own * std::max(style.line_height, span.icon ? style.icon_scale : 0));
    if (!span.ruby.empty()) headroom = std::max(headroom, own * ruby_scale);
    scale = std::max(scale, own);
    pitch = body + headroom;
}

double give_of(char32_t character) {
    if (character == ' ') return 0.11;
    if (g_unichar_iswide(character)) return 0.05;
    // Letters from Hebrew on may join, and must not be parted.
    return character < 0x590 ? 0.013 : 0;
}

MeasuredText measure_text(Fonts& fonts, const RichText& text, const TextStyle& style) {
    const MarkedText marked(fonts, text, style);
    const std::size_t count = marked.text().size() + 1;
    MeasuredText result{marked.text(), marked.span_starts(), std::vector<double>(count),
                        std::vector<bool>(count), std::vector<bool>(count)};
    const Object<PangoLayout> layout = layout_of(fonts, marked, style);
    pango_layout_set_single_paragraph_mode(layout.get(), TRUE);
    const PangoLayoutLine& line = *pango_layout_get_line_readonly(layout.get(), 0);
    result.right_to_left = line.resolved_dir == PANGO_DIRECTION_RTL;
    const char* start = marked.text().c_str();
    for (const GSList* link = line.runs; link; link = link->next) {
        auto& run = *static_cast<PangoGlyphItem*>(link->data);
        std::vector<int> widths(static_cast<std::size_t>(run.item->num_chars));
        pango_glyph_item_get_logical_widths(&run, pango_layout_get_text(layout.get()),
                                            widths.data());
        const char* at = start + run.item->offset;
        for (const int width : widths) {
            at = g_utf8_next_char(at);
            result.width_to[static_cast<std::size_t>(at - start)] = in_ems(width);
        }
    }
    std::partial_sum(result.width_to.begin(), result.width_to.end(), result.width_to.begin());
    int letters = 0;
    const PangoLogAttr* facts = pango_layout_get_log_attrs_readonly(layout.get(), &letters);
    for (const char* at = start; *at != 0; at = g_utf8_next_char(at), ++facts) {
        result.may_break[static_cast<std::size_t>(at - start)] = facts->is_line_break;
        result.starts_letter[static_cast<std::size_t>(at - start)] = facts->is_cursor_position;
    }
    return result;
}

void shape_line(Fonts& fonts, const TextStyle& style, BrokenText::Line& line, BrokenText& text) {
    RichText words = std::move(line.words);
    // A line runs the way of its paragraph, whatever word it starts with.
    if (line.right_to_left) words.insert(words.begin(), {"\u200F"});
    const MarkedText marked(fonts, words, style);
    const Object<PangoLayout> layout = layout_of(fonts, marked, style);
    pango_layout_set_single_paragraph_mode(layout.get(), TRUE);
    PangoLayoutLine& source = *pango_layout_get_line(layout.get(), 0);
    if (line.is_justified) spread(source, marked, line.width);
    BrokenText::Line shaped = LineReader(fonts, marked, style, text).read(source);
    line.glyphs = std::move(shaped.glyphs);
    line.icons = std::move(shaped.icons);
    line.rules = std::move(shaped.rules);
    line.links = std::move(shaped.links);
    line.width = shaped.width;
}

BrokenText break_lines(Fonts& fonts, const RichText& text, const TextStyle& style, double limit) {
    const FontChoice& font = fonts.choose(style.font, style.language);
    BrokenText result{.widest_limit = std::numeric_limits<double>::infinity(),
                      .cap_height = font.cap_height,
                      .splits_words = style.split_words};
    const MarkedText marked(fonts, text, style);
    if (marked.text().empty()) return result;

    const Object<PangoLayout> layout = layout_of(fonts, marked, style);
    pango_layout_set_width(layout.get(), in_pango_units(std::min(limit, widest_line)));
    pango_layout_set_wrap(layout.get(), style.split_words ? PANGO_WRAP_WORD_CHAR : PANGO_WRAP_WORD);
    pango_layout_set_justify(layout.get(), style.align == Align::justify);

    LineReader reader(fonts, marked, style, result);
    for (const GSList* link = pango_layout_get_lines_readonly(layout.get()); link;
         link = link->next) {
        result.lines.push_back(reader.read(*static_cast<const PangoLayoutLine*>(link->data)));
        result.width = std::max(result.width, result.lines.back().width);
    }
    if (pango_layout_is_wrapped(layout.get())) result.widest_limit = limit;
    return result;
}

} // namespace playproof::typeset
