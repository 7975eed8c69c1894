#pragma once

#include "base/owned.hpp"
#include "face/colour.hpp"

#include <cairo.h>

namespace playproof::face {

class ColourGlyphs;

/// One face of one font file. Any thread may use it.
struct Font {
    Owned<cairo_font_face_t, cairo_font_face_destroy> face;
    cairo_matrix_t matrix{}; ///< for a size of one
    std::string name;
    bool has_colour = false; ///< as bitmaps, which Cairo draws
    /// Of any other colour font. `is_silhouette` draws them in the text's colour.
    std::shared_ptr<const ColourGlyphs> colour_glyphs;
    bool is_silhouette = false;
};

/// Glyphs of one font, for a size of one, from the left end of the baseline.
struct GlyphRun {
    std::shared_ptr<const Font> font;
    std::vector<cairo_glyph_t> glyphs;
    std::string text;
    std::vector<cairo_text_cluster_t> clusters; ///< which glyphs stand for which text
    bool right_to_left = false;
    std::optional<Colour> colour; ///< where it is not the line's
    cairo_rectangle_t ink{};
    double scale = 1; ///< of its letters, which its font already has
    double rise = 0;  ///< above the baseline, which its glyphs already have
};

struct ShapedLine {
    std::vector<GlyphRun> runs;
    std::string text;
    cairo_rectangle_t ink{};
};

/// Unhinted, so that text has the same measures on every surface.
const cairo_font_options_t* unhinted_font_options();

} // namespace playproof::face
