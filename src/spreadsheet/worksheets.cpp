#include "spreadsheet/worksheets.hpp"

#include "base/text.hpp"
#include "spreadsheet/cards.hpp"
#include "spreadsheet/cell_value.hpp"
#include "spreadsheet/header.hpp"
#include "spreadsheet/summary.hpp"
#include "spreadsheet/vocabulary.hpp"
#include "spreadsheet/workbook.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <ranges>
#include <set>

namespace playproof::spreadsheet {
namespace {

/// A grid on trial. What was found in it is reported only if it turns out to be a deck.
struct Candidate {
    CellGrid& grid;
    Diagnostics found;
    std::optional<TablePlan> table;
    Verdict skipped;
};

bool has_heading(const TablePlan& table, WordKinds kinds) {
    return std::ranges::any_of(table.columns | std::views::values, [&](const GridColumn& column) {
        // Above numbers, "Nombre" is French.
        return is_usual_heading(column.label) && has_word(column.label, kinds) &&
               (column.type != ColumnType::number || !has_word(column.label, {Words::amount}));
    });
}

template <typename Test>
bool most_rows_pass(const TablePlan& table, Test test) {
    return std::ranges::count_if(table.body, test) * 2 > std::ssize(table.body);
}

/// Whether its rows are named after another sheet's columns, as a table of rates is.
bool describes_columns(const TablePlan& table, const TablePlan& other) {
    std::multiset<std::string> labels;
    for (const auto& [number, column] : other.columns) labels.insert(lower(column.label));
    return table.body.size() <= labels.size() && most_rows_pass(table, [&](const GridRow& row) {
               return labels.contains(lower(row.cells.front().text)) &&
                      std::all_of(row.cells.begin() + 1, row.cells.end(), is_numeric);
           });
}

/// Whether `list` holds, once each, the values that `column` chooses from.
bool lists_choices_for(const GridColumn& list, const GridColumn& column) {
    if (list.type != ColumnType::text || column.type != ColumnType::text) return false;
    if (std::ranges::any_of(list.survey.texts, [](auto& each) { return each.second > 1; }))
        return false;
    int used = 0, listed = 0, repeated = 0;
    for (const auto& [text, times] : column.survey.texts) {
        ++used;
        listed += list.survey.texts.contains(text);
        repeated += times > 1;
    }
    return listed > 1 && listed * 3 >= used * 2 &&
           (list.name == column.name || repeated * 2 > used);
}

/// Whether its rows belong to the cards of `deck`, by their ids: several to a card, or as effects.
bool details_cards_of(const TablePlan& table, const TablePlan& deck) {
    const GridColumn& key = table.columns.begin()->second;
    const GridColumn& theirs = deck.columns.begin()->second;
    return key.name == theirs.name && theirs.is_serial && theirs.type == ColumnType::number &&
           (!key.is_serial || has_word(table.grid.name, {Words::text}));
}

/// A sheet with cards' names or their text is never taken for another's helper.
bool is_plainly_a_deck(const TablePlan& table) {
    return has_heading(table, {Words::title, Words::text});
}

/// Headings down its first column, and one column of values.
bool is_on_its_side(const TablePlan& table) {
    const auto is_headed = [](const GridRow& row) {
        // "Gold card" would pass for a heading too, and is as likely a card's name.
        const std::string& text = row.cells.front().text;
        return is_usual_heading(text) && words_of(text).size() == 1;
    };
    return table.columns.size() == 2 && table.header && !table.counts && is_headed(*table.header) &&
           !is_usual_heading(table.header->cells.back().text) &&
           std::ranges::count_if(table.body, is_headed) * 2 >= std::ssize(table.body);
}

bool is_named_as_no_deck(const CellGrid& grid) {
    auto names = words_of(grid.name);
    std::erase_if(names, [](const std::string& word) { return word == "v" || parse_whole(word); });
    return lower(grid.name) == "read me" ||
           (!names.empty() && is_among(names.back(), {Words::not_a_deck}));
}

/// What a sheet of broken formulas shows is poor evidence of what it is.
void doubt_if_broken(Candidate& sheet) {
    const auto broken = std::ranges::count_if(sheet.grid.rows, [](const GridRow& row) {
        return std::ranges::any_of(row.cells, is_formula_error, &Cell::text);
    });
    if (broken * 2 <= std::ssize(sheet.grid.rows) || is_named_as_no_deck(sheet.grid)) return;
    sheet.skipped = {sheet.skipped.why + ", as far as its broken formulas show", false};
}

Verdict judge_alone(const Candidate& sheet) {
    if (sheet.grid.rows.empty()) return {sheet.grid.hidden ? "it is hidden" : "it is empty"};
    if (!sheet.table) return {"it has no header with rows below it"};
    const TablePlan& table = *sheet.table;
    const bool is_deck = is_plainly_a_deck(table), may_be_deck = is_deck || table.counts;
    if (table.counts && is_deck) return {};
    if (is_on_its_side(table))
        return {"it seems to describe one card, with a field in each row", false};
    const auto sums_up = [](const GridRow& row) {
        return std::ranges::count(row.cells, CellOrigin::summary, &Cell::origin) > 0;
    };
    const auto is_sum = [](const auto& each) {
        return has_word(each.second.label, {Words::summary});
    };
    if ((!has_heading(table, {Words::text}) && most_rows_pass(table, sums_up)) ||
        (!may_be_deck &&
         std::ranges::count_if(table.columns, is_sum) * 2 > std::ssize(table.columns)))
        return {"it sums up other sheets"};
    if (is_named_as_no_deck(sheet.grid)) return {"its name says that it is not a deck"};
    if (may_be_deck) return {};
    if (most_rows_pass(table, [](const GridRow& row) { return row.cells.size() == 1; }))
        return {"it holds notes, not a table"};
    const auto only_numbers = [](auto& row) { return std::ranges::all_of(row.cells, is_numeric); };
    return {most_rows_pass(table, only_numbers) ? "it holds only numbers" : ""};
}

/// Whether a sheet only serves `other`.
Verdict judge_as_helper(const TablePlan& table, const Candidate& other) {
    const TablePlan& deck = *other.table;
    const std::string name = quote(other.grid.name);
    if (!table.counts && describes_columns(table, deck))
        return {"it describes the columns of " + name};
    if (!is_plainly_a_deck(deck) || other.skipped) return {};
    for (const auto& [number, list] : table.columns | std::views::take(table.counts ? 0 : 8)) {
        for (const auto& [place, column] : deck.columns | std::views::take(30)) {
            if (!lists_choices_for(list, column)) continue;
            const auto cells =
                table.body | std::views::transform(&GridRow::cells) | std::views::join;
            return {"it lists the choices for a column of " + name,
                    std::ranges::none_of(cells, suits_a_card)};
        }
    }
    if (!details_cards_of(table, deck)) return {};
    return {"it seems to hold details of the cards in " + name, false};
}

void skip_other_worksheets(std::list<Candidate>& sheets, ReadContext& context) {
    for (Candidate& sheet : sheets) sheet.skipped = judge_alone(sheet);
    for (Candidate& sheet : sheets) {
        if (sheet.skipped || is_plainly_a_deck(*sheet.table)) continue;
        for (const Candidate& other : sheets | std::views::take(24)) {
            if (&other != &sheet && other.table && !sheet.skipped)
                sheet.skipped = judge_as_helper(*sheet.table, other);
        }
    }
    auto deck = std::ranges::find_if(sheets, [](const Candidate& each) { return !each.skipped; });
    if (deck == sheets.end()) {
        deck =
            std::ranges::max_element(sheets, {}, [](auto& each) { return each.grid.rows.size(); });
        if (!deck->grid.hidden) deck->skipped = {};
    }
    for (Candidate& sheet : sheets) {
        if (!sheet.skipped) continue;
        doubt_if_broken(sheet);
        const auto& [why, is_certain] = sheet.skipped;
        std::string hint;
        if (sheet.grid.hidden || !sheet.grid.rows.empty())
            hint = "if it holds cards, add " + context.setting("sheet", sheet.grid.name);
        if (!is_certain)
            hint += "; if not, name the sheet that does, as in " +
                    context.setting("sheet", deck->grid.name);
        tell(context.diagnostics, is_certain,
             is_certain ? Code::skipped_sheet : Code::doubtful_table,
             fmt::format("the sheet {} was skipped: {}", quote(sheet.grid.name), why),
             place_of_file(context.file), hint);
    }
    std::erase_if(sheets, [](const Candidate& sheet) { return bool(sheet.skipped); });
    if (sheets.empty()) {
        throw Failure(Code::empty_deck, "no sheet of this workbook shows a table",
                      place_of_file(context.file), "unhide the sheet that holds the cards");
    }
}

/// With several decks, a column that a setting names need only be in one of them.
void check_named_column(const std::string& name, std::string_view purpose,
                        const std::list<Candidate>& sheets, const ReadContext& context) {
    std::vector<std::string> labels;
    for (const Candidate& sheet : sheets) {
        if (!sheet.table || sheet.table->column_named(name)) return;
        for (const auto& [number, column] : sheet.table->columns) labels.push_back(column.label);
    }
    throw Failure(Code::unknown_column,
                  fmt::format("there is no column {}{}", quote(name), purpose),
                  context.setting_place(), suggest(name, labels));
}

} // namespace

std::vector<CardTable> read_worksheets(std::vector<CellGrid> grids, ReadContext& context) {
    std::list<Candidate> sheets;
    std::vector<std::string> names;
    for (CellGrid& grid : grids) {
        names.push_back(grid.name);
        if (context.settings.sheet && !is_wanted(grid, context.settings)) continue;
        Candidate& sheet = sheets.emplace_back(Candidate{grid});
        if (auto table = plan_table(grid, context, sheet.found))
            sheet.table.emplace(std::move(*table));
    }
    if (const std::string name = context.settings.sheet.value_or(""); sheets.empty()) {
        throw Failure(Code::unknown_sheet, "there is no sheet " + quote(name),
                      context.setting_place(), suggest(name, names));
    }
    if (sheets.size() > 1) skip_other_worksheets(sheets, context);
    if (const auto& name = context.settings.count_column; name && lower(*name) != "none")
        check_named_column(*name, " to count by", sheets, context);
    for (const ColumnSetting& column : context.columns)
        check_named_column(column.name, ", which the setting \"columns\" names", sheets, context);

    std::vector<CardTable> tables;
    std::vector<Reading> readings;
    for (Candidate& sheet : sheets) {
        if (sheet.table) {
            const bool has_sheets = grids.size() > 1 || !sheet.grid.source->sheet().empty();
            CardTable cards = read_cards(*sheet.table, context, sheet.found);
            cards.reading = readings.emplace_back(reading_of(*sheet.table, has_sheets, context));
            if (!sheet.found.refused()) tables.push_back(std::move(cards));
        }
        context.diagnostics.append(sheet.found);
    }
    note_readings(readings, context);
    return tables;
}

} // namespace playproof::spreadsheet
