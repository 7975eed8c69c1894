#pragma once

#include "base/files/read_file.hpp"
#include "spreadsheet/card_table.hpp"
#include "spreadsheet/settings.hpp"

namespace playproof::spreadsheet {

// Each is for a whole file. docs/limits.md states them.
constexpr std::size_t largest_table = 64 * mebibyte;
constexpr std::size_t most_rows = 200'000;
constexpr std::size_t most_cells = 2'000'000;
constexpr std::size_t most_columns = 1'000;
constexpr std::size_t most_worksheets = 256;

/// The reading of one file: what was asked, where problems go, and how much has been read.
class ReadContext {
public:
    ReadContext(fs::path path, const ReadOptions& chosen, Diagnostics& found);

    /// A setting as its user would type it: a flag for a bare table, else a key.
    std::string setting(std::string_view key, const Value& value) const;
    /// Where a setting that does not suit was typed.
    Place setting_place() const;

    // These throw a Failure past a limit, before the memory is taken.
    void add_rows(std::size_t rows);
    void add_cells(std::size_t cells, std::size_t bytes_each);
    void add_text(std::size_t bytes);
    [[noreturn]] void too_large(std::string_view what) const;
    [[noreturn]] void damaged(std::string_view why) const;

    const fs::path file;
    const ReadOptions& settings;
    Diagnostics& diagnostics;
    CellRange range;
    std::vector<ColumnSetting> columns;
    std::optional<ReadingChoice> encoding; ///< of a text file, unless that is plainly Unicode

private:
    std::size_t rows_ = 0;
    std::size_t cells_ = 0;
    std::size_t text_ = 0;
};

/// As `read_card_tables`, for bytes that are already in memory.
std::vector<CardTable> parse_card_tables(const fs::path& file, std::string_view bytes,
                                         const ReadOptions& settings, Diagnostics& diagnostics);

} // namespace playproof::spreadsheet
