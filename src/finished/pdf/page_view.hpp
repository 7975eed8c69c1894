#pragma once

#include "face/pdf/pdf_file.hpp"

namespace playproof::finished {

using face::distance_between;
using face::lies_inside;
using face::Mark;
using face::touches;

/// What is seen in the pixels of a page that is one picture.
struct Scan {
    double dpi = 0;          ///< of that picture
    std::vector<Mark> marks; ///< a fill for each patch of ink, and a rule for each thin line
    /// The page, very small: how far each pixel is from the paper's colour.
    std::vector<std::uint8_t> ink;
    int width = 0, height = 0;
    Length pixel;
    double skew = 0; ///< the degrees by which it lies askew, either way

    int ink_at(Point point) const;
    /// Whether there is more in the box than dust.
    bool has_ink_in(const Rect& box) const;
};

/// Null unless the page is a picture with no text on it. Throws a Failure.
std::shared_ptr<const Scan> scan_of(const std::shared_ptr<face::PdfFile>& file, int page);

/// One page, as it is searched for cards.
struct PageView {
    int number = 0;
    std::shared_ptr<const face::PageContent> content;
    std::shared_ptr<const Scan> scan;

    const std::vector<Mark>& marks() const { return scan ? scan->marks : content->marks; }
    Size size() const { return content->size; }
    /// Inside where a heading and a footer would be.
    Rect body() const { return content->whole().grown(-25_mm); }
    /// How closely what is measured on it can be trusted.
    Length leeway() const { return scan ? 0.6_mm : 0.3_mm; }
};

/// A shape or picture as large as the smallest card.
bool is_panel(const Mark& mark);

/// How a back lies to its front: in the opposite column, or the opposite row.
enum class Mirror : std::uint8_t { columns, rows };

Rect mirrored(Rect box, Size page, Mirror mirror);

} // namespace playproof::finished
