#pragma once

#include "base/diagnostic.hpp"
#include "game/card.hpp"
#include "game/reading.hpp"

namespace playproof::spreadsheet {

/// What cannot be told from a table itself: keys beside `source`, or flags for a bare table.
struct ReadOptions {
    std::optional<std::string> sheet;
    std::optional<std::string> count_column; ///< "none" for one of each
    std::optional<std::string> encoding;
    std::optional<std::string> delimiter;
    /// Nothing: find it. Else true, false, the header's row number, or a list of column names.
    Value header;
    std::optional<std::string> range; ///< such as "B3:H40", or "B3:H" to the last row
    /// Nothing: all of them. Else a list of those to read, or a map of some to their types.
    Value columns;
    /// The `source` key; without a source for a bare table, whose hints then name flags.
    Place place;
};

struct Row {
    /// Its cells that are not empty, bar the count. Dotted headings are already gathered into maps.
    /// "id", "layout", "back" and "lang" are still among them.
    Fields fields;
    int count = 1;
    Place place;
};

struct CardTable {
    std::string name; ///< the sheet's, or else the file's without its ending
    std::vector<Row> rows;
    Place place;
    Reading reading;
};

/// By its ending.
bool is_table_file(const fs::path& file);

/// One table for a text file; for a workbook, one for each sheet that holds a table.
/// Whatever cannot be read is refused through `diagnostics`.
std::vector<CardTable> read_card_tables(const fs::path& file, const ReadOptions& settings,
                                        Diagnostics& diagnostics);

} // namespace playproof::spreadsheet
