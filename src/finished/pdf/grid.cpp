#include "finished/pdf/grid.hpp"

#include "face/finished/own_bleed.hpp"
#include "finished/sizes.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::finished {
namespace {

/// A heading and a footer have no more, where a page of rules has.
constexpr std::uint32_t most_letters_beside_cards = 600;
constexpr Length widest_bleed = 3.6_mm;

/// Where columns, or rows, start.
std::vector<Length> starts_of(const std::vector<Rect>& cells, Length Rect::*edge) {
    std::vector<Length> starts;
    for (const Rect& cell : cells) starts.push_back(cell.*edge);
    std::ranges::sort(starts);
    const auto twins = std::ranges::unique(starts, [](Length a, Length b) { return b - a < 5_mm; });
    starts.erase(twins.begin(), twins.end());
    return starts;
}

bool is_usual(const Grid& grid, Length leeway) {
    return !usual_cards(grid.cells.front().size(), leeway).empty();
}

/// Boxes of no usual size at the pitch of usual cards are frames inside cards with white edges.
bool holds_frames(const Grid& grid, Length leeway) {
    const std::vector<Length> lefts = starts_of(grid.cells, &Rect::x),
                              tops = starts_of(grid.cells, &Rect::y);
    return lefts.size() > 1 && tops.size() > 1 &&
           !usual_cards({lefts[1] - lefts[0], tops[1] - tops[0]}, leeway, Length()).empty();
}

/// A few small boxes, or any among other text, are more likely a table, or the pictures in a
/// rulebook.
bool may_be_unusual_cards(const Grid& grid, const PageView& page) {
    const Length leeway = page.leeway();

    const auto is_stray_text = [&](const Mark& mark) {
        const auto holds = [&](const Rect& cell) { return touches(cell.grown(5_mm), mark.box); };
        return mark.kind == Mark::Kind::text && lies_inside(mark.box, page.body()) &&
               std::ranges::none_of(grid.cells, holds);
    };
    if (std::ranges::any_of(page.marks(), is_stray_text)) return false;
    const Size cell = grid.cells.front().size();
    const double share = static_cast<double>(grid.cells.size()) * (cell.width / grid.page.width) *
                         (cell.height / grid.page.height);
    return share > 0.22 && (grid.evidence == Evidence::ticks ||
                            (grid.cells.size() > 1 && !holds_frames(grid, leeway)));
}

bool follows_the_cuts(const Rect& box, const std::vector<Rect>& cells) {
    const auto meets = [&](const auto& edge_of) {
        return std::ranges::any_of(cells, [&](const Rect& cell) {
            return distance_between(edge_of(cell), edge_of(box)) <= widest_bleed;
        });
    };
    return meets([](const Rect& each) { return each.x; }) &&
           meets([](const Rect& each) { return each.y; }) &&
           meets([](const Rect& each) { return each.right(); }) &&
           meets([](const Rect& each) { return each.bottom(); });
}

Size block_size(Size cell, GridShape shape, Point gap) {
    return {(cell.width + gap.x) * shape.columns - gap.x,
            (cell.height + gap.y) * shape.rows - gap.y};
}

/// Nothing if cards of that size do not fit so.
std::optional<Rect> place_of_block(Size block, Size page, const std::optional<Rect>& inked,
                                   const Settings& settings) {
    const Rect paper = Rect{{}, {}, page.width, page.height};
    Point centre = paper.centre();
    if (settings.corner) {
        centre = {settings.corner->x + block.width / 2, settings.corner->y + block.height / 2};
    } else if (inked && are_alike(inked->size(), block, 1.5_mm)) {
        centre = inked->centre();
    }
    const Rect placed{centre.x - block.width / 2, centre.y - block.height / 2, block.width,
                      block.height};
    const bool fits = lies_inside(placed, paper.grown(0.5_mm));
    // A sheet that was saved without its resolution has the right shape at the wrong size.
    for (const Rect& whole : {inked.value_or(paper), paper}) {
        const bool is_scaled = !fits || (inked && inked->width > block.width * 1.15);
        if (!settings.corner && is_scaled && whole.width > block.width * 0.85 &&
            face::has_shape_of({whole.width.pt(), whole.height.pt()}, block, {}))
            return whole;
    }
    return fits ? std::optional(placed) : std::nullopt;
}

bool halves_the_page(const Rect& line, Size page, Mirror way) {
    const bool is_down = way == Mirror::columns;
    return (is_down ? line.height / page.height : line.width / page.width) > 0.55 &&
           (is_down ? distance_between(line.x, page.width / 2)
                    : distance_between(line.y, page.height / 2)) < 1_mm;
}

std::optional<Mirror> lone_middle_line(const PageView& page, bool only_dashed) {
    std::optional<Mirror> found;
    for (const Mark& mark : page.marks()) {
        if (mark.kind != Mark::Kind::rule || (only_dashed && !mark.is_dashed) ||
            std::max(mark.box.width, mark.box.height) <
                std::min(page.size().width, page.size().height) * 0.55)
            continue;
        const Mirror way = mark.box.width < mark.box.height ? Mirror::columns : Mirror::rows;
        // Among other long lines, it is only one more to cut along.
        if (!halves_the_page(mark.box, page.size(), way) || found.value_or(way) != way)
            return std::nullopt;
        found = way;
    }
    return found;
}

} // namespace

