#pragma once

#include "spreadsheet/plan.hpp"

namespace playproof::spreadsheet {

/// Where among the grid's rows the table starts: at its header, as that is given or as it looks.
std::size_t start_of_table(const CellGrid& grid, const ReadContext& context);

/// How far a row repeats the header, from its first cell on.
enum class Echo : std::uint8_t {
    none,
    partial, ///< it has another of its headings in place
    whole,   ///< perhaps with a heading or two changed
};
Echo echo_of(const GridRow& row, const GridRow& header);
inline bool echoes(const GridRow& row, const GridRow& header) {
    return echo_of(row, header) == Echo::whole;
}
/// A number or a sentence, which no heading is.
bool suits_a_card(const Cell& cell);

} // namespace playproof::spreadsheet
