#include "spreadsheet/plan.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::spreadsheet {
namespace {

void refuse_empty_table(const TablePlan& table) {
    const auto& range = table.context.settings.range;
    table.diagnostics.refuse(
        Code::empty_deck,
        table.header ? "this table has headings but no cards"
        : range      ? fmt::format("the range {} is empty", quote(*range))
                     : "this table is empty",
        table.header ? table.grid.place(*table.header) : Place{table.grid.source},
        range ? "give a range that holds both the headings and the cards"
              : "put headings such as name, count and text in the first row, and a "
                "card in each row below");
}

} // namespace

Diagnostic& tell(Diagnostics& diagnostics, bool is_certain, Code code, std::string message,
                 Place place, std::string hint) {
    return diagnostics.add({is_certain ? Severity::note : Severity::warning, code,
                            std::move(message), std::move(place), std::move(hint)});
}

std::string TablePlan::ask_for(std::string_view key, const Answers& answers) const {
    std::string hint = "add ";
    for (const auto& [value, when] : answers) {
        hint += context.setting(key, value) + (when.empty() ? "" : fmt::format(" {}", when));
        if (&value != &answers.back().first) hint += when.empty() ? " or " : ", or ";
    }
    return hint;
}

const GridColumn* TablePlan::column_named(const std::string& name) const {
    const std::string wanted = field_name(tidy(name));
    const auto first = [&](auto matches) -> const GridColumn* {
        for (const auto& [number, column] : columns) {
            if (matches(column)) return &column;
        }
        return nullptr;
    };
    const GridColumn* found = first([&](const GridColumn& c) { return c.label == name; });
    if (!found) found = first([&](const GridColumn& c) { return c.full_name() == name; });
    if (!found) found = first([&](const GridColumn& c) { return field_name(c.label) == wanted; });
    if (!found) found = first([&](const GridColumn& c) { return c.full_name() == wanted; });
    if (!found)
        found = first([&](const GridColumn& c) { return column_letters(c.number) == name; });
    return found;
}

CellRange TablePlan::range() const {
    return {columns.begin()->first, (header ? *header : body.front()).number,
            columns.rbegin()->first, (cards.empty() ? body.back() : *cards.back()).number};
}

std::optional<TablePlan> plan_table(CellGrid& grid, const ReadContext& context,
                                    Diagnostics& diagnostics) {
    TablePlan table{grid, context, diagnostics};
    if (context.settings.range) {
        if (const auto outside = crop(grid, context.range)) table.left_out.push_back(*outside);
    }
    if (!grid.rows.empty()) {
        const bool is_sheet = !grid.is_records;
        const Value& header = context.settings.header;
        if (is_sheet && !header.is_list() && header != Value(false) &&
            context.range.right == CellRange::open)
            cut_side_tables(table);
        if (!place_header(table)) return std::nullopt;
        if (is_sheet && table.header && context.range.bottom == CellRange::open)
            cut_stacked_tables(table);
    }
    if (table.body.empty()) {
        refuse_empty_table(table);
        return std::nullopt;
    }
    name_columns(table);
    type_columns(table);
    find_count_column(table);
    find_cards(table);
    return table;
}

Rows first_rows(Rows rows, std::size_t most) { return rows.first(std::min(most, rows.size())); }

std::optional<CellRange> crop(CellGrid& grid, const CellRange& range) {
    CellRange dropped{CellRange::open, CellRange::open, 0, 0};
    for (GridRow& row : grid.rows) {
        const bool is_inside = row.number >= range.top && row.number <= range.bottom;
        std::erase_if(row.cells, [&](const Cell& cell) {
            if (is_inside && cell.column >= range.left && cell.column <= range.right) return false;
            dropped = {std::min(dropped.left, cell.column), std::min(dropped.top, row.number),
                       std::max(dropped.right, cell.column), row.number};
            return true;
        });
    }
    std::erase_if(grid.rows, [](const GridRow& row) { return row.cells.empty(); });
    return dropped.right > 0 ? std::optional(dropped) : std::nullopt;
}

TextCounts count_texts(Rows rows, const CellRange& columns) {
    TextCounts counts;
    for (const GridRow& row : rows) {
        for (const Cell& cell : row.cells) {
            if (cell.column >= columns.left && cell.column <= columns.right) ++counts[cell.text];
        }
    }
    return counts;
}

} // namespace playproof::spreadsheet
