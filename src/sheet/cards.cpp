#include "sheet/frame.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace playproof::sheet {
namespace {

struct CardGrid {
    Frame frame;
    Size card;
    std::size_t columns = 0, rows = 0;

    std::size_t capacity() const { return columns * rows; }
};

std::size_t how_many(Length piece, Length room, Length gap) {
    const double count = std::floor((room + gap + tolerance) / (piece + gap));
    return count < 1 ? 0 : static_cast<std::size_t>(count);
}

Length span_of(std::size_t count, Length piece, Length gap) {
    return (piece + gap) * static_cast<double>(count) - gap;
}

CardGrid best_grid(Size card, const PageSetup& settings) {
    if (settings.paper.fits_the_card) {
        const Size page = whole(card).grown(settings.bleed).size();
        return {{page, centred(card, whole(page).centre())}, card, 1, 1};
    }
    CardGrid best;
    for (const Frame& frame : frames(settings)) {
        const CardGrid grid{frame, card, how_many(card.width, frame.area.width, settings.gap),
                            how_many(card.height, frame.area.height, settings.gap)};
        if (grid.capacity() > best.capacity()) best = grid;
    }
    if (best.capacity() == 0) throw std::logic_error("a card is larger than the paper");
    return best;
}

/// The first `count` cells are filled; bleed stops halfway to a neighbour.
Placement cell(const CardGrid& grid, std::size_t index, std::size_t count,
               const PageSetup& settings) {
    const Rect block = position_block({span_of(grid.columns, grid.card.width, settings.gap),
                                       span_of(grid.rows, grid.card.height, settings.gap)},
                                      grid.frame, settings.sides);
    const std::size_t column = index % grid.columns;
    const std::size_t row = index / grid.columns;
    const Rect trim{block.x + (grid.card.width + settings.gap) * static_cast<double>(column),
                    block.y + (grid.card.height + settings.gap) * static_cast<double>(row),
                    grid.card.width, grid.card.height};
    const auto reach = [&](bool has_neighbour) {
        return has_neighbour ? std::min(settings.bleed, settings.gap / 2) : settings.bleed;
    };
    const Length left = reach(column > 0);
    const Length top = reach(row > 0);
    const Length right = reach(column + 1 < grid.columns && index + 1 < count);
    const Length bottom = reach(index + grid.columns < count);
    return {.trim = trim,
            .ink = {trim.x - left, trim.y - top, trim.width + left + right,
                    trim.height + top + bottom}};
}

std::vector<std::vector<std::size_t>> by_size(std::span<const Piece> pieces) {
    std::vector<std::vector<std::size_t>> groups;
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        const Size size = pieces[index].size;
        const auto group = std::ranges::find_if(groups, [&](const auto& members) {
            const Size other = pieces[members.front()].size;
            return fits(size, other) && fits(other, size);
        });
        (group == groups.end() ? groups.emplace_back() : *group).push_back(index);
    }
    return groups;
}

} // namespace

std::vector<SheetSide> impose_cards(std::span<const Piece> pieces, const PageSetup& settings) {
    std::vector<SheetSide> pages;
    for (const auto& group : by_size(pieces)) {
        const CardGrid grid = best_grid(pieces[group.front()].size, settings);
        for (std::size_t first = 0; first < group.size(); first += grid.capacity()) {
            const std::size_t count = std::min(grid.capacity(), group.size() - first);
            SheetSide page{.size = grid.frame.page};
            for (std::size_t index = 0; index < count; ++index) {
                page.slots.push_back(cell(grid, index, count, settings));
                page.slots.back().piece = group[first + index];
            }
            if (grid.capacity() == 1 && settings.sides != Sides::fold) {
                page.trim_box = page.slots.front().trim;
            }
            add_sheet(pages, std::move(page), pieces, grid.frame, settings);
        }
    }
    return pages;
}

} // namespace playproof::sheet
