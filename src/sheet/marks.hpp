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

/// How far a tick keeps from the corner that it points at.
constexpr Length tick_clearance = 0.5_mm;

/// For the straight cuts through `block`: ticks in line with each, outside it. Where the paper's
/// edge leaves no room that a printer reaches, a line runs just outside the outer cuts instead.
std::vector<Segment> ticks_round(Rect block, std::span<const Length> columns,
                                 std::span<const Length> rows, const SheetSide& page);

/// For a sheet of `impose_blocks`. Round and other loose pieces need their outlines besides.
struct BlockMarks {
    /// Round each grid and in its gaps. None touches a piece.
    std::vector<Segment> ticks;
    /// The cuts of each honeycomb, once each; with `lines`, those of the grids too.
    std::vector<Segment> cuts;
    /// Between a grid and the next block, to be cut first.
    std::vector<Segment> partings;
};

BlockMarks block_marks(const SheetSide& page, MarkStyle style);

} // namespace playproof::sheet
