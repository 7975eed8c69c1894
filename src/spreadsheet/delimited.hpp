#pragma once

#include "spreadsheet/grid.hpp"

namespace playproof::spreadsheet {

/// CSV, TSV and their kin. Throws a Failure at a quote that is never closed.
CellGrid read_delimited(const SourcePtr& source, ReadContext& context);
/// As the setting takes it, such as "tab".
std::string delimiter_name(char delimiter);

} // namespace playproof::spreadsheet
