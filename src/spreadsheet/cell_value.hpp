#pragma once

#include "spreadsheet/grid.hpp"

#include <span>

namespace playproof::spreadsheet {

/// What separates the units from the tenths.
enum class DecimalMark : std::uint8_t { unknown, point, comma };

/// From the numbers that leave no doubt, such as "1,5", and else from the delimiter.
DecimalMark find_decimal_mark(std::span<const GridRow> rows, char delimiter);

/// "12", "+1", "1,5", "1 200" or "25%". Not "007", which is a code.
std::optional<double> typed_number(std::string_view text, DecimalMark mark);
/// "1.234" is a thousand times more in some countries than in others.
bool depends_on_mark(std::string_view text);
bool is_numeric(const Cell& cell);
/// "3", "3.0" or "x3".
std::optional<std::int64_t> read_count(const Cell& cell, DecimalMark mark = DecimalMark::point);
/// "#REF!" and its kin.
bool is_formula_error(std::string_view text);
bool is_picture_path(std::string_view text);

/// Sets the field's value, and how it is shown where that differs.
void read_value(const Cell& cell, DecimalMark mark, Field& field);

} // namespace playproof::spreadsheet
