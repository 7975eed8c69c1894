#pragma once

#include "spreadsheet/grid.hpp"

#include <map>
#include <span>

namespace playproof::spreadsheet {

struct GridColumn {
    int number = 0;
    std::string label; ///< its heading, or "Column C" where it has none
    std::string name;  ///< of its field
    bool headed = true;
    /// For `risk.3`: the map's label and the key "3". The name is then the map's.
    std::string map_label, key;
    Place place;
};

/// A grid whose header is known.
struct HeadedGrid {
    const CellGrid& grid;
    const GridRow* header = nullptr; ///< null when it has none
    std::span<const GridRow> body;
    std::map<int, GridColumn> columns; ///< those with a heading or a value

    /// The filled cells of one column, from as many rows as it takes to judge it.
    std::vector<const Cell*> cells_of(const GridColumn& column) const;
};

/// Finds the header and names the columns. Nothing, with a refusal, if the table seems to have no
/// header or no cards.
std::optional<HeadedGrid> find_table(const CellGrid& grid, const ReadContext& context,
                                     Diagnostics& diagnostics);

} // namespace playproof::spreadsheet
