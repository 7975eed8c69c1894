#pragma once

#include "base/place.hpp"
#include "base/value.hpp"

namespace playproof {

/// What a column holds. Each cell is still read for what it is, so a stray `l` among numbers stays
/// text; only a column that is declared as text turns numbers into text.
enum class ColumnType : std::uint8_t {
    text,
    number, ///< in most of its cells
    flag,   ///< true or false, in most of its cells
    mixed,  ///< mostly text, with some numbers or flags
};

struct ColumnReading {
    int number = 0;      ///< 1 for column A
    std::string heading; ///< or "Column C" where it has none
    std::string field;   ///< "risk.3" for a key of a map
    ColumnType type = ColumnType::text;
    char decimal_mark = '\0'; ///< '.' or ',', where its cells or a setting say which
    bool is_declared = false; ///< by `columns`
};

/// One thing that was decided about a table, as the setting that says so.
struct ReadingChoice {
    std::string key; ///< such as "count_column"
    Value value;
    std::string remark;
    /// The value for a game file, which still suits the table once it has grown. Nothing if there
    /// is none, or if the choice is in doubt.
    Value lasting;
    bool is_given = false; ///< by the user, rather than found
};

/// How a table was read: what was decided about it, and the settings that would say so.
struct Reading {
    fs::path file;
    std::vector<ReadingChoice> choices;
    std::vector<ColumnReading> columns; ///< those that became fields, from the left

    /// Null if no column gave that field.
    const ColumnReading* column(std::string_view field) const;
    Value to_json() const;
};

/// As `columns` takes it, such as "text" or "decimal-comma".
std::string_view type_name(const ColumnReading& column);

} // namespace playproof
