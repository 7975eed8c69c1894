#include "face/svg/text.hpp"

#include "base/text.hpp"
#include "face/colour_glyphs.hpp"
#include "face/shaped_line.hpp"
#include "face/svg/svg.hpp"

#include <fmt/core.h>
#include <pango/pangocairo.h>

#include <algorithm>

namespace playproof::face {
namespace {

/// Letters are shaped and traced at this size, and scaled.
constexpr double svg_shaping_size = 256;
constexpr std::size_t most_svg_letters = 100'000;

constexpr std::string_view svg_text_parts = "tspan a textPath flowPara flowSpan flowDiv flowLine";
constexpr std::string_view generic_families =
    "serif sans-serif sans monospace mono cursive fantasy system-ui ui-serif ui-sans-serif "
    "ui-monospace ui-rounded math emoji initial";

std::string as_utf8(char32_t character) {
    std::string text(6, '\0');
    text.resize(static_cast<std::size_t>(g_unichar_to_utf8(character, text.data())));
    return text;
}

std::string path_data(const Path& path) {
    std::string data;
    path.for_each_step([&](Path::Verb verb, std::span<const Point> points) {
        data += "MLCZ"[static_cast<int>(verb)];
        for (const Point& at : points) data += fmt::format("{:.6g} {:.6g} ", at.x.pt(), at.y.pt());
    });
    return data;
}

/// Whether the element uses something that librsvg 2.54 ignores or fails on.
bool needs_placing(const SvgNode& element) {
    for (const char* key : {"x", "y", "dx", "dy"}) {
        if (svg_lengths(element.attribute(key)).size() > 1) return true;
    }
    const auto is_unusual = [&](const char* property, std::string_view usual) {
        const std::string_view value = element.inherited(property);
        return !value.empty() && !is_one_of(value, usual);
    };
    return element.name == "textPath" || !element.attribute("textLength").empty() ||
           std::ranges::any_of(svg_lengths(element.attribute("rotate")), std::identity()) ||
           svg_length(element.inherited("word-spacing")) != 0 ||
           is_unusual("text-transform", "none") ||
           is_unusual("dominant-baseline", "auto alphabetic no-change use-script reset-size") ||
           (!element.own("alignment-baseline").empty() &&
            is_unusual("alignment-baseline", "auto baseline alphabetic"));
}

int css_weight(const SvgNode& node) {
    const std::string_view weight = node.inherited("font-weight");
    if (is_one_of(weight, "bold bolder")) return 700;
    return static_cast<int>(
        std::clamp(svg_length(weight, weight == "lighter" ? 100 : 400), 100., 1000.));
}

class SvgTextSetter {
public:
    explicit SvgTextSetter(SvgDocument& document)
        : document_(document), context_(pango_font_map_create_context(SvgFonts::install())) {
        pango_cairo_context_set_font_options(context_.get(), unhinted_font_options());
        pango_context_set_round_glyph_positions(context_.get(), FALSE);
    }

    void set(SvgNode& text) {
        letters_.clear();
        spans_.clear();
        has_colours_ = false;
        gather(text, nullptr);
        if (!letters_.empty() && letters_.back().character == ' ' &&
            !keeps_spaces(*letters_.back().source)) {
            letters_.pop_back();
        }
        for (SvgSpan& span : spans_) span.end = std::min(span.end, letters_.size());
        const bool is_placed = is_flowed(text) || std::ranges::any_of(spans_, [](const auto& span) {
                                   return span.first < span.end && needs_placing(*span.element);
                               });
        for (std::size_t first = 0, end = 0; first < letters_.size(); first = end) {
            while (end < letters_.size() && letters_[end].source == letters_[first].source) ++end;
            shape(std::span(letters_).subspan(first, end - first));
        }
        if (!is_placed && !has_colours_) return;
        const char* hint = "turn the text into paths in your drawing program";
        if (const auto mode = text.inherited("writing-mode");
            mode.starts_with("tb") || mode.starts_with("vertical")) {
            return document_.report(text, "is vertical, and cannot be drawn as it is placed", hint);
        }
        place_svg_letters(document_, letters_, spans_);
        write_outlines();
    }

    std::set<std::string> own_families;

private:
    static bool keeps_spaces(const SvgNode& node) {
        return node.inherited("xml:space") == "preserve" ||
               node.inherited("white-space").starts_with("pre");
    }

    void gather(SvgNode& element, const SvgNode* path) {
        const std::size_t first = letters_.size();
        if (element.name == "textPath") path = &element;
        for (SvgNode& child : element.children) {
            if (child.tag.empty() && !is_one_of(element.name, "flowRoot flowDiv")) {
                add_letters(child, path);
            } else if (is_one_of(child.name, svg_text_parts) && child.own("display") != "none") {
                gather(child, path);
            }
        }
        if (is_one_of(element.name, "flowPara flowLine"))
            letters_.push_back({.character = '\n', .source = &element});
        spans_.push_back({&element, first, letters_.size()});
    }

