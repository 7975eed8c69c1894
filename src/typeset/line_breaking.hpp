#pragma once

// Text as Pango shapes and breaks it. Every length here is a multiple of the text's size.

#include "typeset/rich_text.hpp"

namespace playproof::typeset {

class Fonts;

/// The height that a line takes.
struct LineHeight {
    double pitch = 0;
    double scale = 1;    ///< of its largest letters
    double headroom = 0; ///< the part of `pitch` that is kept for ruby

    void include(const Span& span, const TextStyle& style);
};

struct BrokenText {
    struct Icon {
        PicturePtr picture;
        double x = 0, width = 0;
        std::optional<Colour> colour;
        Lettering lettering;
        std::shared_ptr<const Pip> pip;
        std::shared_ptr<const ShapedLine> label; ///< the pip's text
    };
    /// A line under or through words; `y` is below the baseline.
    struct Rule {
        double x = 0, width = 0, y = 0, thickness = 0;
        std::optional<Colour> colour;
    };
    struct Link {
        double x = 0, width = 0;
        std::string target;
    };
    struct Line {
        std::shared_ptr<const ShapedLine> glyphs; ///< null for a line that is only planned
        std::vector<Icon> icons;
        std::vector<Rule> rules;
        std::vector<Link> links;
        double width = 0;
        LineHeight height;
        bool follows_typed_break = false;
        bool right_to_left = false;

        // Of a planned line.
        RichText words;
        double skipped = 0;         ///< above it, where there was no room
        double left = 0, right = 0; ///< kept clear at either side
        bool is_justified = false, is_divider = false;
    };

    std::vector<Line> lines;
    double width = 0;
    /// Any limit from `width` up to this one gives the same lines.
    double widest_limit = 0;
    double cap_height = 0;
    bool splits_words = false;
    std::vector<std::string> missing_glyphs;
};

/// Fills each line in turn with all that fits.
BrokenText break_lines(Fonts& fonts, const RichText& text, const TextStyle& style, double limit);

/// One typed line, shaped but not broken. Each list has an entry for every byte, and one more.
struct MeasuredText {
    std::string text;
    std::vector<std::size_t> span_starts;
    std::vector<double> width_to; ///< of all that is before it
    std::vector<bool> may_break, starts_letter;
    bool right_to_left = false;
};

MeasuredText measure_text(Fonts& fonts, const RichText& text, const TextStyle& style);

/// How much room may be added after a character, in a line that is comfortably justified.
double give_of(char32_t character);

/// Gives a planned line its glyphs, spread to its width if it is justified.
void shape_line(Fonts& fonts, const TextStyle& style, BrokenText::Line& line, BrokenText& text);

} // namespace playproof::typeset
