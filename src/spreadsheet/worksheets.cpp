#include "spreadsheet/worksheets.hpp"

#include "base/text.hpp"
#include "spreadsheet/cards.hpp"
#include "spreadsheet/cell_value.hpp"
#include "spreadsheet/count_column.hpp"
#include "spreadsheet/vocabulary.hpp"
#include "spreadsheet/workbook.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <list>

namespace playproof::spreadsheet {
namespace {

/// A grid on trial. What was found in it is reported only if it turns out to be a deck.
struct Candidate {
    const CellGrid& grid;
    Diagnostics found;
    std::optional<HeadedGrid> table;
    CountColumn counts;
    std::string skipped_because;
};

bool has_heading(const HeadedGrid& table, Words kind) {
    return std::ranges::any_of(table.columns, [&](const auto& column) {
        const std::string& label = column.second.label;
        return is_usual_heading(label) && has_word(label, kind);
    });
}

template <typename Test>
bool most_rows_pass(const HeadedGrid& table, Test test) {
    return std::ranges::count_if(table.body, test) * 2 > std::ssize(table.body);
}

/// Whether its rows are named after another sheet's columns, as a table of rates is.
bool describes_columns(const HeadedGrid& table, const HeadedGrid& other) {
    std::vector<std::string> labels;
    for (const auto& [number, column] : other.columns) labels.push_back(column.label);
    std::ranges::sort(labels);
    return table.body.size() <= labels.size() && most_rows_pass(table, [&](const GridRow& row) {
               return std::ranges::binary_search(labels, row.cells.front().text) &&
                      std::all_of(row.cells.begin() + 1, row.cells.end(), is_numeric);
           });
}

std::string reason_to_skip(const Candidate& sheet, const std::list<Candidate>& all) {
    if (sheet.grid.rows.empty()) return sheet.grid.hidden ? "it is hidden" : "it is empty";
    if (!sheet.table) return "it has no header with rows below it";
    const HeadedGrid& table = *sheet.table;
    const bool titled = has_heading(table, Words::title);
    const bool worded = has_heading(table, Words::text);
    if (sheet.counts.column && (titled || worded)) return {};
    const auto sums_up = [](const GridRow& row) {
        return std::ranges::count(row.cells, CellOrigin::summary, &Cell::origin) > 0;
    };
    if (!worded && most_rows_pass(table, sums_up)) return "it sums up other sheets";
    const auto names = words_of(sheet.grid.name);
    if (!names.empty() &&
        (is_among(names.back(), Words::not_a_deck) || lower(sheet.grid.name) == "read me")) {
        return "its name says that it is not a deck";
    }
    if (sheet.counts.column || titled || worded) return {};
    if (most_rows_pass(table, [](const GridRow& row) { return row.cells.size() == 1; })) {
        return "it holds notes, not a table";
    }
    const auto only_numbers = [](const GridRow& row) {
        return std::ranges::all_of(row.cells, is_numeric);
    };
    if (most_rows_pass(table, only_numbers)) return "it holds only numbers";
    for (const Candidate& other : all) {
        if (&other != &sheet && other.table && describes_columns(table, *other.table)) {
            return fmt::format("it describes the columns of {}", quote(other.grid.name));
        }
    }
    return {};
}

void skip_other_worksheets(std::list<Candidate>& sheets, ReadContext& context) {
    for (Candidate& sheet : sheets) sheet.skipped_because = reason_to_skip(sheet, sheets);
    if (std::ranges::count(sheets, "", &Candidate::skipped_because) == 0) {
        const auto size = [](const Candidate& sheet) { return sheet.grid.rows.size(); };
        Candidate& largest = *std::ranges::max_element(sheets, {}, size);
        if (!largest.grid.hidden) largest.skipped_because.clear();
    }
    for (const Candidate& sheet : sheets) {
        if (sheet.skipped_because.empty()) continue;
        const bool has_more = sheet.grid.hidden || !sheet.grid.rows.empty();
        context.diagnostics.note(
            Code::skipped_sheet,
            fmt::format("the sheet {} was skipped: {}", quote(sheet.grid.name),
                        sheet.skipped_because),
            place_of_file(context.file),
            has_more ? "if it holds cards, add " + context.setting("sheet", sheet.grid.name) : "");
    }
    std::erase_if(sheets, [](const Candidate& sheet) { return !sheet.skipped_because.empty(); });
    if (sheets.empty()) {
        throw Failure(Code::empty_deck, "no sheet of this workbook shows a table",
                      place_of_file(context.file), "unhide the sheet that holds the cards");
    }
}

/// With several decks, a named count column need only be in one of them.
void check_named_count_column(const std::list<Candidate>& sheets, const ReadContext& context) {
    const auto& name = context.settings.count_column;
    if (!name || lower(*name) == "none") return;
    std::vector<std::string> labels;
    for (const Candidate& sheet : sheets) {
        if (!sheet.table || named_count_column(*sheet.table, *name)) return;
        for (const auto& [number, column] : sheet.table->columns) labels.push_back(column.label);
    }
    throw Failure(Code::unknown_column,
                  fmt::format("there is no column {} to count by", quote(*name)),
                  context.setting_place(), suggest(*name, labels));
}

[[noreturn]] void refuse_unknown_worksheet(const std::vector<CellGrid>& grids,
                                           const ReadContext& context) {
    std::vector<std::string> names;
    names.reserve(grids.size());
    for (const CellGrid& grid : grids) names.push_back(grid.name);
    const std::string name = context.settings.sheet.value_or("");
    throw Failure(Code::unknown_sheet, fmt::format("there is no sheet {}", quote(name)),
                  context.setting_place(), suggest(name, names));
}

} // namespace

std::vector<CardTable> read_worksheets(const std::vector<CellGrid>& grids, ReadContext& context) {
    std::list<Candidate> sheets;
    for (const CellGrid& grid : grids) {
        if (context.settings.sheet && !is_wanted(grid, context.settings)) continue;
        Candidate& sheet = sheets.emplace_back(Candidate{grid});
        if (auto table = find_table(grid, context, sheet.found)) {
            sheet.counts =
                find_count_column(sheet.table.emplace(std::move(*table)), context, sheet.found);
        }
    }
    if (sheets.empty()) refuse_unknown_worksheet(grids, context);
    if (sheets.size() > 1) skip_other_worksheets(sheets, context);
    check_named_count_column(sheets, context);

    std::vector<CardTable> tables;
    for (Candidate& sheet : sheets) {
        if (sheet.table) {
            CardTable cards = read_cards(*sheet.table, sheet.counts.column, context, sheet.found);
            cards.reading.file = context.file;
            cards.count_column = sheet.counts.setting;
            if (!sheet.found.refused()) tables.push_back(std::move(cards));
        }
        context.diagnostics.append(sheet.found);
    }
    return tables;
}

} // namespace playproof::spreadsheet
