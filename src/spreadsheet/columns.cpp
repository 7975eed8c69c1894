// Gives each column its label and the name of its field.

#include "base/text.hpp"
#include "spreadsheet/header.hpp"
#include "spreadsheet/vocabulary.hpp"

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

void label_columns(TablePlan& table) {
    const ReadContext& context = table.context;
    const auto add = [&](int number, const std::string& label, const Place& place) {
        const std::string shown = label.empty() ? "Column " + column_letters(number) : label;
        table.columns.emplace(
            number,
            GridColumn{.number = number, .label = shown, .headed = !label.empty(), .place = place});
    };
    if (const Value& names = context.settings.header; names.is_list()) {
        int number = context.range.left - 1;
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

/// A word in the row above the header is the heading of the columns that it is merged across. In
/// a text file it reaches to the next such word, and the last is as wide as the one before it.
void group_columns(TablePlan& table) {
    if (!table.header || table.header == table.grid.rows.data()) return;
    const GridRow& above = *(table.header - 1);
    if (above.number + 1 < table.header->number || std::ranges::any_of(above.cells, suits_a_card) ||
        (above.cells.size() == 1 && above.cells[0].column <= table.columns.begin()->first)) {
        return;
    }
    int width = last_column;
    for (const Cell& cell : above.cells) {
        if (&cell != &above.cells.back()) width = (&cell + 1)->column - cell.column;
        const int end = cell.column + (cell.span > 1 ? cell.span : width);
        std::vector<GridColumn*> members;
        for (auto at = table.columns.find(cell.column);
             at != table.columns.end() && at->first < end; ++at) {
            if (cell.span == 1 && is_usual_heading(at->second.label)) break;
            if (at->second.label != cell.text) members.push_back(&at->second);
        }
        if (members.size() < 2) continue;
        for (GridColumn* member : members) member->group = one_line(cell.text);
    }
}

} // namespace

void name_columns(TablePlan& table) {
    label_columns(table);
    survey_columns(table);
    group_columns(table);
    split_dotted(table.columns);
    std::set<std::string> wanted;
    for (auto& [number, column] : table.columns) {
        column.name = field_name(column.key.empty() ? column.label : column.map_label);
        wanted.insert({column.name, column.full_name()});
    }
    std::map<std::string, int> uses;
    for (auto& [number, column] : table.columns) {
        int& use = uses[column.full_name()];
        if (++use == 1) continue;
        std::string& last = column.key.empty() ? column.name : column.key;
        const std::string stem = last;
        for (last = fmt::format("{}_{}", stem, use); !wanted.insert(column.full_name()).second;) {
            last = fmt::format("{}_{}", stem, ++use);
        }
        if (column.survey.filled == 0) continue;
        table.diagnostics.note(
            Code::repeated_heading,
            fmt::format("the heading {} gives the same field as an earlier one, so column {} is "
                        "the field \"{}\"",
                        quote(column.label), column_letters(number), column.full_name()),
            column.place);
    }
}

} // namespace playproof::spreadsheet
