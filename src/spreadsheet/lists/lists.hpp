#pragma once

// Lists of cards that are no spreadsheets: records in JSON, YAML or TOML, and Markdown tables.
// Each list of a file becomes a grid, as each sheet of a workbook does.

#include "spreadsheet/grid.hpp"

namespace playproof::spreadsheet {

constexpr std::size_t largest_list_file = 16 * mebibyte;

bool has_list_ending(const fs::path& file);
/// The same, except for a TOML file that is a game or a layout.
bool is_list_file(const fs::path& file);

/// In the format that the file's ending names. Throws a Failure if it holds no list.
std::vector<CellGrid> read_lists(const SourcePtr& source, ReadContext& context);

} // namespace playproof::spreadsheet
