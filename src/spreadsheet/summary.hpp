#pragma once

// Says what was decided about a table, as the settings that would decide the same.

#include "spreadsheet/plan.hpp"

namespace playproof::spreadsheet {

/// `has_sheets` is whether the file has a sheet to choose.
Reading reading_of(const TablePlan& table, bool has_sheets, const ReadContext& context);
/// The one note that shows how all the tables of a file were read.
void note_readings(const std::vector<Reading>& readings, ReadContext& context);

} // namespace playproof::spreadsheet
