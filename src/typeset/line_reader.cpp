#include "typeset/line_reader.hpp"

#include <algorithm>

namespace playproof::typeset {
namespace {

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

} // namespace

BrokenText::Line read_line(Fonts& fonts, const MarkedText& marked, const TextStyle& style,
                           const PangoLayoutLine& source, BrokenText& text) {
    return LineReader(fonts, marked, style, text).read(source);
}

} // namespace playproof::typeset
