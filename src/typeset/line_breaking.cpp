#include "typeset/line_breaking.hpp"

#include "typeset/line_reader.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace playproof::typeset {
namespace {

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
    const Object<PangoLayout> layout = marked.layout(fonts, style);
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
    const Object<PangoLayout> layout = marked.layout(fonts, style);
    pango_layout_set_single_paragraph_mode(layout.get(), TRUE);
    PangoLayoutLine& source = *pango_layout_get_line(layout.get(), 0);
    if (line.is_justified) spread(source, marked, line.width);
    BrokenText::Line shaped = read_line(fonts, marked, style, source, text);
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

    const Object<PangoLayout> layout = marked.layout(fonts, style);
    pango_layout_set_width(layout.get(), in_pango_units(std::min(limit, widest_line)));
    pango_layout_set_wrap(layout.get(), style.split_words ? PANGO_WRAP_WORD_CHAR : PANGO_WRAP_WORD);
    pango_layout_set_justify(layout.get(), style.align == Align::justify);

    for (const GSList* link = pango_layout_get_lines_readonly(layout.get()); link;
         link = link->next) {
        const auto& source = *static_cast<const PangoLayoutLine*>(link->data);
        result.lines.push_back(read_line(fonts, marked, style, source, result));
        result.width = std::max(result.width, result.lines.back().width);
    }
    if (pango_layout_is_wrapped(layout.get())) result.widest_limit = limit;
    return result;
}

} // namespace playproof::typeset
