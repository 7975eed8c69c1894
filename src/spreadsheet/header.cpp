#include "spreadsheet/header.hpp"

#include "base/text.hpp"
#include "spreadsheet/cell_value.hpp"
#include "spreadsheet/vocabulary.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::spreadsheet {
namespace {

constexpr std::size_t rows_above_header = 20;
constexpr std::size_t rows_to_compare = 60;

std::ptrdiff_t usual_headings(const GridRow& row) {
    return std::ranges::count_if(row.cells, is_usual_heading, &Cell::text);
}

std::size_t usual_width(Rows rows) {
    std::vector<std::size_t> widths;
    for (const GridRow& row : first_rows(rows, rows_to_compare)) widths.push_back(row.cells.size());
    std::ranges::sort(widths);
    return widths[widths.size() * 2 / 3];
}

bool is_comment(const GridRow& row) {
    const std::string& text = row.cells.front().text;
    return (text.starts_with("# ") && !has_word(text, {Words::filler})) || text.starts_with("//") ||
           (row.cells.size() == 1 && text.starts_with("```"));
}

/// Above 0 if the first row is unlike those below it, as headings are; below 0 if it is like them.
int heading_evidence(Rows rows) {
    int evidence = 0;
    std::map<int, std::vector<const Cell*>> columns;
    std::vector<const GridRow*> kept;
    for (const GridRow& row : first_rows(rows.subspan(1), rows_to_compare)) {
        // The header again, further down, is no sign that the first row is a card.
        if (kept.size() > 1 && echoes(row, rows[0]) && !echoes(*kept.back(), rows[0])) continue;
        kept.push_back(&row);
        for (const Cell& cell : row.cells) columns[cell.column].push_back(&cell);
    }
    for (const Cell& cell : rows.front().cells) {
        const std::vector<const Cell*>& below = columns[cell.column];
        const auto same = std::ranges::count(below, cell.text, &Cell::text);
        const auto numbers = std::ranges::count_if(below, [](auto* c) { return is_numeric(*c); });
        if (suits_a_card(cell) || is_picture_path(cell.text)) {
            evidence -= 2;
        } else if (is_usual_heading(cell.text) && same * 4 <= std::ssize(below)) {
            evidence += 5;
        } else if (same > 0) {
            evidence -= 1;
        } else if (numbers * 2 > std::ssize(below)) {
            evidence += 2;
        }
    }
    return evidence;
}

/// Headings such as 1, 2, 3 or 2023, 2024 are numbers, but in an order that cards seldom have.
bool has_numbered_headings(const GridRow& row) {
    std::vector<std::int64_t> numbers;
    for (const Cell& cell : row.cells) {
        if (const auto number = read_count(cell)) numbers.push_back(*number);
    }
    const auto jumps = [](std::int64_t a, std::int64_t b) { return b != a + 1; };
    return numbers.size() > 2 && std::ranges::adjacent_find(numbers, jumps) == numbers.end();
}

/// A title, an export's details, or the names of groups of columns.
bool is_above_header(Rows rows, std::size_t width) {
    const GridRow& row = rows.front();
    if (rows.size() == 1) return false;
    if (is_comment(row)) return true;
    const GridRow& next = rows[1];
    const auto own = usual_headings(row);
    if (row.cells.size() == 1 && width > 1 && (own == 0 || usual_headings(next) > 0)) return true;
    const bool grouping = std::ranges::any_of(row.cells, [](const Cell& c) { return c.span > 1; });
    if (grouping && next.cells.size() > row.cells.size() &&
        std::ranges::none_of(next.cells, is_numeric)) {
        return true;
    }
    for (std::size_t at = 1; at < std::min(rows.size(), rows_above_header); ++at) {
        const GridRow& later = rows[at];
        const auto usual = usual_headings(later);
        if (usual <= own || later.cells.size() < row.cells.size()) continue;
        // A second table further down does not make titles of the first one's cards.
        const bool close = at <= 2 || row.cells.size() * 2 <= later.cells.size();
        const bool wider = later.cells.size() > row.cells.size();
        if (close && (usual > own + 1 || wider || width == 1) &&
            heading_evidence(rows.subspan(at)) > heading_evidence(rows)) {
            return true;
        }
    }
    return own == 0 && row.cells.size() * 2 <= width && next.cells.size() > row.cells.size() &&
           heading_evidence(rows.subspan(1)) > 0;
}

} // namespace

