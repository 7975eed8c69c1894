#pragma once

#include "base/owned.hpp"
#include "face/colour.hpp"
#include "face/geometry.hpp"
#include "face/picture.hpp"

#include <hb.h>

#include <map>
#include <mutex>

namespace playproof::face {

class SvgDocument;

/// One glyph of a colour font, for a size of one point, from its origin on the baseline.
struct ColourGlyph {
    struct Layer {
        Path path;
        std::optional<Colour> colour; ///< where it is not the text's
    };

    std::vector<Layer> layers; ///< its plain outline alone, if it has no colours that we can read
    PicturePtr picture;        ///< in place of the layers: an SVG that is stretched to `box`
    std::string png;           ///< what that shows, in a font of bitmaps
    Rect box;                  ///< round all of it
    Path outline;              ///< what it falls back to; may be empty

    bool is_blank() const { return layers.empty() && !picture; }
};

/// The glyphs of a font with COLR, OpenType-SVG or bitmap tables, which Cairo would print at
/// 72 ppi or not at all. Any thread may use it.
class ColourGlyphs {
public:
    /// Null for a font without colours.
    static std::shared_ptr<const ColourGlyphs> of(hb_font_t* font);
    explicit ColourGlyphs(hb_font_t* font);
    ~ColourGlyphs();

    const ColourGlyph& glyph(unsigned index) const;

private:
    void read_layers(unsigned index, ColourGlyph& glyph) const;
    void read_drawing(unsigned index, ColourGlyph& glyph) const;
    void read_bitmap(unsigned index, ColourGlyph& glyph) const;

    Owned<hb_font_t, hb_font_destroy> font_;
    mutable std::mutex lock_;
    mutable std::map<unsigned, ColourGlyph> glyphs_;
    /// One document may hold thousands of glyphs, so the last is kept, with where it starts.
    mutable std::unique_ptr<SvgDocument> document_;
    mutable const char* document_start_ = nullptr;
};

/// Whether a reader expects to see the character, unlike a space or a joiner.
bool leaves_a_mark(char32_t character);

} // namespace playproof::face
