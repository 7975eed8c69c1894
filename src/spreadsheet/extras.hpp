#pragma once

// Carries a cell's styled runs, picture or exact value into its field.

#include "game/card.hpp"
#include "spreadsheet/grid.hpp"

namespace playproof::spreadsheet {

/// Whether its file says what type it has, so that nothing is read into its text.
bool has_exact_value(const Cell& cell);
/// For a field whose value has just been read from the cell's text.
void take_extras(const Cell& cell, Field& field);
/// A field of its own for a picture that lies over a filled cell.
std::optional<Field> picture_over(const Cell& cell, const Field& field);

} // namespace playproof::spreadsheet
