#pragma once

#include "face/svg/document.hpp"

#include <pango/pango.h>

namespace playproof::face {

/// Checks the fonts and characters of each `text` and `flowRoot`. Those that librsvg would set
/// wrongly or not at all become outlines. Gives the game's own families that they use.
std::set<std::string> set_svg_texts(SvgDocument& document, const std::vector<SvgNode*>& texts);

/// A character of an SVG's text.
struct SvgLetter {
    char32_t character = 0;
    SvgNode* source = nullptr;     ///< the text node that it is in
    const SvgNode* path = nullptr; ///< the `textPath` that it is on, if any
    std::optional<double> x, y;
    double dx = 0, dy = 0, degrees = 0;

    // Once it is shaped. Letters that share glyphs, as in a ligature, leave them to the first.
    struct Glyph {
        PangoFont* font = nullptr;
        PangoGlyph index = 0;
        Transform map; ///< from a size of one to the letter's origin
    };
    std::vector<Glyph> glyphs;
    double advance = 0, ascent = 0, descent = 0;
    bool is_right_to_left = false;

    /// Once it is placed. Nothing if it falls off its path or out of its frame.
    std::optional<Transform> placement;
};

/// The elements of a text, each with the first of its letters and one past the last.
struct SvgSpan {
    SvgNode* element = nullptr;
    std::size_t first = 0, end = 0;
};

/// Gives each shaped letter its placement. Inner spans come before those round them.
void place_svg_letters(SvgDocument& document, std::vector<SvgLetter>& letters,
                       const std::vector<SvgSpan>& spans);
/// Whether it asks for its lines to be broken, and has not broken them itself.
bool is_flowed(const SvgNode& text);

} // namespace playproof::face
