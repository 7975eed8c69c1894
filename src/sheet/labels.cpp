#include "sheet/frame.hpp"
#include "sheet/label_sheet.hpp"

#include <algorithm>
#include <utility>

namespace playproof {

Rect LabelSheet::cell(int index) const {
    const int row = index / columns;
    return {corner.x + (label.width + gap.width) * (index % columns),
            corner.y + (label.height + gap.height) * row, label.width, label.height};
}

Rect LabelSheet::bounds() const {
    const Rect last = cell(columns * rows - 1);
    return {corner.x, corner.y, last.right() - corner.x, last.bottom() - corner.y};
}

bool LabelSheet::is_same_as(const LabelSheet& other) const {
    return paper.size == other.paper.size && label == other.label && columns == other.columns &&
           rows == other.rows && bounds() == other.bounds() && is_sticky == other.is_sticky;
}

namespace sheet {
namespace {

bool fits_upright(Size piece, const LabelSheet& labels) {
    return fits(piece, {labels.label.width + label_slack, labels.label.height + label_slack});
}

/// Ink stops halfway to the next label, which may be wanted another day.
Placement on_label(Size size, int index, const LabelSheet& labels, Length bleed) {
    const bool sideways = !fits_upright(size, labels);
    const Rect cell = labels.cell(index);
    const Rect trim = centred(sideways ? size.turned() : size, cell.centre());
    Point from{trim.x - bleed, trim.y - bleed};
    Point to{trim.right() + bleed, trim.bottom() + bleed};
    const int column = index % labels.columns;
    const int row = index / labels.columns;
    if (column > 0) from.x = std::max(from.x, cell.x - labels.gap.width / 2);
    if (row > 0) from.y = std::max(from.y, cell.y - labels.gap.height / 2);
    if (column + 1 < labels.columns) to.x = std::min(to.x, cell.right() + labels.gap.width / 2);
    if (row + 1 < labels.rows) to.y = std::min(to.y, cell.bottom() + labels.gap.height / 2);
    return {
        .trim = trim, .ink = {from.x, from.y, to.x - from.x, to.y - from.y}, .sideways = sideways};
}

} // namespace

bool fits_on_label(Size piece, const LabelSheet& labels) {
    return fits_upright(piece, labels) || fits_upright(piece.turned(), labels);
}

bool fills_label(Size piece, const LabelSheet& labels) {
    const Size laid = fits_upright(piece, labels) ? piece : piece.turned();
    return fits_upright(laid, labels) &&
           fits(labels.label, {laid.width + label_slack, laid.height + label_slack});
}

std::vector<SheetSide> impose_labels(std::span<const Piece> pieces, const LabelSheet& labels,
                                     const PageSetup& settings) {
    const bool backs_apart = labels.is_sticky && settings.sides != Sides::fronts;
    PageSetup feed = settings;
    if (labels.is_sticky) feed.sides = Sides::fronts;
    const Size page = labels.paper.size;
    const Frame frame{page, labels.bounds(), mirrors_columns(page, settings.flip)};

    std::vector<SheetSide> pages;
    SheetSide fronts{.size = page};
    int next = labels.skip;
    const auto finish_sheet = [&] {
        add_sheet(pages, std::exchange(fronts, {.size = page}), pieces, frame, feed);
        next = 0;
    };
    const auto add = [&](std::size_t piece, bool is_back) {
        fronts.slots.push_back(on_label(pieces[piece].size, next, labels, settings.bleed));
        fronts.slots.back().piece = piece;
        fronts.slots.back().is_back = is_back;
        if (++next == labels.columns * labels.rows) finish_sheet();
    };
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        add(piece, false);
        if (backs_apart && pieces[piece].has_back) add(piece, true);
    }
    if (!fronts.slots.empty()) finish_sheet();
    return pages;
}

} // namespace sheet
} // namespace playproof
