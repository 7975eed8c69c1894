#include "render/glyphs.hpp"

#include "face/colour_glyphs.hpp"
#include "face/shaped_line.hpp"
#include "render/effects.hpp"
#include "render/painter.hpp"

#include <fmt/core.h>

#include <cmath>

namespace playproof::render {
namespace {

using face::GlyphRun;
using face::TextItem;

/// Cairo puts glyph images on whole pixels, which spaces smaller text than this unevenly.
constexpr double smallest_cached_size = 28;

void use_font(cairo_t* context, const face::Font& font, double size) {
    cairo_matrix_t matrix = font.matrix;
    cairo_matrix_scale(&matrix, size, size);
    cairo_set_font_face(context, font.face.get());
    cairo_set_font_matrix(context, &matrix);
    cairo_set_font_options(context, face::unhinted_font_options());
}

std::vector<cairo_glyph_t> placed_glyphs(const GlyphRun& run, const TextItem& text) {
    std::vector<cairo_glyph_t> glyphs = run.glyphs;
    for (cairo_glyph_t& glyph : glyphs) {
        glyph.x = (text.origin.x + text.size * glyph.x).pt();
        glyph.y = (text.origin.y + text.size * glyph.y).pt();
    }
    return glyphs;
}

/// Calls `visit` with each glyph of a colour font, and the map from it onto the face.
template <typename Visit>
void for_each_colour_glyph(const GlyphRun& run, const TextItem& text, Visit visit) {
    for (const cairo_glyph_t& at : placed_glyphs(run, text)) {
        visit(run.font->colour_glyphs->glyph(static_cast<unsigned>(at.index)),
              face::Transform{text.size.pt() * run.scale,
                              0,
                              0,
                              text.size.pt() * run.scale,
                              {1_pt * at.x, 1_pt * at.y}});
    }
}

/// As shapes, which stay sharp. `plain` draws them all in the text's own colour.
void show_layered_glyphs(cairo_t* context, const GlyphRun& run, const TextItem& text,
                         const face::Brush& brush, Pictures& pictures, bool plain) {
    for_each_colour_glyph(run, text, [&](const auto& glyph, const face::Transform& map) {
        const auto fill = [&](const face::Path& path, const face::Brush& with) {
            trace(context, path.transformed(map));
            use_brush(context, with, pictures);
            cairo_fill(context);
        };
        if (plain && !glyph.outline.empty()) return fill(glyph.outline, brush);
        for (const auto& [path, colour] : glyph.layers)
            fill(path, colour && !plain ? face::Brush(*colour) : brush);
        if (!glyph.picture) return;
        face::ImageItem image{glyph.picture, map.apply(glyph.box), brush.average()};
        if (plain) image.tint = image.colour;
        pictures.draw(context, image);
    });
}

void trace_glyphs(cairo_t* context, const GlyphRun& run, const TextItem& text) {
    if (run.font->colour_glyphs) {
        return for_each_colour_glyph(run, text, [&](const auto& glyph, const auto& map) {
            if (glyph.layers.empty()) trace(context, glyph.outline.transformed(map));
            for (const auto& layer : glyph.layers) trace(context, layer.path.transformed(map));
        });
    }
    use_font(context, *run.font, text.size.pt());
    const auto glyphs = placed_glyphs(run, text);
    cairo_glyph_path(context, glyphs.data(), static_cast<int>(glyphs.size()));
}

void show_glyphs(cairo_t* context, const GlyphRun& run, const TextItem& text) {
    use_font(context, *run.font, text.size.pt());
    const auto glyphs = placed_glyphs(run, text);
    cairo_show_text_glyphs(
        context, run.text.data(), static_cast<int>(run.text.size()), glyphs.data(),
        static_cast<int>(glyphs.size()), run.clusters.data(), static_cast<int>(run.clusters.size()),
        run.right_to_left ? CAIRO_TEXT_CLUSTER_FLAG_BACKWARD : cairo_text_cluster_flags_t());
}

/// Cairo would put a colour glyph into a document at 72 ppi, so each goes in as an image of its
/// own.
void show_colour_glyphs(cairo_t* context, const GlyphRun& run, const TextItem& text,
                        Pictures& pictures) {
    const int em =
        std::clamp(static_cast<int>(std::ceil(text.size.in() * fallback_dpi)), 128, 1024);
    const int side = em * 3 / 2;
    const int left = em / 8;
    const int baseline = em + em / 8;
    for (const cairo_glyph_t& glyph : placed_glyphs(run, text)) {
        const Surface image =
            pictures.kept(fmt::format("{} {} {}", run.font->name, glyph.index, em), [&] {
                Surface drawn = blank_image(CAIRO_FORMAT_ARGB32, side, side);
                const Context own(cairo_create(drawn.get()));
                use_font(own.get(), *run.font, em / run.scale);
                const cairo_glyph_t alone{glyph.index, static_cast<double>(left),
                                          static_cast<double>(baseline)};
                cairo_show_glyphs(own.get(), &alone, 1);
                return drawn;
            });
        const Saved saved(context);
        cairo_translate(context, glyph.x, glyph.y);
        cairo_scale(context, text.size.pt() * run.scale / em, text.size.pt() * run.scale / em);
        cairo_set_source_surface(context, image.get(), -left, -baseline);
        cairo_paint(context);
    }
}

bool is_small_on_pixels(cairo_t* context, Length size) {
    double x = size.pt();
    double y = 0;
    cairo_user_to_device_distance(context, &x, &y);
    return is_raster(context) && std::hypot(x, y) < smallest_cached_size;
}

} // namespace

void use_brush(cairo_t* context, const face::Brush& brush, Pictures& pictures) {
    if (brush.texture) return use_texture(context, pictures, brush);
    const double width = (brush.to.x - brush.from.x).pt();
    const double height = (brush.to.y - brush.from.y).pt();
    if (brush.stops.size() < 2 || (brush.radial && width * height < 1e-6))
        return set_colour(context, brush.average());
    const Pattern gradient(brush.radial ? cairo_pattern_create_radial(0, 0, 0, 0, 0, width)
                                        : cairo_pattern_create_linear(0, 0, width, height));
    cairo_matrix_t map;
    cairo_matrix_init_scale(&map, 1, brush.radial ? width / height : 1);
    cairo_matrix_translate(&map, -brush.from.x.pt(), -brush.from.y.pt());
    cairo_pattern_set_matrix(gradient.get(), &map);
    for (std::size_t index = 0; index < brush.stops.size(); ++index) {
        const auto& [at, own] = brush.stops[index];
        // "none" takes its neighbour's hue, or a fade would pass through grey.
        const face::Colour& hue =
            own.alpha > 0 ? own : brush.stops[index == 0 ? 1 : index - 1].colour;
        cairo_pattern_add_color_stop_rgba(gradient.get(), at, hue.red, hue.green, hue.blue,
                                          own.alpha);
    }
    cairo_set_source(context, gradient.get());
}

void stroke_path(cairo_t* context, const face::Stroke& stroke, Pictures& pictures) {
    std::vector<double> dashes;
    for (const Length dash : stroke.dashes) dashes.push_back(dash.pt());
    use_brush(context, stroke.brush, pictures);
    cairo_set_line_width(context, stroke.width.pt());
    cairo_set_dash(context, dashes.data(), static_cast<int>(dashes.size()), 0);
    cairo_stroke(context);
}

void draw_text(cairo_t* context, const TextItem& text, Pictures& pictures, bool plain) {
    if (!text.outline.brush.empty() && text.outline.width > Length()) {
        const Saved saved(context);
        for (const GlyphRun& run : text.line->runs) {
            if (!run.font->has_colour) trace_glyphs(context, run, text);
        }
        cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND);
        stroke_path(context, text.outline, pictures);
    }
    const bool as_paths = is_small_on_pixels(context, text.size);
    for (const GlyphRun& run : text.line->runs) {
        const face::Brush brush = run.colour && !plain ? face::Brush(*run.colour) : text.fill;
        use_brush(context, brush, pictures);
        if (run.font->colour_glyphs) {
            show_layered_glyphs(context, run, text, brush, pictures,
                                plain || run.font->is_silhouette);
        } else if (run.font->has_colour) {
            show_colour_glyphs(context, run, text, pictures);
        } else if (as_paths) {
            trace_glyphs(context, run, text);
            cairo_fill(context);
        } else {
            show_glyphs(context, run, text);
        }
    }
}

} // namespace playproof::render
