#pragma once

#include "spreadsheet/columns.hpp"

namespace playproof::spreadsheet {

/// The cards of a table, with every problem in its cells reported.
CardTable read_cards(const HeadedGrid& table, const GridColumn* counts, const ReadContext& context,
                     Diagnostics& diagnostics);

} // namespace playproof::spreadsheet