GridShape Grid::shape() const {
    return {static_cast<int>(starts_of(cells, &Rect::x).size()),
            static_cast<int>(starts_of(cells, &Rect::y).size())};
}

Grid Grid::mirrored_by(Mirror mirror) const {
    Grid other = *this;
    for (Rect& cell : other.cells) cell = mirrored(cell, page, mirror);
    sort_for_reading(other.cells);
    return other;
}

void sort_for_reading(std::vector<Rect>& cells) {
    const std::vector<Length> tops = starts_of(cells, &Rect::y);
    std::ranges::sort(cells, {}, [&](const Rect& cell) {
        return std::pair(std::ranges::upper_bound(tops, cell.y) - tops.begin(), cell.x);
    });
}

bool is_the_fold(const Mark& mark, Size page, Mirror fold) {
    return mark.kind == Mark::Kind::rule && mark.is_dashed && halves_the_page(mark.box, page, fold);
}

std::optional<Mirror> fold_of(const PageView& page) { return lone_middle_line(page, true); }

std::optional<Mirror> middle_line_of(const PageView& page) { return lone_middle_line(page, false); }

Grid with_folded_half(Grid grid, const PageView& page) {
    const auto fold = fold_of(page);
    if (!fold) return grid;
    const std::vector<Rect> own = grid.cells;
    for (const Rect& other : grid.mirrored_by(*fold).cells) {
        const auto is_there = [&](const Rect& cell) { return touches(cell, other.grown(-2_mm)); };
        if (std::ranges::none_of(own, is_there)) grid.cells.push_back(other);
    }
    sort_for_reading(grid.cells);
    return grid;
}

int misfits(const Grid& grid, const PageView& page) {
    Rect all = grid.cells.front();
    for (const Rect& cell : grid.cells) all = face::united(all, cell);
    int count = 0;
    std::uint32_t letters_beside = 0;
    for (const Mark& mark : page.marks()) {
        const bool is_text = mark.kind == Mark::Kind::text && !mark.is_unseen;
        if (!is_text && (!is_panel(mark) || mark.is_white)) continue;
        // Where a font's widths are a guess, only the start of its text is sure.
        const bool is_vague = is_text && mark.slack > page.size().width && mark.anchors;
        const Rect box = is_vague ? Rect{(*mark.anchors)[0].x, (*mark.anchors)[0].y} : mark.box;
        const auto holds = [&](const Rect& cell) {
            return lies_inside(box, cell.grown(widest_bleed));
        };
        const auto cuts = [&](const Rect& cell) { return touches(box, cell.grown(-widest_bleed)); };
        if (std::ranges::any_of(grid.cells, holds)) continue;
        if (is_text) letters_beside += mark.amount;
        const bool is_between =
            is_text && grid.evidence == Evidence::outlines && lies_inside(box, all);
        const bool is_ground =
            !is_text && (lies_inside(all.grown(-1_mm), box) || follows_the_cuts(box, grid.cells));
        if (is_between || (!is_ground && std::ranges::any_of(grid.cells, cuts))) ++count;
    }
    return count + (letters_beside > most_letters_beside_cards ? 1 : 0);
}