    void add_letters(SvgNode& source, const SvgNode* path) {
        const std::string_view change = source.inherited("text-transform");
        const bool keeps = keeps_spaces(source);
        const bool keeps_lines = source.inherited("white-space").starts_with("pre");
        for (const char* at = source.text.c_str(); *at != '\0'; at = g_utf8_next_char(at)) {
            char32_t character = g_utf8_get_char(at);
            if (character < ' ' && !(character == '\n' && keeps_lines)) character = ' ';
            const bool starts_word = letters_.empty() || letters_.back().character <= ' ';
            if (character == ' ' && starts_word && !keeps) continue;
            if (change == "uppercase" || (change == "capitalize" && starts_word))
                character = g_unichar_toupper(character);
            if (change == "lowercase") character = g_unichar_tolower(character);
            if (++letter_count_ > most_svg_letters)
                document_.refuse_size("more than 100,000 letters of text");
            letters_.push_back({.character = character, .source = &source, .path = path});
        }
    }

    /// The families to ask Pango for. Reports if none can be had.
    std::string families_of(SvgNode& element, bool has_ink) {
        std::vector<std::string> names;
        bool is_supplied = false;
        for (const std::string& written : split(element.inherited("font-family"), ',')) {
            const std::string name(trim(replace_all(replace_all(written, "'", ""), "\"", "")));
            if (name.empty()) continue;
            const auto [entry, is_new] = families_.try_emplace(name);
            auto& [match, is_usable] = entry->second;
            if (is_new) {
                const bool is_generic = is_one_of(lower(name), generic_families);
                if (!is_generic) match = SvgFonts::find(name);
                is_usable = is_generic || match || SvgFonts::has_stand_in(name);
            }
            if (match && !is_supplied) use_match(element, *match, written);
            names.push_back(match ? match->family : name);
            is_supplied = is_supplied || is_usable;
        }
        if (names.empty()) return "Times New Roman"; // as librsvg has it
        const char* hint = "put its TTF or OTF file in the game's fonts folder, or turn the text "
                           "into paths in your drawing program";
        if (has_ink && !is_supplied) {
            document_.report(element,
                             fmt::format("asks for the font \"{}\", and there is none", names[0]),
                             hint, Severity::warning, Code::missing_font);
        } else if (const auto first = families_.find(names[0]);
                   has_ink && document_.has_web_fonts && first != families_.end() &&
                   !first->second.second) {
            document_.report(element, fmt::format("is drawn without the web font \"{}\"", names[0]),
                             hint);
        }
        return join(names, ",");
    }

    /// Illustrator names a face where CSS wants a family, and others leave "Exo 2" unquoted.
    void use_match(SvgNode& element, const SvgFonts::Match& match, std::string_view written) {
        if (match.is_own) own_families.insert(match.family);
        const bool lacks_quotes = written.find_first_of("'\"") == std::string_view::npos &&
                                  written.find_first_of("0123456789.&+") != std::string_view::npos;
        if (match.weight == 0 && !lacks_quotes) return;
        element.set_style("font-family", fmt::format("\"{}\"", match.family));
        document_.is_rewritten = true;
        if (match.weight == 0) return;
        element.set_style("font-weight", std::to_string((match.weight + 50) / 100 * 100));
        if (match.is_italic) element.set_style("font-style", "italic");
    }

    Object<PangoLayout> layout_for(SvgNode& element, const std::string& text) {
        const Owned<PangoFontDescription, pango_font_description_free> font(
            pango_font_description_from_string(
                replace_all(std::string(element.inherited("font-stretch")), "normal", "").c_str()));
        pango_font_description_set_family(font.get(),
                                          families_of(element, !trim(text).empty()).c_str());
        pango_font_description_set_weight(font.get(),
                                          static_cast<PangoWeight>(css_weight(element)));
        if (is_one_of(element.inherited("font-style"), "italic oblique"))
            pango_font_description_set_style(font.get(), PANGO_STYLE_ITALIC);
        if (element.inherited("font-variant") == "small-caps")
            pango_font_description_set_variant(font.get(), PANGO_VARIANT_SMALL_CAPS);
        pango_font_description_set_absolute_size(font.get(), svg_shaping_size * PANGO_SCALE);
        Object<PangoLayout> layout(pango_layout_new(context_.get()));
        pango_layout_set_font_description(layout.get(), font.get());
        pango_layout_set_single_paragraph_mode(layout.get(), TRUE);
        pango_layout_set_text(layout.get(), text.c_str(), -1);
        // Letters that are placed one by one cannot share a glyph.
        const Owned<PangoAttrList, pango_attr_list_unref> features(pango_attr_list_new());
        pango_attr_list_insert(features.get(), pango_attr_font_features_new("liga=0,clig=0"));
        pango_layout_set_attributes(layout.get(), features.get());
        return layout;
    }

