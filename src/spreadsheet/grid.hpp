#pragma once

#include "game/card.hpp"
#include "spreadsheet/read_context.hpp"

namespace playproof::spreadsheet {

enum class CellOrigin : std::uint8_t {
    typed,
    formula,
    summary,      ///< a formula that counts or adds up another sheet
    total,        ///< a formula that counts or adds up its own column
    uncalculated, ///< a formula that was saved without its result
};

struct Cell {
    std::string text;             ///< as the sheet shows it, tidied; never empty
    std::optional<double> number; ///< what a workbook stores behind that text
    int column = 0;
    int line = 0;      ///< in a text file
    int character = 0; ///< where it starts in its line of the source
    int span = 1;      ///< the columns that it is merged across
    CellOrigin origin = CellOrigin::typed;
    std::shared_ptr<const CellExtras> extras; ///< null for most
};

struct GridRow {
    int number = 0;
    int width = 0;           ///< in a text file, its cells with the empty ones
    std::vector<Cell> cells; ///< the filled ones, from the left; never empty

    const Cell* at(int column) const;
};

/// One sheet, or one text file. Only what is filled takes room.
struct CellGrid {
    std::string name;
    bool hidden = false;
    /// Its format says that the first row is the header, and that every other is a record.
    bool is_records = false;
    char delimiter = '\0'; ///< of a text file
    std::vector<GridRow> rows;
    SourcePtr source;

    Place place(const GridRow& row) const;
    Place place(const GridRow& row, int column) const;
};

struct Merge {
    int top = 0, left = 0, bottom = 0, right = 0;
};

/// The largest row and column numbers of any spreadsheet program.
constexpr int last_row = 16'777'216;
constexpr int last_column = 16'384;

/// Repeats each merged cell in the filled rows that it covers, and writes the sheet's source.
void finish_worksheet(CellGrid& grid, const std::vector<Merge>& merges, ReadContext& context);

/// With accents composed, plain line ends, and no space of any kind round it.
std::string tidy(std::string_view text);
/// In quotes, on one line, and cut short if it is long.
std::string quote(std::string_view text);
/// The first `most` characters.
std::string_view first_characters(std::string_view text, std::size_t most);
int character_count(std::string_view text);

} // namespace playproof::spreadsheet