bool is_borne_out(const Grid& grid, const PageView& page) {
    return std::ranges::any_of(page.marks(), [&](const Mark& mark) {
        return is_panel(mark) && follows_the_cuts(mark.box, grid.cells);
    });
}

std::optional<Grid> own_grid(const PageView& page) {
    std::optional<Grid> best;
    const auto merit = [&](const Grid& grid) {
        return std::tuple(grid.evidence == Evidence::ticks, is_usual(grid, page.leeway()),
                          grid.evidence != Evidence::block, grid.cells.front().width);
    };
    for (const auto find : {grid_by_lines, grid_by_panels}) {
        std::optional<Grid> grid = find(page);
        if (!grid) continue;
        grid = with_folded_half(std::move(*grid), page);
        if (!is_usual(*grid, page.leeway()) && !may_be_unusual_cards(*grid, page)) continue;
        // Art may overrun its card, which marks are proof against; prose across them is not.
        const int allowed =
            grid->evidence == Evidence::ticks ? static_cast<int>(grid->cells.size()) - 1 : 0;
        if (misfits(*grid, page) <= allowed && (!best || merit(*grid) > merit(*best))) best = grid;
    }
    return best;
}

std::optional<Rect> inked_block(const PageView& page) {
    std::optional<Rect> block;
    for (const Mark& mark : page.marks()) {
        const bool is_ground = !page.scan && mark.kind == Mark::Kind::fill &&
                               face::coincide(mark.box, page.content->whole(), 1_mm);
        if (is_panel(mark) && !mark.is_white && !is_ground)
            block = face::united(block.value_or(mark.box), mark.box);
    }
    return block;
}

Grid told_grid(Size page, const std::optional<Rect>& inked, const Settings& settings) {
    const GridShape shape = settings.grid.value();
    Point gap = settings.gap.value_or(Point());
    std::optional<Rect> block;
    if (settings.size) {
        const Size card = grown_by(*settings.size, settings.bleed.value_or(Length()));
        for (const Size cell : {card, card.turned()}) {
            const Size size = block_size(cell, shape, gap);
            block = place_of_block(size, page, inked, settings);
            if (!block) continue;
            gap = {gap.x * (block->width / size.width), gap.y * (block->width / size.width)};
            break;
        }
    } else if (settings.corner) {
        const auto [x, y] = *settings.corner;
        block = {x, y, page.width - x * 2, page.height - y * 2};
    } else {
        block = shape == GridShape{1, 1} ? Rect{{}, {}, page.width, page.height} : inked;
    }
    const Size cell = !block ? Size()
                             : Size{(block->width + gap.x) / shape.columns - gap.x,
                                    (block->height + gap.y) / shape.rows - gap.y};
    if (std::min(cell.width, cell.height) < 5_mm) {
        throw Failure(
            Code::no_grid,
            fmt::format("{} by {} cards{} cannot be placed on a page of {}", shape.columns,
                        shape.rows, settings.size ? " of " + to_text(*settings.size) : "",
                        to_text(page)),
            settings.place,
            settings.size ? "check the size and the grid, whose columns come first"
                          : "give their size too, such as " + settings.typed("size", "poker"));
    }
    Grid grid{Evidence::told, {}, page};
    for (int row = 0; row < shape.rows; ++row) {
        for (int column = 0; column < shape.columns; ++column) {
            grid.cells.push_back({block->x + (cell.width + gap.x) * column,
                                  block->y + (cell.height + gap.y) * row, cell.width, cell.height});
        }
    }
    return grid;
}

} // namespace playproof::finished
