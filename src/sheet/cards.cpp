#include "sheet/cells.hpp"
#include "sheet/frame.hpp"

#include <algorithm>
#include <stdexcept>

namespace playproof::sheet {
namespace {

struct CardGrid {
    Frame frame;
    Size card;
    std::size_t columns = 0, rows = 0;

    std::size_t capacity() const { return columns * rows; }
};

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
            const Rect block = position_block({span_of(grid.columns, grid.card.width, settings.gap),
                                               span_of(grid.rows, grid.card.height, settings.gap)},
                                              grid.frame, settings.sides);
            const Cells cells{{block.x, block.y}, grid.card,     grid.columns, count,
                              settings.gap,       settings.bleed};
            SheetSide page{.size = grid.frame.page};
            for (std::size_t index = 0; index < count; ++index) {
                page.slots.push_back(cells.at(index));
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
