#pragma once

#include "typeset/rich_text.hpp"

namespace playproof::typeset {

class Fonts;

/// Text broken into lines, with every length a multiple of its size.
struct BrokenText {
    struct Icon {
        PicturePtr picture;
        double x = 0, width = 0;
        std::optional<Colour> colour;
    };

    struct Line {
        std::shared_ptr<const ShapedLine> glyphs;
        std::vector<Icon> icons;
        double width = 0;
        bool follows_typed_break = false;
        bool right_to_left = false;
    };

    std::vector<Line> lines;
    double width = 0;
    /// Any limit from `width` up to this one gives the same lines.
    double widest_limit = 0;
    double cap_height = 0;
    bool splits_words = false;
    std::vector<std::string> missing_glyphs;
};

BrokenText break_lines(Fonts& fonts, const RichText& text, const TextStyle& style, double limit);

/// Rich text in one style, to be tried at several sizes and widths.
class Paragraph {
public:
    Paragraph(Fonts& fonts, RichText text, TextStyle style);

    Size measure(Length size, Length width);
    /// With its top left at `at`.
    TextBlock set(Length size, Point at, Length width,
                  const std::shared_ptr<const Origin>& origin = {});

    /// Makes `set` even out the lines, without adding any.
    void balance() { is_balanced_ = true; }
    TextStyle& style() { return style_; }

private:
    const BrokenText& broken(Length size, Length width);
    Length balanced_width(Length size, Length width);
    double pitch(const BrokenText::Line& line) const;

    Fonts* fonts_;
    RichText text_;
    TextStyle style_;
    bool is_balanced_ = false;
    std::vector<BrokenText> tried_;
};

} // namespace playproof::typeset