bool suits_a_card(const Cell& cell) {
    const auto spaces = std::ranges::count(cell.text, ' ');
    return is_numeric(cell) || spaces > 9 ||
           (spaces > 2 && cell.text.find_last_of(".!?") == cell.text.size() - 1);
}

Echo echo_of(const GridRow& row, const GridRow& header) {
    const auto is_repeated = [&](const Cell& cell) {
        const Cell* heading = header.at(cell.column);
        return heading && heading->text.size() == cell.text.size() &&
               lower(heading->text) == lower(cell.text);
    };
    if (row.cells.size() < 2 || !is_repeated(row.cells.front())) return Echo::none;
    const auto size = std::ssize(row.cells), same = std::ranges::count_if(row.cells, is_repeated);
    const auto numbers = std::ranges::count_if(row.cells, is_numeric);
    if (same == size ? numbers == size : numbers > 0) return Echo::none;
    if (same * 2 > size || usual_headings(row) > 1) return Echo::whole;
    return same > 1 ? Echo::partial : Echo::none;
}

std::size_t start_of_table(const CellGrid& grid, const ReadContext& context) {
    const Rows rows = grid.rows;
    const Value& told = context.settings.header;
    if (told.is_whole()) {
        const auto found = std::ranges::find(rows, told.whole(), &GridRow::number);
        return static_cast<std::size_t>(found - rows.begin());
    }
    if (grid.is_records || told.is_list() || told == Value(false)) return 0;
    const std::size_t width = usual_width(rows);
    std::size_t index = 0;
    while (index < rows_above_header && is_above_header(rows.subspan(index), width)) ++index;
    return index == rows_above_header ? 0 : index;
}

bool place_header(TablePlan& table) {
    const ReadContext& context = table.context;
    const Value& told = context.settings.header;
    const std::size_t start = start_of_table(table.grid, context);
    const Rows rows = table.body = Rows(table.grid.rows).subspan(start);
    if (told.is_list() || told == Value(false)) return true;
    if (rows.empty()) {
        table.diagnostics.refuse(
            Code::bad_header,
            fmt::format("row {} is empty{}", told.whole(),
                        context.settings.range ? ", or outside the range" : ""),
            context.setting_place(), "give the row that holds the headings");
        return false;
    }
    const GridRow& header = rows.front();
    table.header = &header;
    table.body = rows.subspan(1);
    if (!told.is_nothing() || table.grid.is_records) return true;
    const int evidence = is_usual_heading(header.cells.front().text) ? 1 : heading_evidence(rows);
    const Place place = table.grid.place(header);
    table.doubts_header = evidence <= 0;
    if (evidence < 0 && !has_numbered_headings(header)) {
        table.diagnostics.refuse(
            Code::no_header,
            fmt::format("this table seems to have no header: row {} looks like a card",
                        header.number),
            place,
            table.ask_for("header", {{Value::List{"name", "cost", "text"}, "to name its columns"},
                                     {false, "to have them lettered"},
                                     {header.number, "if this row does hold the headings"}}));
        return false;
    }
    if (start == 0 && !table.doubts_header) return true;
    Diagnostic& note = table.diagnostics.note(
        Code::header_row,
        fmt::format("the headings were taken from row {}{}", header.number,
                    start > 0 ? ", and what is above it was skipped" : ""),
        place,
        table.ask_for("header", {{false, "if it has none"},
                                 {header.number + 1, "if they are in the next row"}}));
    note.is_retold = !table.body.empty(); // without cards, no reading is shown
    return true;
}

} // namespace playproof::spreadsheet
