#pragma once

#include "spreadsheet/plan.hpp"

namespace playproof::spreadsheet {

/// Where among the grid's rows the table starts: at its header, as that is given or as it looks.
std::size_t start_of_table(const CellGrid& grid, const ReadContext& context);
/// Whether a row is the header again, perhaps with a heading or two changed.
bool echoes(const GridRow& row, const GridRow& header);
bool is_sentence(std::string_view text);

} // namespace playproof::spreadsheet
