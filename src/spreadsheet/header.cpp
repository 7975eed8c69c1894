#include "spreadsheet/header.hpp"

#include "spreadsheet/cell_value.hpp"
#include "spreadsheet/vocabulary.hpp"

#include <algorithm>

namespace playproof::spreadsheet {
namespace {

constexpr std::size_t rows_above_header = 20;
constexpr std::size_t rows_to_compare = 60;

using Rows = std::span<const GridRow>;

Rows first_rows(Rows rows, std::size_t most) { return rows.first(std::min(most, rows.size())); }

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

bool is_sentence(std::string_view text) {
    const auto spaces = std::ranges::count(text, ' ');
    return spaces > 9 ||
           (spaces > 2 && std::string_view(".!?").find(text.back()) != std::string_view::npos);
}

/// Above 0 if the first row is unlike those below it, as headings are; below 0 if it is like them.
int heading_evidence(Rows rows) {
    int evidence = 0;
    for (const Cell& cell : rows.front().cells) {
        int filled = 0;
        int numbers = 0;
        int same = 0;
        for (const GridRow& row : first_rows(rows.subspan(1), rows_to_compare)) {
            const Cell* below = row.at(cell.column);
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

} // namespace

HeaderGuess guess_header(const CellGrid& grid) {
    const Rows rows = grid.rows;
    const std::size_t width = usual_width(rows);
    std::size_t index = 0;
    while (index < rows_above_header && is_above_header(rows.subspan(index), width)) ++index;
    if (index == rows_above_header) index = 0;
    const int evidence = heading_evidence(rows.subspan(index));
    const bool named = usual_headings(rows[index]) > 0 && !is_numeric(rows[index].cells.front()) &&
                       is_usual_heading(rows[index].cells.front().text);
    return {index, evidence < 0 && !named && !has_numbered_headings(rows[index]),
            evidence > 0 || named};
}

} // namespace playproof::spreadsheet
