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
    return std::ranges::count_if(row.cells,
                                 [](const Cell& cell) { return is_usual_heading(cell.text); });
}

std::size_t usual_width(Rows rows) {
    std::vector<std::size_t> widths;
    for (const GridRow& row : first_rows(rows, rows_to_compare)) widths.push_back(row.cells.size());
    std::ranges::sort(widths);
    return widths[widths.size() * 2 / 3];
}

bool is_comment(const GridRow& row) {
    const std::string& text = row.cells.front().text;
    return (text.starts_with("# ") && !has_word(text, Words::filler)) || text.starts_with("//") ||
           (row.cells.size() == 1 && text.starts_with("```"));
}

/// Above 0 if the first row is unlike those below it, as headings are; below 0 if it is like them.
int heading_evidence(Rows rows) {
    int evidence = 0;
    std::vector<const GridRow*> others;
    for (const GridRow& row : first_rows(rows.subspan(1), rows_to_compare)) {
        // The header again, further down, is no sign that the first row is a card.
        if (others.size() < 2 || echoes(*others.back(), rows.front()) || !echoes(row, rows.front()))
            others.push_back(&row);
    }
    for (const Cell& cell : rows.front().cells) {
        int filled = 0;
        int numbers = 0;
        int same = 0;
        for (const GridRow* row : others) {
            const Cell* below = row->at(cell.column);
            if (!below) continue;
            ++filled;
            numbers += is_numeric(*below) ? 1 : 0;
            same += below->text == cell.text ? 1 : 0;
        }
        if (is_numeric(cell) || is_sentence(cell.text) || is_picture_path(cell.text)) {
            evidence -= 2;
        } else if (is_usual_heading(cell.text) && same * 4 <= filled) {
            evidence += 5;
        } else if (same > 0) {
            evidence -= 1;
        } else if (numbers * 2 > filled) {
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
    if (row.cells.size() == 1 && width > 1)
        return usual_headings(row) == 0 || usual_headings(next) > 0;
    const bool grouping = std::ranges::any_of(row.cells, [](const Cell& c) { return c.span > 1; });
    if (grouping && next.cells.size() > row.cells.size() &&
        std::ranges::none_of(next.cells, is_numeric)) {
        return true;
    }
    const auto own = usual_headings(row);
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

void report_no_header(const CellGrid& grid, const GridRow& row, const ReadContext& context,
                      Diagnostics& diagnostics) {
    diagnostics.refuse(
        Code::no_header,
        fmt::format("this table seems to have no header: row {} looks like a card", row.number),
        grid.place(row),
        fmt::format("name its columns with {}, or add {} to have them lettered; if this row does "
                    "hold the headings, add {}",
                    context.setting("header", Value::List{"name", "cost", "text"}),
                    context.setting("header", false), context.setting("header", row.number)));
}

} // namespace

bool is_sentence(std::string_view text) {
    const auto spaces = std::ranges::count(text, ' ');
    return spaces > 9 ||
           (spaces > 2 && std::string_view(".!?").find(text.back()) != std::string_view::npos);
}

bool echoes(const GridRow& row, const GridRow& header) {
    const auto is_repeated = [&](const Cell& cell) {
        const Cell* heading = header.at(cell.column);
        return heading && heading->text.size() == cell.text.size() &&
               lower(heading->text) == lower(cell.text);
    };
    if (row.cells.size() < 2 || !is_repeated(row.cells.front())) return false;
    const auto same = std::ranges::count_if(row.cells, is_repeated);
    if (same == std::ssize(row.cells)) return !std::ranges::all_of(row.cells, is_numeric);
    return (same * 2 > std::ssize(row.cells) || usual_headings(row) > 1) &&
           std::ranges::none_of(row.cells, is_numeric);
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

bool place_header(TablePlan& table, const ReadContext& context, Diagnostics& diagnostics) {
    const CellGrid& grid = table.grid;
    const Value& told = context.settings.header;
    const std::size_t start = start_of_table(grid, context);
    table.body = Rows(grid.rows).subspan(start);
    if (told.is_list() || told == Value(false)) return true;
    if (table.body.empty()) {
        diagnostics.refuse(Code::bad_header,
                           fmt::format("row {} is empty{}", told.whole(),
                                       context.settings.range ? ", or outside the range" : ""),
                           context.setting_place(), "give the row that holds the headings");
        return false;
    }
    const GridRow& header = table.body.front();
    if (told.is_nothing() && !grid.is_records) {
        const int evidence = heading_evidence(table.body);
        const bool named = is_usual_heading(header.cells.front().text);
        if (evidence < 0 && !named && !has_numbered_headings(header)) {
            report_no_header(grid, header, context, diagnostics);
            return false;
        }
        table.doubts_header = evidence <= 0 && !named;
        if (start > 0 || table.doubts_header) {
            diagnostics.note(Code::header_row,
                             fmt::format("the headings were taken from row {}{}", header.number,
                                         start > 0 ? ", and what is above it was skipped" : ""),
                             grid.place(header),
                             fmt::format("if that is wrong, add {} or {}",
                                         context.setting("header", false),
                                         context.setting("header", header.number + 1)));
        }
    }
    table.header = &header;
    table.body = table.body.subspan(1);
    return true;
}

} // namespace playproof::spreadsheet
