#pragma once

#include "spreadsheet/grid.hpp"

#include <span>
#include <unordered_map>

namespace playproof::spreadsheet {

using Rows = std::span<const GridRow>;
/// How often each text occurs.
using TextCounts = std::unordered_map<std::string_view, int>;

/// What the cells of one column hold, gathered once for every decision that needs it. It points
/// into them, so it must not outlive their grid.
struct Survey {
    int filled = 0, numbers = 0, flags = 0, lists = 0;
    int points = 0, commas = 0;       ///< numbers that only one decimal mark explains
    bool rises = true;                ///< each number is above the one before
    TextCounts texts;                 ///< the first 200 different ones
    std::vector<std::int64_t> counts; ///< from the cells that could be counts
};

} // namespace playproof::spreadsheet
