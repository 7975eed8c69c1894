#pragma once

#include "spreadsheet/columns.hpp"

namespace playproof::spreadsheet {

/// The column that the settings name, by its heading or else its letter.
const Column* named_count_column(const Table& table, const std::string& name);

/// The column of copies, found by its heading and never by its position; null for one of each.
/// Says which it was, and asks where it cannot tell.
const Column* find_count_column(const Table& table, const Reading& reading,
                                Diagnostics& diagnostics);

} // namespace playproof::spreadsheet
