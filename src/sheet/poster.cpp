#include "sheet/poster.hpp"

#include "sheet/frame.hpp"

#include <cmath>

namespace playproof::sheet {
namespace {

/// Equal parts along one side, each with room for its glue strip. Zero if there is no such room.
int part_count(Length board, Length room) {
    if (board <= room + tolerance) return 1;
    if (room < glue_strip * 3) return 0;
    return static_cast<int>(std::ceil((board - tolerance) / (room - glue_strip)));
}

void add_panel(Poster& poster, const FoldingBoard& board, int column, int row) {
    const Size size{board.size.width / poster.columns, board.size.height / poster.rows};
    const int panel_columns = poster.columns / board.across;
    const int panel_rows = poster.rows / board.down;
    const Rect part{size.width * column, size.height * row, size.width, size.height};
    Rect shown = part;
    if ((column + 1) % panel_columns != 0) {
        shown.width += glue_strip;
        for (const double share : {0.15, 0.85}) {
            poster.targets.push_back({part.right(), part.y + part.height * share});
        }
    }
    if ((row + 1) % panel_rows != 0) {
        shown.height += glue_strip;
        for (const double share : {0.15, 0.85}) {
            poster.targets.push_back({part.x + part.width * share, part.bottom()});
        }
    }
    const Rect on_page = centred(shown.size(), whole(poster.page).centre());
    poster.panels.push_back({column, row, part, shown, {on_page.x - part.x, on_page.y - part.y}});
}

/// Without its pages.
std::optional<Poster> fewest_pages(const FoldingBoard& board, const PageSetup& settings) {
    PageSetup one_sided = settings;
    one_sided.sides = Sides::fronts;
    std::optional<Poster> best;
    for (const Frame& frame : frames(one_sided)) {
        const Poster poster{
            frame.page,
            part_count(board.size.width / board.across, frame.area.width) * board.across,
            part_count(board.size.height / board.down, frame.area.height) * board.down};
        const int pages = poster.columns * poster.rows;
        if (pages > 0 && (!best || pages < best->columns * best->rows)) best = poster;
    }
    return best;
}

} // namespace

std::int64_t poster_page_count(const FoldingBoard& board, const PageSetup& settings) {
    const auto grid = fewest_pages(board, settings);
    return grid ? grid->columns * grid->rows : 0;
}

std::optional<Poster> tile_board(const FoldingBoard& board, const PageSetup& settings) {
    std::optional<Poster> best = fewest_pages(board, settings);
    if (!best) return best;
    for (int row = 0; row < best->rows; ++row) {
        for (int column = 0; column < best->columns; ++column) add_panel(*best, board, column, row);
    }
    return best;
}

} // namespace playproof::sheet
