#include "spreadsheet/summary.hpp"

#include "base/terminal.hpp"
#include "base/text.hpp"
#include "spreadsheet/delimited.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::spreadsheet {
namespace {

ReadingChoice range_choice(const TablePlan& table, const ReadContext& context) {
    std::string remark = counted(std::ssize(table.cards), "row");
    std::vector<std::string> others;
    for (const CellRange& other : table.left_out) others.push_back(other.to_text());
    if (const auto& told = context.settings.range) {
        if (!others.empty()) remark += "; there are more cells outside it";
        return {"range", *told, remark, *told, true};
    }
    if (!others.empty()) remark += "; left out: " + listed(others, "and");
    CellRange range = table.range();
    // Given a last row, the unfilled slots above it would be printed.
    if (table.first_slot > 0 && table.first_slot < range.bottom) range.bottom = CellRange::open;
    ReadingChoice choice{"range", range.to_text(), remark};
    // A game file gets no last row, and a last column only where a table lies beyond it.
    if (table.span.right != CellRange::open && !table.doubts_span)
        choice.lasting = column_letters(table.span.left) + ":" + column_letters(table.span.right);
    return choice;
}

ReadingChoice header_choice(const TablePlan& table, const ReadContext& context) {
    const Value& told = context.settings.header;
    if (!table.header) return {"header", told, "no row holds headings", told, true};
    std::vector<std::string> headings;
    for (const Cell& cell : table.header->cells) {
        if (headings.size() == 4) break;
        headings.push_back(headings.size() < 3 ? quote(cell.text) : "...");
    }
    const Value row = table.header->number;
    std::string remark = join(headings, ", ");
    if (table.doubts_header) remark += "; if that is a card, " + context.setting("header", false);
    return {"header", told.is_nothing() ? row : told, remark,
            !told.is_nothing()    ? told
            : table.doubts_header ? Value()
                                  : row,
            !told.is_nothing()};
}

ReadingChoice count_choice(const TablePlan& table, const ReadContext& context) {
    const auto& told = context.settings.count_column;
    if (!table.counts) {
        // A column of counts that is added later should still be found.
        const bool is_given = told && lower(*told) == "none";
        return {"count_column", "none", "one of each", is_given ? "none" : Value(), is_given};
    }
    const bool is_given = told && table.column_named(*told) == table.counts;
    const bool is_unique = table.column_named(table.counts->label) == table.counts;
    const Value name = is_given    ? *told
                       : is_unique ? table.counts->label
                                   : column_letters(table.counts->number);
    return {"count_column", name, "the copies of each card", table.doubts_counts ? Value() : name,
            is_given};
}

ReadingChoice columns_choice(const Reading& reading, const ReadContext& context) {
    Value types;
    Value lasting;
    for (const ColumnReading& column : reading.columns) {
        if (column.type == ColumnType::text) continue;
        types.set(column.field, type_name(column));
        if (column.type != ColumnType::mixed) lasting.set(column.field, type_name(column));
    }
    if (const Value& told = context.settings.columns; !told.is_nothing())
        return {"columns", told, counted(std::ssize(reading.columns), "field"), told, true};
    if (types.is_nothing()) {
        if (!reading.columns.empty()) types.set(reading.columns.front().field, "text");
        return {"columns", types, "all hold text"};
    }
    const bool has_text = types.map().size() < reading.columns.size();
    return {"columns", types, has_text ? "the others hold text" : "", lasting};
}

/// As it is typed, but for a long list of columns, which is cut short to keep the block narrow.
std::string shown_setting(const ReadingChoice& choice, const ReadContext& context) {
    if (!choice.value.is_map()) return context.setting(choice.key, choice.value);
    constexpr std::size_t widest = 48;
    const Value::Map& all = choice.value.map();
    for (auto shown = std::min<std::ptrdiff_t>(std::ssize(all), 3);; --shown) {
        std::string text =
            context.setting(choice.key, Value::Map(all.begin(), all.begin() + shown));
        if (shown < std::ssize(all)) text += fmt::format(" and {} more", std::ssize(all) - shown);
        if (shown <= 1 || display_width(text) <= widest) return text;
    }
}

} // namespace

Reading reading_of(const TablePlan& table, bool has_sheets, const ReadContext& context) {
    Reading reading{context.file};
    for (const auto& [number, column] : table.columns) {
        if (&column == table.counts || column.is_skipped) continue;
        reading.columns.push_back({number, column.label, column.full_name(), column.type,
                                   column.decimal_mark, column.is_declared});
    }
    const CellGrid& grid = table.grid;
    std::vector<ReadingChoice>& choices = reading.choices;
    if (has_sheets)
        choices.push_back({"sheet", grid.name, "", grid.name, context.settings.sheet.has_value()});
    if (context.encoding) choices.push_back(*context.encoding);
    if (grid.delimiter != '\0' && !grid.is_records) {
        const std::string name = delimiter_name(grid.delimiter);
        // A table of one column may yet get more.
        const bool is_given = context.settings.delimiter.has_value();
        choices.push_back(
            {"delimiter", name, "", is_given || name != "none" ? Value(name) : Value(), is_given});
    }
    if (!grid.is_records || context.settings.range) choices.push_back(range_choice(table, context));
    if (!grid.is_records || !context.settings.header.is_nothing())
        choices.push_back(header_choice(table, context));
    choices.push_back(count_choice(table, context));
    if (!reading.columns.empty()) {
        ReadingChoice& types = choices.emplace_back(columns_choice(reading, context));
        // Records give the type of each value themselves.
        if (grid.is_records && !types.is_given) types.lasting = {};
    }
    return reading;
}

void note_readings(const std::vector<Reading>& readings, ReadContext& context) {
    if (readings.empty()) return;
    const bool is_one = readings.size() == 1;
    std::vector<std::vector<std::string>> lines;
    Value tables = Value::List{};
    for (const Reading& reading : readings) {
        tables.push(reading.to_json());
        if (!is_one) lines.emplace_back();
        for (const ReadingChoice& choice : reading.choices) {
            if (is_one) lines.emplace_back();
            lines.back().push_back(shown_setting(choice, context));
            if (is_one) lines.back().push_back(choice.remark);
        }
    }
    const ReadingChoice& first = readings.front().choices.front();
    Diagnostic& note = context.diagnostics.note(
        Code::reading,
        fmt::format("{}{} was read with these settings; give any of them to change it",
                    is_one && first.key == "sheet"
                        ? fmt::format("the sheet {} of ", quote(first.value.to_text()))
                        : "",
                    quote(context.file.filename().string())),
        {});
    for (const std::string& line : split(text_table(lines, "", ""), '\n')) {
        if (!trim(line).empty()) note.notes.emplace_back(trim(line));
    }
    note.details.set("tables", std::move(tables));
}

} // namespace playproof::spreadsheet
