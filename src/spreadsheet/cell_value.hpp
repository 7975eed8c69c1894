#pragma once

#include "spreadsheet/plan.hpp"

namespace playproof::spreadsheet {

/// The number in a cell, such as "12", "+1", "1,5", "1 200" or "25%", but not the code "007".
/// `mark` is its column's decimal mark, or 0 if that is not known.
std::optional<double> number_in(const Cell& cell, char mark);
/// "1.234" is a thousand times more in some countries than in others.
bool depends_on_mark(const Cell& cell);
bool is_numeric(const Cell& cell);
/// "3", "3.0" or "x3".
std::optional<std::int64_t> read_count(const Cell& cell, char mark = '.');
/// "#REF!" and its kin.
bool is_formula_error(std::string_view text);
bool is_picture_path(std::string_view text);

/// The mark by which to read a column: its own, or else the point, unless semicolons suggest a
/// country where that marks thousands.
char mark_for(const GridColumn& column, const CellGrid& grid);
/// Sets the field's value, and how it is shown where that differs.
void read_value(const Cell& cell, const GridColumn& column, const CellGrid& grid, Field& field);

} // namespace playproof::spreadsheet
