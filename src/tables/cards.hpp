#pragma once

#include "tables/columns.hpp"

namespace playproof::tables {

/// The cards of a table, with every problem in its cells reported.
CardTable read_cards(const Table& table, const Column* counts, const Reading& reading,
                     Diagnostics& diagnostics);

} // namespace playproof::tables
