#pragma once

#include "spreadsheet/columns.hpp"

namespace playproof::spreadsheet {

/// The cards of a table, with every problem in its cells reported.
CardTable read_cards(const Table& table, const Column* counts, const Reading& reading,
                     Diagnostics& diagnostics);

} // namespace playproof::spreadsheet
