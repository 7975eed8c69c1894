#include "finished/pdf/grid.hpp"
#include "finished/sizes.hpp"

#include <algorithm>
#include <cmath>

namespace playproof::finished {
namespace {

constexpr std::size_t most_panels = 600;
/// A page's ground, a table and its rows may each lie behind the cards.
constexpr int most_grounds = 8;

double area_of(const Rect& box) { return box.width.mm() * box.height.mm(); }

/// The largest first, each place once.
std::vector<Rect> panels_of(const PageView& page) {
    std::vector<Rect> all;
    for (const Mark& mark : page.marks()) {
        if (is_panel(mark)) all.push_back(mark.box);
    }
    std::ranges::stable_sort(all, std::greater{}, area_of);
    std::vector<Rect> panels;
    for (const Rect& box : all) {
        const auto is_same = [&](const Rect& other) { return face::coincide(box, other, 0.3_mm); };
        if (panels.size() < most_panels && std::ranges::none_of(panels, is_same))
            panels.push_back(box);
    }
    return panels;
}

/// Those that lie in no other, and are about as large as the largest.
std::vector<Rect> outermost(const std::vector<Rect>& panels) {
    std::vector<Rect> outer;
    for (const Rect& box : panels) {
        const auto holds = [&](const Rect& other) { return lies_inside(box, other.grown(0.5_mm)); };
        if (are_alike(box.size(), panels.front().size(), 6.5_mm) &&
            std::ranges::none_of(outer, holds))
            outer.push_back(box);
    }
    return outer;
}

/// Cards that share their cuts may have bleed only where they have no neighbour.
std::vector<Rect> without_outer_bleed(const std::vector<Rect>& boxes, Length bleed) {
    std::vector<Rect> cells;
    for (const Rect& box : boxes) {
        const auto free = [&](double across, double down) {
            const Rect beside{box.centre().x + (box.width / 2 + 0.2_mm) * across,
                              box.centre().y + (box.height / 2 + 0.2_mm) * down};
            const auto is_there = [&](const Rect& other) { return touches(other, beside); };
            return std::ranges::any_of(boxes, is_there) ? Length() : bleed;
        };
        const Length left = free(-1, 0), top = free(0, -1);
        cells.push_back({box.x + left, box.y + top, box.width - left - free(1, 0),
                         box.height - top - free(0, 1)});
    }
    return cells;
}

bool are_cards(const std::vector<Rect>& cells, Length leeway) {
    const Size size = cells.front().size();
    if (std::max(size.width / size.height, size.height / size.width) > 2.05) return false;
    return std::ranges::all_of(cells, [&](const Rect& cell) {
        const auto meets = [&](const Rect& other) {
            return touches(cell.grown(-leeway * 2), other);
        };
        return are_alike(cell.size(), size, leeway) && std::ranges::count_if(cells, meets) == 1;
    });
}

std::vector<Rect> cards_among_panels(const std::vector<Rect>& boxes, Length leeway) {
    std::vector<Rect> found;
    const Size most = boxes.front().size(), least = boxes.back().size();
    for (const Length bleed :
         {Length(), most.width - least.width, most.height - least.height, 1_mm}) {
        const std::vector<Rect> cells = without_outer_bleed(boxes, bleed);
        if (bleed < Length() || !are_cards(cells, leeway)) continue;
        const bool is_usual_card = !usual_cards(cells.front().size(), leeway).empty();
        const bool was_guessed = bleed == 1_mm;
        if (is_usual_card && (!was_guessed || boxes.size() > 1)) return cells;
        if (found.empty() && !was_guessed) found = cells;
    }
    return found;
}

/// If only one grid of usual cards makes up the box.
std::vector<Rect> cards_in_block(const Rect& block, Length leeway) {
    constexpr int most_across = 10;
    std::vector<Rect> cells;
    for (int columns = 1; columns <= most_across; ++columns) {
        for (int rows = columns == 1 ? 2 : 1; rows <= most_across; ++rows) {
            const Size size{block.width / columns, block.height / rows};
            const std::vector<CardSize> cards = usual_cards(size, leeway);
            if (cards.empty() || parse_size(size_text(cards.front().trim))) continue;
            const Size whole = grown_by(cards.front().trim, cards.front().bleed);
            if (!are_alike({whole.width * columns, whole.height * rows}, block.size(), leeway))
                continue;
            if (!cells.empty()) return {};
            for (int at = 0; at < columns * rows; ++at) {
                const std::div_t place = std::div(at, columns);
                cells.push_back({block.x + size.width * place.rem,
                                 block.y + size.height * place.quot, size.width, size.height});
            }
        }
    }
    return cells;
}

} // namespace

std::optional<Grid> grid_by_panels(const PageView& page) {
    std::vector<Rect> panels = panels_of(page);
    std::optional<Grid> unusual;
    for (int ground = 0; ground < most_grounds && !panels.empty(); ++ground) {
        const std::vector<Rect> outer = outermost(panels);
        Grid grid{Evidence::outlines, cards_among_panels(outer, page.leeway()), page.size()};
        std::erase_if(panels, [&](const Rect& box) { return std::ranges::count(outer, box) > 0; });
        if (grid.cells.empty()) continue;
        sort_for_reading(grid.cells);
        const auto area = [](const Grid& each) {
            return area_of(each.cells.front()) * static_cast<double>(each.cells.size());
        };
        // What covers much less than an earlier grid is the art on its cards.
        if (unusual && area(grid) < area(*unusual) * 0.85) break;
        if (!usual_cards(grid.cells.front().size(), page.leeway()).empty()) return grid;
        if (!unusual && grid.cells.size() > 1) unusual = grid;
    }
    if (!page.scan) return unusual;
    for (const Rect& block : {inked_block(page).value_or(Rect()), page.content->whole()}) {
        Grid grid{Evidence::block, cards_in_block(block, page.leeway()), page.size()};
        if (!grid.cells.empty() && misfits(grid, page) == 0) return grid;
    }
    return unusual;
}

} // namespace playproof::finished