    /// Letters of one text node.
    void shape(std::span<SvgLetter> letters) {
        SvgNode& source = *letters.front().source;
        SvgNode& element = source.tag.empty() ? *source.parent : source;
        std::string text;
        std::vector<SvgLetter*> at_byte;
        for (SvgLetter& letter : letters) {
            text += as_utf8(std::max(letter.character, U' '));
            at_byte.resize(text.size(), &letter);
        }
        const auto layout = layout_for(element, text);
        const double size = font_size_of(element);
        const double scale = size / svg_shaping_size / PANGO_SCALE;
        int height = 0;
        pango_layout_get_size(layout.get(), nullptr, &height);
        const int baseline = pango_layout_get_baseline(layout.get());
        for (const GSList* each = pango_layout_get_line_readonly(layout.get(), 0)->runs; each;
             each = each->next) {
            const auto& [item, glyphs] =
                std::pair(static_cast<PangoGlyphItem*>(each->data)->item,
                          static_cast<PangoGlyphItem*>(each->data)->glyphs);
            for (int index = 0; index < glyphs->num_glyphs; ++index) {
                const PangoGlyphInfo& info = glyphs->glyphs[index];
                const int byte = item->offset + glyphs->log_clusters[index];
                SvgLetter& letter = *at_byte.at(static_cast<std::size_t>(byte));
                const Point at{Length::from_pt(letter.advance + info.geometry.x_offset * scale),
                               Length::from_pt(info.geometry.y_offset * scale)};
                add_glyph(element, letter,
                          {item->analysis.font, info.glyph, {size, 0, 0, size, at}});
                letter.advance += info.geometry.width * scale;
                letter.is_right_to_left = item->analysis.level % 2 != 0;
            }
        }
        const double spacing = svg_length(element.inherited("letter-spacing"), 0, size, size);
        const double gap = svg_length(element.inherited("word-spacing"), 0, size, size);
        for (SvgLetter& letter : letters) {
            if (letter.advance > 0) letter.advance += spacing + (letter.character == ' ' ? gap : 0);
            if (letter.character == '\n') letter.advance = 0;
            letter.ascent = baseline * scale;
            letter.descent = (height - baseline) * scale;
        }
    }

    void add_glyph(const SvgNode& element, SvgLetter& letter, const SvgLetter::Glyph& glyph) {
        if (glyph.index == PANGO_GLYPH_EMPTY || g_unichar_isspace(letter.character)) return;
        const bool is_known = glyph.font && (glyph.index & PANGO_GLYPH_UNKNOWN_FLAG) == 0;
        const ColourGlyphs* colours = is_known ? colours_of(glyph.font) : nullptr;
        has_colours_ = has_colours_ || colours;
        if (is_known) letter.glyphs.push_back(glyph);
        if (is_known && !(colours && letter.glyphs.size() == 1 && leaves_a_mark(letter.character) &&
                          colours->glyph(glyph.index).is_blank())) {
            return;
        }
        document_.report(element,
                         fmt::format("has \"{}\" (U+{:04X}), which no font draws",
                                     as_utf8(letter.character),
                                     static_cast<unsigned>(letter.character)),
                         "put a font that has it in the game's fonts folder", Severity::error,
                         Code::missing_glyph);
    }

    const ColourGlyphs* colours_of(PangoFont* font) {
        auto& [kept, colours] = fonts_[font];
        if (!kept) {
            kept.reset(PANGO_FONT(g_object_ref(font)));
            colours = ColourGlyphs::of(pango_font_get_hb_font(font));
        }
        return colours.get();
    }

    /// Through Cairo, which imitates a bold or italic face that the family lacks.
    const Path& plain_outline(const SvgLetter::Glyph& glyph) {
        const auto [entry, is_new] = outlines_.try_emplace({glyph.font, glyph.index});
        Path& outline = entry->second;
        if (!is_new) return outline;
        const Owned<cairo_surface_t, cairo_surface_destroy> nowhere(
            cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1));
        const Owned<cairo_t, cairo_destroy> pen(cairo_create(nowhere.get()));
        cairo_set_scaled_font(pen.get(),
                              pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(glyph.font)));
        const cairo_glyph_t alone{glyph.index, 0, 0};
        cairo_glyph_path(pen.get(), &alone, 1);
        const Owned<cairo_path_t, cairo_path_destroy> traced(cairo_copy_path(pen.get()));
        for (int at = 0; at < traced->num_data; at += traced->data[at].header.length) {
            const auto point = [&](int nth) {
                return Point{Length::from_pt(traced->data[at + nth].point.x / svg_shaping_size),
                             Length::from_pt(traced->data[at + nth].point.y / svg_shaping_size)};
            };
            const cairo_path_data_type_t verb = traced->data[at].header.type;
            if (verb == CAIRO_PATH_MOVE_TO) outline.move_to(point(1));
            if (verb == CAIRO_PATH_LINE_TO) outline.line_to(point(1));
            if (verb == CAIRO_PATH_CURVE_TO) outline.curve_to(point(1), point(2), point(3));
            if (verb == CAIRO_PATH_CLOSE_PATH) outline.close();
        }
        return outline;
    }

