#include "sheet/frame.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace playproof::sheet {
namespace {

/// Fronts measured from the corner of their block.
struct Shelves {
    std::vector<Placement> slots;
    Size block;
};

/// Fills rows from the left, and sheets from the top. Taller pieces come first.
std::vector<Shelves> fill_shelves(std::span<const Piece> pieces, std::span<const std::size_t> order,
                                  Size room, Length gap) {
    std::vector<Shelves> sheets;
    Point next;
    for (const std::size_t index : order) {
        const Size size = pieces[index].size;
        if (!sheets.empty() && next.x + size.width > room.width + tolerance) {
            next = {{}, sheets.back().block.height + gap};
        }
        if (sheets.empty() || next.y + size.height > room.height + tolerance) {
            sheets.emplace_back();
            next = {};
        }
        const Rect trim{next.x, next.y, size.width, size.height};
        Shelves& sheet = sheets.back();
        sheet.slots.push_back({.piece = index, .trim = trim});
        sheet.block = {std::max(sheet.block.width, trim.right()),
                       std::max(sheet.block.height, trim.bottom())};
        next.x = trim.right() + gap;
    }
    return sheets;
}

void add_shelves(std::vector<SheetSide>& pages, Shelves shelves, std::span<const Piece> pieces,
                 const Frame& frame, const PageSetup& settings) {
    Rect block = position_block(shelves.block, frame, settings.sides);
    // A part-filled sheet starts near the top, which leaves a usable offcut.
    if (settings.sides != Sides::fold) block.y = std::min(block.y, frame.area.y + 10_mm);
    for (Placement& slot : shelves.slots) {
        slot.trim.x += block.x;
        slot.trim.y += block.y;
        slot.ink = slot.trim.grown(std::min(settings.bleed, settings.gap / 2));
    }
    add_sheet(pages, {.size = frame.page, .slots = std::move(shelves.slots)}, pieces, frame,
              settings);
}

} // namespace

std::vector<SheetSide> impose_tiles(std::span<const Piece> pieces, const PageSetup& settings) {
    std::vector<std::size_t> waiting(pieces.size());
    std::iota(waiting.begin(), waiting.end(), 0);
    std::ranges::stable_sort(waiting, std::greater{},
                             [&](std::size_t index) { return pieces[index].size.height; });
    std::vector<SheetSide> pages;
    // Each turn takes the frame that holds the most pieces, and of those the fewest sheets.
    while (!waiting.empty()) {
        Frame best_frame;
        std::vector<Shelves> best;
        std::vector<std::size_t> best_left = waiting;
        for (const Frame& frame : frames(settings)) {
            std::vector<std::size_t> taken, left;
            for (const std::size_t index : waiting) {
                (fits(pieces[index].size, frame.area.size()) ? taken : left).push_back(index);
            }
            auto sheets = fill_shelves(pieces, taken, frame.area.size(), settings.gap);
            if (std::pair(left.size(), sheets.size()) < std::pair(best_left.size(), best.size())) {
                best_frame = frame;
                best = std::move(sheets);
                best_left = std::move(left);
            }
        }
        if (best.empty()) throw std::logic_error("a tile is larger than the paper");
        for (Shelves& each : best)
            add_shelves(pages, std::move(each), pieces, best_frame, settings);
        waiting = std::move(best_left);
    }
    return pages;
}

} // namespace playproof::sheet
