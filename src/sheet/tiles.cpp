#include "sheet/frame.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace playproof::sheet {
namespace {

/// Fills rows from the left, and sheets from the top. Taller pieces come first.
std::vector<Filling> fill_shelves(std::span<const Piece> pieces, std::span<const std::size_t> order,
                                  Size room, const PageSetup& settings) {
    const Length gap = settings.gap;
    std::vector<Filling> sheets;
    Point next;
    for (const std::size_t index : order) {
        const Size size = pieces[index].size;
        if (!sheets.empty() && next.x + size.width > room.width + tolerance) {
            next = {{}, sheets.back().size.height + gap};
        }
        if (sheets.empty() || next.y + size.height > room.height + tolerance) {
            sheets.emplace_back();
            next = {};
        }
        const Rect trim{next.x, next.y, size.width, size.height};
        Filling& sheet = sheets.back();
        sheet.slots.push_back(
            {.piece = index, .trim = trim, .ink = trim.grown(std::min(settings.bleed, gap / 2))});
        sheet.size = {std::max(sheet.size.width, trim.right()),
                      std::max(sheet.size.height, trim.bottom())};
        next.x = trim.right() + gap;
    }
    return sheets;
}

Point corner_of(Size filled, const Frame& frame, Sides sides) {
    const Rect block = position_block(filled, frame, sides);
    // A part-filled sheet starts near the top, which leaves a usable offcut.
    if (sides != Sides::fold) return {block.x, std::min(block.y, frame.area.y + 10_mm)};
    return {block.x, frame.mirrors_columns ? block.y : frame.page.height - block.bottom()};
}

void add_filling(std::vector<SheetSide>& pages, Filling filling, std::span<const Piece> pieces,
                 const Frame& frame, const PageSetup& settings) {
    const Point corner = corner_of(filling.size, frame, settings.sides);
    const auto move = [&](auto& what) {
        what.x += corner.x;
        what.y += corner.y;
    };
    for (Placement& slot : filling.slots) {
        move(slot.trim);
        move(slot.ink);
        std::ranges::for_each(slot.ink_corners, move);
    }
    for (Block& block : filling.blocks) move(block.bounds);
    add_sheet(pages,
              {.size = frame.page,
               .slots = std::move(filling.slots),
               .blocks = std::move(filling.blocks)},
              pieces, frame, settings);
}

} // namespace

std::vector<SheetSide> impose_filled(std::span<const Piece> pieces, const PageSetup& settings,
                                     const Filler& fill) {
    std::vector<std::size_t> waiting(pieces.size());
    std::iota(waiting.begin(), waiting.end(), 0);
    std::ranges::stable_sort(waiting, std::greater{},
                             [&](std::size_t index) { return pieces[index].size.height; });
    std::vector<SheetSide> pages;
    // Each turn takes the frame that holds the most pieces, and of those the fewest sheets.
    while (!waiting.empty()) {
        Frame best_frame;
        std::vector<Filling> best;
        std::vector<std::size_t> best_left = waiting;
        for (const Frame& frame : frames(settings)) {
            std::vector<std::size_t> taken, left;
            for (const std::size_t index : waiting) {
                (fits(pieces[index].size, frame.area.size()) ? taken : left).push_back(index);
            }
            auto sheets = fill(taken, frame.area.size());
            if (std::pair(left.size(), sheets.size()) < std::pair(best_left.size(), best.size())) {
                best_frame = frame;
                best = std::move(sheets);
                best_left = std::move(left);
            }
        }
        if (best.empty()) throw std::logic_error("a tile is larger than the paper");
        for (Filling& each : best)
            add_filling(pages, std::move(each), pieces, best_frame, settings);
        waiting = std::move(best_left);
    }
    return pages;
}

std::vector<SheetSide> impose_tiles(std::span<const Piece> pieces, const PageSetup& settings) {
    return impose_filled(pieces, settings, [&](std::span<const std::size_t> order, Size room) {
        return fill_shelves(pieces, order, room, settings);
    });
}

} // namespace playproof::sheet
