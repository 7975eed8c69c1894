#pragma once

#include "spreadsheet/columns.hpp"

namespace playproof::spreadsheet {

/// The column that the settings name, by its heading or else its letter.
const GridColumn* named_count_column(const HeadedGrid& table, const std::string& name);

struct CountColumn {
    const GridColumn* column = nullptr; ///< null for one of each
    std::optional<std::string> setting; ///< as `CardTable::count_column`
};

/// The column of copies, found by its heading and never by its position. Says which it was, and
/// asks where it cannot tell.
CountColumn find_count_column(const HeadedGrid& table, const ReadContext& context,
                              Diagnostics& diagnostics);

} // namespace playproof::spreadsheet
