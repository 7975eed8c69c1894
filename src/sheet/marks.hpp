#pragma once

#include "sheet/sheet.hpp"

namespace playproof::sheet {

enum class MarkStyle : std::uint8_t { crosses, lines, none };

/// The strip of margin that holds a page's footer.
struct FooterStrip {
    Rect area;
    /// It runs up the right edge instead of along the bottom.
    bool sideways = false;
};

constexpr Length footer_height = 2.8_mm;

/// In the bottom margin, unless the side has more of the room that it needs. Nothing if neither
/// has enough.
std::optional<FooterStrip> footer_strip(const SheetSide& page);

struct CutMarks {
    /// In the margins, clear of the footer.
    std::vector<Segment> outside;
    /// Along trim edges, so that they are still there after the first cut.
    std::vector<Segment> inside;
};

/// For a grid's fronts. A reverse gets none: they would show wherever the printer was off.
CutMarks cut_marks(const SheetSide& page, MarkStyle style);

} // namespace playproof::sheet
