#pragma once

// Breaks each paragraph as a whole, as Knuth and Plass do, so that no line pays for the one before.
// It serves what Pango's own breaking cannot: hyphenation, lines of differing widths, bullets and
// dividers. Lengths are multiples of the text's size.

#include "typeset/line_breaking.hpp"

namespace playproof::typeset {

/// What a line must keep clear at its two sides.
struct Margins {
    double left = 0, right = 0;
};

class LinePlanner {
public:
    /// The margins of a line whose middle is so far below the top of the text.
    using Outline = std::function<Margins(double middle)>;

    LinePlanner(Fonts& fonts, const RichText& text, const TextStyle& style);

    /// The lines have their words and measures, but no glyphs yet. `outline` may be empty.
    BrokenText plan(const TextStyle& style, double limit, double paragraph_gap,
                    const Outline& outline) const;

private:
    /// A place where a line may end.
    struct Break {
        enum class Kind : std::uint8_t { space, hyphen, split };

        std::size_t end = 0, next = 0; ///< of this line, and the start of the one after
        Kind kind = Kind::space;
    };
    /// One typed line.
    struct Passage {
        RichText spans;
        MeasuredText measured;
        std::vector<double> give_to; ///< as `width_to`
        std::vector<Break> breaks;   ///< from its start to its end
        double indent = 0;           ///< the width of its bullet
        LineHeight tallest;
    };
    class Search;

    static void find_breaks(Passage& passage, const TextStyle& style);

    std::vector<Passage> passages_;
    double hyphen_width_ = 0, cap_height_ = 0;
};

} // namespace playproof::typeset
