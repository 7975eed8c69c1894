#include "spreadsheet/columns.hpp"

#include "base/text.hpp"
#include "spreadsheet/header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace playproof::spreadsheet {
namespace {

constexpr std::size_t longest_heading = 80;

std::string one_line(std::string_view heading) {
    std::string label(trim(first_characters(heading, longest_heading)));
    std::ranges::replace(label, '\n', ' ');
    return label;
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

/// Splits the grid at its header, as the settings say or as it looks.
bool place_header(HeadedGrid& table, const ReadContext& context, Diagnostics& diagnostics) {
    const CellGrid& grid = table.grid;
    const Value& told = context.settings.header;
    table.body = grid.rows;
    if (told.is_list() || told == Value(false)) return true;

    const HeaderGuess guess = guess_header(grid);
    auto header = grid.rows.begin() + static_cast<std::ptrdiff_t>(guess.index);
    if (told.is_whole()) {
        header = std::ranges::find(grid.rows, told.whole(), &GridRow::number);
        if (header == grid.rows.end()) {
            diagnostics.refuse(Code::bad_header, fmt::format("row {} is empty", told.whole()),
                               context.setting_place(), "give the row that holds the headings");
            return false;
        }
    } else if (told.is_nothing() && guess.looks_like_card) {
        report_no_header(grid, *header, context, diagnostics);
        return false;
    } else if (told.is_nothing() && (guess.index > 0 || !guess.certain)) {
        diagnostics.note(Code::header_row,
                         fmt::format("the headings were taken from row {}{}", header->number,
                                     guess.index > 0 ? ", and what is above it was skipped" : ""),
                         grid.place(*header),
                         fmt::format("if that is wrong, add {} or {}",
                                     context.setting("header", false),
                                     context.setting("header", header->number + 1)));
    }
    table.header = &*header;
    table.body = {header + 1, grid.rows.end()};
    return true;
}

void label_columns(HeadedGrid& table, const ReadContext& context) {
    const auto add = [&](int number, const std::string& label, const Place& place) {
        const bool headed = !label.empty();
        table.columns.emplace(
            number, GridColumn{.number = number,
                               .label = headed ? label : "Column " + column_letters(number),
                               .headed = headed,
                               .place = place});
    };
    if (const Value& names = context.settings.header; names.is_list()) {
        int number = 0;
        for (const Value& name : names.list()) {
            add(++number, one_line(tidy(name.to_text())), context.setting_place());
        }
    }
    // Only columns with a value count, so a thousand empty ones cost nothing.
    for (const GridRow& row : table.body) {
        for (const Cell& cell : row.cells) {
            if (table.columns.contains(cell.column)) continue;
            if (table.columns.size() >= most_columns) {
                context.too_large(thousands(most_columns) + " filled columns");
            }
            add(cell.column, "", table.grid.place(row, cell.column));
        }
    }
    if (!table.header) return;
    for (const Cell& heading : table.header->cells) {
        const Place place = table.grid.place(*table.header, heading.column);
        if (table.columns.size() < most_columns) add(heading.column, "", place);
        for (auto at = table.columns.lower_bound(heading.column);
             at != table.columns.end() && at->first < heading.column + heading.span; ++at) {
            at->second = {.number = at->first, .label = one_line(heading.text), .place = place};
        }
    }
}

/// "risk.3" is a key of a map; "No. of cards", "1.5" and a lone "Max.HP" are only headings.
void split_dotted(std::map<int, GridColumn>& columns) {
    const auto before_dot = [](const std::string& label) {
        const std::size_t dot = label.find('.');
        const bool dotted = dot != std::string::npos && dot > 0 && dot + 1 < label.size() &&
                            label[dot + 1] != ' ' && !label.ends_with('.') &&
                            !parse_number(label.substr(0, dot));
        return dotted ? label.substr(0, dot) : "";
    };
    std::map<std::string, int> sharing;
    std::set<std::string> plain;
    for (const auto& [number, column] : columns) {
        ++sharing[field_name(before_dot(column.label))];
        plain.insert(field_name(column.label));
    }
    for (auto& [number, column] : columns) {
        const std::string start = before_dot(column.label);
        if (start.empty() || plain.contains(field_name(start))) continue;
        const std::string key = column.label.substr(start.size() + 1);
        const bool numbered = key[0] >= '0' && key[0] <= '9';
        if (!numbered && sharing[field_name(start)] < 2 && column.label != lower(column.label))
            continue;
        column.map_label = start;
        column.key = numbered ? key : field_name(key);
    }
}

void name_columns(HeadedGrid& table, Diagnostics& diagnostics) {
    split_dotted(table.columns);
    const auto full_name = [](const GridColumn& column) {
        return column.key.empty() ? column.name : column.name + "." + column.key;
    };
    std::set<std::string> wanted;
    for (auto& [number, column] : table.columns) {
        column.name = field_name(column.key.empty() ? column.label : column.map_label);
        wanted.insert({column.name, full_name(column)});
    }
    std::map<std::string, int> uses;
    for (auto& [number, column] : table.columns) {
        int& use = uses[full_name(column)];
        if (++use == 1) continue;
        std::string& last = column.key.empty() ? column.name : column.key;
        const std::string stem = last;
        for (last = fmt::format("{}_{}", stem, use); !wanted.insert(full_name(column)).second;) {
            last = fmt::format("{}_{}", stem, ++use);
        }
        if (table.cells_of(column).empty()) continue;
        diagnostics.note(Code::repeated_heading,
                         fmt::format("an earlier column has the name of {}, so column {} is the "
                                     "field \"{}\"",
                                     quote(column.label), column_letters(number),
                                     full_name(column)),
                         column.place);
    }
}

} // namespace

std::vector<const Cell*> HeadedGrid::cells_of(const GridColumn& column) const {
    // Enough to judge a column by, at a cost that does not grow with rows times columns.
    constexpr std::size_t most_rows_looked_at = 2'000;
    std::vector<const Cell*> cells;
    for (const GridRow& row : body.first(std::min(body.size(), most_rows_looked_at))) {
        if (const Cell* cell = row.at(column.number)) cells.push_back(cell);
    }
    return cells;
}

std::optional<HeadedGrid> find_table(const CellGrid& grid, const ReadContext& context,
                                     Diagnostics& diagnostics) {
    HeadedGrid table{grid};
    if (!grid.rows.empty() && !place_header(table, context, diagnostics)) return std::nullopt;
    if (table.body.empty()) {
        diagnostics.refuse(Code::empty_deck,
                           table.header ? "this table has headings but no cards"
                                        : "this table is empty",
                           table.header ? grid.place(*table.header) : Place{grid.source},
                           "put headings such as name, count and text in the first row, and a card "
                           "in each row below");
        return std::nullopt;
    }
    label_columns(table, context);
    name_columns(table, diagnostics);
    return table;
}

} // namespace playproof::spreadsheet
