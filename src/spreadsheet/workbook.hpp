#pragma once

#include "spreadsheet/archive.hpp"
#include "spreadsheet/grid.hpp"

namespace playproof::spreadsheet {

// Both list every sheet, but leave empty those that `is_wanted` turns down.
std::vector<Grid> read_xlsx(Archive& archive, Reading& reading);
std::vector<Grid> read_ods(std::string_view content_xml, Reading& reading);

/// The sheet that the settings name, or else any that is not hidden.
bool is_wanted(const Grid& sheet, const Settings& settings);
/// Starts the next sheet of a workbook.
Grid& add_sheet(std::vector<Grid>& sheets, std::string_view name, const Reading& reading);
Origin origin_of_formula(std::string_view formula);
/// Stands in for the text of a formula that has no result.
constexpr const char* uncalculated_text = "=...";

} // namespace playproof::spreadsheet
