#include "spreadsheet/grid.hpp"

#include "base/owned.hpp"
#include "base/text.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>

namespace playproof::spreadsheet {
namespace {

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

bool is_blank_at(const char* at) {
    const gunichar letter = g_utf8_get_char(at);
    return g_unichar_isspace(letter) || letter == U'\u200B' || letter == U'\uFEFF';
}

void fill_merge(CellGrid& grid, const Merge& merge, ReadContext& context) {
    auto row = std::ranges::lower_bound(grid.rows, merge.top, {}, &GridRow::number);
    if (row == grid.rows.end() || row->number != merge.top) return;
    const auto first = std::ranges::lower_bound(row->cells, merge.left, {}, &Cell::column);
    if (first == row->cells.end() || first->column != merge.left) return;
    first->span = std::max(merge.right - merge.left + 1, 1);
    for (++row; row != grid.rows.end() && row->number <= merge.bottom; ++row) {
        context.add_cells(1, first->text.size());
        const auto gap = std::ranges::lower_bound(row->cells, merge.left, {}, &Cell::column);
        if (gap != row->cells.end() && gap->column == merge.left) {
            *gap = *first;
        } else {
            row->cells.insert(gap, *first);
        }
    }
}

/// A line for each row, for messages to quote.
std::string sheet_as_text(CellGrid& grid) {
    constexpr std::size_t longest_cell = 40;
    std::string text;
    int line = 1;
    for (GridRow& row : grid.rows) {
        text.append(static_cast<std::size_t>(row.number - line), '\n');
        line = row.number;
        int character = 1;
        for (Cell& cell : row.cells) {
            std::string shown(first_characters(cell.text, longest_cell));
            if (shown.size() < cell.text.size()) shown += "...";
            std::ranges::replace(shown, '\n', ' ');
            if (&cell != &row.cells.back()) shown += " | ";
            cell.line = line;
            cell.character = character;
            character += character_count(shown);
            text += shown;
        }
    }
    return text;
}

} // namespace

const Cell* GridRow::at(int column) const {
    const auto found = std::ranges::lower_bound(cells, column, {}, &Cell::column);
    return found != cells.end() && found->column == column ? &*found : nullptr;
}

Place CellGrid::place(const GridRow& row) const { return place(row, row.cells.front().column); }

Place CellGrid::place(const GridRow& row, int column) const {
    const Cell* cell = row.at(column);
    // Records have no cells to name. The column still gives the order of their fields.
    const int number = is_records ? 0 : row.number;
    if (!cell) return {source, row.cells.front().line, 0, number, column};
    return {source, cell->line, cell->character, number, column};
}

void finish_worksheet(CellGrid& grid, const std::vector<Merge>& merges, ReadContext& context) {
    for (const Merge& merge : merges) fill_merge(grid, merge, context);
    // Empty rows cost nothing but their line of the source.
    const int lines = grid.rows.empty() ? 0 : grid.rows.back().number;
    context.add_text(static_cast<std::size_t>(lines) * (1 + sizeof(std::size_t)));
    grid.source = std::make_shared<Source>(context.file, sheet_as_text(grid), grid.name);
}

std::string tidy(std::string_view text) {
    text = trim(text);
    const auto plain = [](char c) { return c > '\r' && static_cast<unsigned char>(c) < 0x80; };
    if (std::ranges::all_of(text, plain)) return std::string(text);

    using Text = Owned<gchar, g_free>;
    Text valid(g_utf8_make_valid(text.data(), static_cast<gssize>(text.size())));
    // Composing takes quadratic time on a long run of accents, and no card holds this much.
    constexpr std::size_t longest_composed = 4096;
    if (text.size() <= longest_composed) {
        valid.reset(g_utf8_normalize(valid.get(), -1, G_NORMALIZE_NFC));
    }
    const char* start = valid.get();
    const char* end = start + std::string_view(start).size();
    while (start < end && is_blank_at(start)) start = g_utf8_next_char(start);
    while (start < end && is_blank_at(g_utf8_prev_char(end))) end = g_utf8_prev_char(end);
    return with_plain_line_ends({start, end});
}

std::string quote(std::string_view text) {
    const std::string_view start = first_characters(text, 40);
    return fmt::format("\"{}{}\"", replace_all(std::string(start), "\n", " "),
                       start.size() < text.size() ? "..." : "");
}

std::string_view first_characters(std::string_view text, std::size_t most) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (starts_character(text[at]) && most-- == 0) return text.substr(0, at);
    }
    return text;
}

int character_count(std::string_view text) {
    return static_cast<int>(std::ranges::count_if(text, starts_character));
}

} // namespace playproof::spreadsheet