    static SvgNode& add_path(SvgNode& group, const Path& path,
                             const std::optional<Colour>& colour) {
        SvgNode& added = group.insert(group.children.end(), "path", {{"d", path_data(path)}});
        added.set("style", "marker:none;fill-rule:nonzero;fill:inherit;stroke:inherit");
        if (colour) added.set_style("fill", colour->to_text());
        return added;
    }

    static void add_colour_glyph(SvgNode& group, const ColourGlyph& glyph, const Transform& map) {
        for (const auto& [path, colour] : glyph.layers)
            add_path(group, path.transformed(map), colour);
        if (!glyph.picture) return;
        const Rect& box = glyph.box;
        const Transform unit =
            Transform{box.width.pt(), 0, 0, box.height.pt(), {box.x, box.y}}.then(map);
        group.insert(group.children.end(), "image",
                     {{"width", "1"},
                      {"height", "1"},
                      {"preserveAspectRatio", "none"},
                      {"transform", matrix_text(unit)},
                      {"href", glyph.png.empty() ? data_uri("image/svg+xml", glyph.picture->svg)
                                                 : data_uri("image/png", glyph.png)}});
    }

    static Path decoration_of(const SvgLetter& letter) {
        const std::string_view lines = letter.source->inherited("text-decoration");
        const Length size = Length::from_pt(letter.ascent);
        Path path;
        for (const auto& [word, height] :
             {std::pair{"underline", 0.1}, {"line-through", -0.3}, {"overline", -0.9}}) {
            if (!is_one_of(word, lines)) continue;
            path.append(
                Path::rectangle({{}, size * height, Length::from_pt(letter.advance), size / 18}));
        }
        return path;
    }

    /// Each element becomes a group with the same style, and each text node the outlines in it.
    void write_outlines() {
        std::map<SvgNode*, Path> plain;
        for (const SvgLetter& letter : letters_) {
            if (!letter.placement || letter.character == '\n') continue;
            SvgNode& group = *letter.source;
            group.tag = group.parent->tag;
            group.rename("g");
            plain[&group].append(decoration_of(letter).transformed(*letter.placement));
            for (const SvgLetter::Glyph& glyph : letter.glyphs) {
                const Transform map = glyph.map.then(*letter.placement);
                const ColourGlyphs* colours = colours_of(glyph.font);
                if (!colours) {
                    plain[&group].append(plain_outline(glyph).transformed(map));
                } else if (const ColourGlyph& drawn = colours->glyph(glyph.index);
                           drawn.picture && drawn.png.empty() && !drawn.outline.empty()) {
                    plain[&group].append(drawn.outline.transformed(map));
                } else {
                    add_colour_glyph(group, drawn, map);
                }
            }
        }
        for (const auto& [group, path] : plain) {
            if (!path.empty()) add_path(*group, path, {});
        }
        for (const SvgSpan& span : spans_) {
            SvgNode& element = *span.element;
            // A style sheet's rule for `text` no longer finds it.
            std::string style;
            for (const auto& [property, value] : element.style) {
                if (property != "transform" || value != element.attribute("transform"))
                    style += fmt::format("{}:{};", property, value);
            }
            element.set("style", style);
            element.rename("g");
        }
        document_.is_rewritten = true;
    }

    SvgDocument& document_;
    Object<PangoContext> context_;
    std::vector<SvgLetter> letters_;
    std::vector<SvgSpan> spans_;
    bool has_colours_ = false;
    std::size_t letter_count_ = 0;
    /// Each name's font, and whether it or a stand-in can be had.
    std::map<std::string, std::pair<std::optional<SvgFonts::Match>, bool>> families_;
    std::map<PangoFont*, std::pair<Object<PangoFont>, std::shared_ptr<const ColourGlyphs>>> fonts_;
    std::map<std::pair<PangoFont*, PangoGlyph>, Path> outlines_;
};

} // namespace

std::set<std::string> set_svg_texts(SvgDocument& document, const std::vector<SvgNode*>& texts) {
    SvgTextSetter setter(document);
    for (SvgNode* text : texts) setter.set(*text);
    return std::move(setter.own_families);
}

} // namespace playproof::face
