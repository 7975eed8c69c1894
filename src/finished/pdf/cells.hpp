#pragma once

#include "finished/pdf/grid.hpp"

#include <map>

namespace playproof::finished {

/// One side of a card, as it lies on its page.
struct Cell {
    int page = 0;
    Rect box;
    Evidence evidence = Evidence::own;
    Shape shape;
    Length bleed; ///< how far its own art reaches past `box`
    Length corner_radius;
    /// How much of it lies at each quarter turn: its letters, or else its pictures.
    std::array<double, 4> turns{};
    double scan_dpi = 0;
    std::uint64_t look = 0; ///< shared by cells that are much alike
    std::size_t design = 0; ///< shared only by those that are the same
};

/// The quarter turn at which nearly all of it lies, if there is one.
std::optional<int> turn_of(const std::array<double, 4>& turns);

struct CardPage {
    int number = 0;
    Size size;
    std::vector<Cell> cells;
    std::optional<Mirror> fold;
    bool has_ticks = false;
    GridShape grid;
    /// Nothing on it shows that the grid of the page before is its own too.
    bool is_cut_blind = false;
    std::optional<Mirror> middle_line; ///< which may be a fold, though it is not dashed
};

/// Finds which cells of a grid hold a card, and remembers them so as to know their copies.
class CellReader {
public:
    std::vector<Cell> cells_of(const PageView& page, const Grid& grid);
    std::vector<Cell> own_cells(const PageView& page);

private:
    struct Design {
        std::size_t number = 0;
        std::vector<float> places; ///< of its marks, in points from its corner
    };

    bool read_marks(Cell& cell, const PageView& page);
    bool read_pixels(Cell& cell, const Scan& scan);

    std::map<std::uint64_t, std::vector<Design>> designs_;
    std::map<int, std::size_t> own_designs_;
    std::vector<std::vector<int>> scanned_;
    std::size_t design_count_ = 0;
};

} // namespace playproof::finished
