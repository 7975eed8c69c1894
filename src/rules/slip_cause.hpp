#pragma once

#include "rules/failed_line.hpp"

namespace playproof::rules {

/// Adds to an error of the script what caused it, where that can be told: a card's cell, a pass,
/// an empty zone. Where it cannot be told for sure, nothing is added.
void add_cause(lua_State* failed_thread, Fault& fault);

/// Such as `the cost of Sage is "two" (cards.csv:3, cell C3)`.
std::string describe_cell(const Catalogue& catalogue, const CardCell& cell);

} // namespace playproof::rules
