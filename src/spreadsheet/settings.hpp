#pragma once

// The settings `header`, `range` and `columns`, checked and taken apart.

#include "game/reading.hpp"

#include <limits>
#include <optional>

namespace playproof::spreadsheet {

class ReadContext;

struct CellRange {
    static constexpr int open = std::numeric_limits<int>::max();
    int left = 1, top = 1, right = open, bottom = open;

    /// "B3:H40", or "B3:H" without a last row.
    std::string to_text() const;
};

/// What `columns` says of one column.
struct ColumnSetting {
    std::string name; ///< its heading, field or letter
    bool is_skipped = false;
    std::optional<ColumnType> type;
    char decimal_mark = '\0';
};

// Each throws a Failure if its setting is malformed.
void check_header_setting(const ReadContext& context);
CellRange read_range_setting(const ReadContext& context);
std::vector<ColumnSetting> read_columns_setting(const ReadContext& context);

} // namespace playproof::spreadsheet
