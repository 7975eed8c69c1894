#pragma once

// Text setting: a designer's text with its emphasis and icons, shaped by Pango and broken into
// lines of glyphs that a face can hold. Cards and the kit's own pages both use it.

#include "face/face.hpp"

namespace playproof::typeset {

using namespace face;

/// How letters differ from those of their paragraph, besides weight, slant, font and colour.
struct Lettering {
    double scale = 1;
    double rise = 0; ///< above the baseline, times the paragraph's size
    bool underline = false, strike = false, small_caps = false;
    bool is_whole = false; ///< never hyphenated

    bool operator==(const Lettering&) const = default;
};

/// What a symbol adds to its icon.
struct Pip {
    std::optional<Colour> fill; ///< of a disc behind it
    std::string text;           ///< set inside it
    std::optional<Colour> text_colour;
    bool shows_icon = true; ///< if not, the span's icon only gives its proportions
};

/// A stretch of text in one style, or one icon. A "\n" in the text breaks the line.
struct Span {
    /// A bullet starts a typed line, whose other lines hang from its end. A divider is a line
    /// alone.
    enum class Role : std::uint8_t { words, bullet, divider };

    std::string text;
    bool bold = false;
    bool italic = false;
    PicturePtr icon;
    std::string font;             ///< a family, where it is not the style's
    std::optional<Colour> colour; ///< where it is not the style's
    Lettering lettering;
    std::shared_ptr<const Pip> pip;
    std::string ruby; ///< its reading, set small above it
    Role role = Role::words;
    std::string link; ///< where a click on it leads, in a document

    /// Adds the look of a style that lies round it. Its own font and colour stay.
    void put_within(const Span& style);
    /// Whether both are plain text that looks alike.
    bool joins(const Span& next) const;
};

using RichText = std::vector<Span>;

/// `start` is the right for right-to-left text.
enum class Align : std::uint8_t { start, left, centre, right, justify };

struct TextStyle {
    std::string font = "Noto Sans"; ///< a family, then any of Bold, Italic...
    Length size = 9_pt;
    Brush colour = black;
    Align align = Align::start;
    double line_height = 1.25; ///< times the size
    Length paragraph_gap;
    double letter_spacing = 0; ///< times the size
    double icon_scale = 1.1;
    std::optional<Colour> icon_colour;
    Stroke outline;
    bool wrap = true;
    /// Splits a word that is wider than the line, rather than let it stick out.
    bool split_words = false;
    std::string language; ///< chooses Han forms; empty for the game's own
    bool hyphenate = false;
    bool vertical = false; ///< wide letters lie on their side, for a block that is then turned
    std::string features;  ///< OpenType's, as "onum,ss01"
    std::optional<Colour> divider_colour;
};

/// Text broken into lines. Its top left is the origin.
struct TextBlock {
    struct Line {
        Length top, baseline, bottom;
        Length left, width;
        Items items;
    };

    std::vector<Line> lines;
    Length width;      ///< of the widest line; above the width asked for if a word is too long
    Length height;     ///< of all lines
    Length cap_height; ///< of the font's capitals
    std::vector<std::string> missing_glyphs; ///< characters that no font has
    bool font_is_missing = false;            ///< the style's, so Noto Sans stood in

    /// `count` lines from `first`, with the top of the first at `at`.
    Item placed(Point at, std::size_t first = 0, std::size_t count = SIZE_MAX) const;
};

} // namespace playproof::typeset
