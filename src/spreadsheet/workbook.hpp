#pragma once

#include "spreadsheet/archive.hpp"
#include "spreadsheet/grid.hpp"

namespace playproof::spreadsheet {

/// The limit in bytes for a table with that ending.
std::size_t largest_file_like(const fs::path& file);

// These list every sheet, but leave empty those that `is_wanted` turns down.
std::vector<CellGrid> read_xlsx(Archive& archive, ReadContext& context);
std::vector<CellGrid> read_ods(Archive& archive, ReadContext& context);
/// The flat form, which is one XML file.
std::vector<CellGrid> read_ods(std::string_view content_xml, ReadContext& context);

/// The sheet that the settings name, or else any that is not hidden.
bool is_wanted(const CellGrid& sheet, const ReadOptions& settings);
/// Starts the next sheet of a workbook.
CellGrid& add_worksheet(std::vector<CellGrid>& sheets, std::string_view name,
                        const ReadContext& context);
CellOrigin origin_of_formula(std::string_view formula, int column);
/// Stands in for the text of a formula that has no result.
constexpr const char* uncalculated_text = "=...";

} // namespace playproof::spreadsheet
