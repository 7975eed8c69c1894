#pragma once

#include "spreadsheet/columns.hpp"

namespace playproof::spreadsheet {

/// The rows of the body that are cards. Each of the others, such as a section's title, a repeated
/// header or a row of totals, is reported.
std::vector<const GridRow*> rows_of_cards(const HeadedGrid& table, const GridColumn* counts,
                                          Diagnostics& diagnostics);

} // namespace playproof::spreadsheet
