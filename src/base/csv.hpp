#pragma once

#include "base/value.hpp"

namespace playproof {

/// Rows of maps as a CSV file that spreadsheets open as it is, and in which text stays text.
/// The first column is "format".
std::string to_csv(int format, const std::vector<std::string>& columns, const Value::List& rows);

} // namespace playproof
