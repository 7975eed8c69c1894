#pragma once

// What a page of a PDF draws, and where. Everything is measured from the top left of the page as a
// viewer shows it.

#include "face/geometry.hpp"
#include "face/pdf/qpdf.hpp"

#include <optional>

namespace playproof::face {

/// One thing that is painted.
struct Mark {
    enum class Kind : std::uint8_t {
        fill,
        outline, ///< any stroke that is no rule
        rule,    ///< a thin straight line, across or down; its box has no breadth
        text,
        image,
    };

    Kind kind = Kind::fill;
    bool is_white = false, is_dashed = false;
    bool is_thin = false;     ///< of an outline
    bool is_unseen = false;   ///< as the text that is recognised in a scan
    std::uint8_t turn = 0;    ///< of text or an image: quarters clockwise
    std::uint32_t step = 0;   ///< of the page, that paints it
    std::uint32_t amount = 0; ///< the letters of text, or the resolution of an image
    Rect box;                 ///< what is left of it by cropping
    Length slack;             ///< how far past that it may reach
    Length radius;            ///< of its corners, or of those that it is cropped to
    /// Two marks are the same if they have one `look` and these points lie alike. A plain rectangle
    /// has none, as its box says all.
    std::optional<std::array<Point, 2>> anchors;
    std::uint64_t look = 0;
    std::uint64_t rough_look = 0; ///< blind to which gradient or pattern it has
};

/// Some of the page's operators, which can be kept or left out together.
struct Step {
    enum class Kind : std::uint8_t {
        setting,
        save,
        restore,
        paint,
        paint_on, ///< text that starts where the paint before it ended
        needed,   ///< it may paint, but what follows rests on it too
    };

    Kind kind = Kind::setting;
    std::uint32_t begin = 0, end = 0; ///< in `operators`
    /// The resource that it names, such as "/Font" and "/F1".
    const char* category = nullptr;
    std::string name;
};

/// A card that Playproof itself put on the page. Its form has all of its bleed.
struct OwnCard {
    Rect trim;
    Shape shape;
    int turn = 0;
    PdfObject form;
    Transform to_page;
    std::size_t step = 0;
};

struct PageContent {
    Size size;
    std::optional<Rect> trim_box, bleed_box;
    std::vector<Mark> marks; ///< in the order of painting; none for `own_cards`
    std::vector<OwnCard> own_cards;
    /// A hidden layer lies inside a form, where it cannot be left out.
    bool has_buried_layer = false;

    std::string operators;
    std::vector<Step> steps;
    PdfObject resources;
    Transform to_page; ///< from the space of `operators`

    Rect whole() const { return {{}, {}, size.width, size.height}; }
};

/// Whether it is a line to cut that card along, or to cut it out by, rather than a part of it.
bool is_cut_mark(const Mark& mark, const Rect& card);
/// Unlike `overlap`, it holds for a rule too.
bool touches(const Rect& a, const Rect& b);
bool lies_inside(const Rect& inner, const Rect& outer);
/// Whether every edge of one is within `leeway` of the other's.
bool coincide(const Rect& a, const Rect& b, Length leeway);
inline Length distance_between(Length a, Length b) { return std::max(a - b, b - a); }

} // namespace playproof::face
