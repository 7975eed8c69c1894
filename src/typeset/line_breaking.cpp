#include "base/text.hpp"
#include "typeset/fonts.hpp"
#include "typeset/paragraph.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace playproof::typeset {
namespace {

/// Holds an icon's place. Unlike U+FFFC it breaks as a letter does, so punctuation stays with the
/// icon, and every font has it.
constexpr char icon_place = '&';
constexpr std::string_view zero_width_space = "\u200B";
/// The most that Pango's 32-bit widths hold.
constexpr double widest_line = 30'000;
constexpr double icon_side_room = 0.04;

double in_ems(int pango_units) { return static_cast<double>(pango_units) / Fonts::em; }
int in_pango_units(double ems) { return static_cast<int>(std::lround(ems * Fonts::em)); }

double icon_width(const Picture& icon, const TextStyle& style) {
    return style.icon_scale * std::min(icon.width / icon.height, 20.0);
}

/// Rich text as Pango takes it.
class MarkedText {
public:
    MarkedText(Fonts& fonts, const RichText& spans, const TextStyle& style) {
        for (const Span& span : spans) {
            if (span.icon && !starts_.empty() && starts_.back().second->icon)
                text_ += zero_width_space;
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
    }

    const std::string& text() const { return text_; }

    /// The text to shape. A font without a minus sign lends its own dash, which is as many bytes,
    /// rather than take a sign of another weight from another font.
    std::string shaped_text(const FontChoice& font) const {
        return font.has_minus ? text_ : replace_all(text_, "\u2212", "\u2013");
    }
    PangoAttrList* attributes() const { return attributes_.get(); }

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
            const int width = in_pango_units(icon_width(*span.icon, style) + 2 * icon_side_room);
            const PangoRectangle room{0, -Fonts::em / 2, width, Fonts::em / 2};
            return mark(pango_attr_shape_new(&room, &room));
        }
        if (!span.font.empty()) {
            mark(pango_attr_font_desc_new(
                fonts.choose(span.font, style.language).description.get()));
        }
        if (span.bold) mark(pango_attr_weight_new(PANGO_WEIGHT_BOLD));
        if (span.italic) mark(pango_attr_style_new(PANGO_STYLE_ITALIC));
        // Only so that the span has runs of its own: the painter takes the colour from the span.
        if (span.colour)
            mark(pango_attr_foreground_new(0, 0, static_cast<guint16>(starts_.size())));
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
        int x = 0;
        for (const GSList* link = source.runs; link; link = link->next) {
            auto& run = *static_cast<PangoGlyphItem*>(link->data);
            const Span& span = marked_.span_at(run.item->offset);
            if (!span.icon) {
                add_glyphs(run, x, span, *shaped);
            } else if (marked_.text()[static_cast<std::size_t>(run.item->offset)] == icon_place) {
                line.icons.push_back({span.icon, in_ems(x) + icon_side_room,
                                      icon_width(*span.icon, style_), span.colour});
            }
            x += pango_glyph_string_get_width(run.glyphs);
        }
        for (int at = source.start_index; at < source.start_index + source.length; ++at) {
            if (!marked_.span_at(at).icon)
                shaped->text += marked_.text()[static_cast<std::size_t>(at)];
        }
        line.width = in_ems(x);
        line.glyphs = std::move(shaped);
        return line;
    }

private:
    void add_glyphs(PangoGlyphItem& source, int x, const Span& span, ShapedLine& line) {
        const PangoItem& item = *source.item;
        GlyphRun run{.right_to_left = item.analysis.level % 2 != 0, .colour = span.colour};
        run.text = marked_.text().substr(static_cast<std::size_t>(item.offset),
                                         static_cast<std::size_t>(item.length));
        PangoRectangle ink;
        pango_glyph_string_extents(source.glyphs, item.analysis.font, &ink, nullptr);
        run.ink = {in_ems(x + ink.x), in_ems(ink.y), in_ems(ink.width), in_ems(ink.height)};
        for (int index = 0; index < source.glyphs->num_glyphs; ++index) {
            const PangoGlyphInfo& info = source.glyphs->glyphs[index];
            if (info.glyph != PANGO_GLYPH_EMPTY) {
                run.glyphs.push_back({known_glyph(info.glyph), in_ems(x + info.geometry.x_offset),
                                      in_ems(info.geometry.y_offset)});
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
        auto& missing = result_.missing_glyphs;
        if (std::ranges::find(missing, character) == missing.end()) missing.push_back(character);
        return 0;
    }

    Fonts& fonts_;
    const MarkedText& marked_;
    const TextStyle& style_;
    BrokenText& result_;
};

} // namespace

BrokenText break_lines(Fonts& fonts, const RichText& text, const TextStyle& style, double limit) {
    const FontChoice& font = fonts.choose(style.font, style.language);
    BrokenText result{.widest_limit = std::numeric_limits<double>::infinity(),
                      .cap_height = font.cap_height,
                      .splits_words = style.split_words};
    const MarkedText marked(fonts, text, style);
    if (marked.text().empty()) return result;

    const Object<PangoLayout> layout(pango_layout_new(fonts.context(style.language)));
    pango_layout_set_font_description(layout.get(), font.description.get());
    pango_layout_set_text(layout.get(), marked.shaped_text(font).c_str(), -1);
    pango_layout_set_attributes(layout.get(), marked.attributes());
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
