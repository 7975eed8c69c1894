// Tells the cards from the other rows: titles, totals, the header again and unfilled slots.

#include "base/text.hpp"
#include "spreadsheet/cell_value.hpp"
#include "spreadsheet/header.hpp"
#include "spreadsheet/vocabulary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::spreadsheet {
namespace {

constexpr const char* unfilled_slot = "an unfilled slot";

double amount_in(const Cell& cell) {
    if (const auto count = read_count(cell)) return static_cast<double>(*count);
    return cell.number ? *cell.number : number_in(cell, ',').value_or(0);
}

bool is_in_capitals(const std::string& text) {
    return text.size() > 2 &&
           std::ranges::none_of(text, [](char c) { return c >= 'a' && c <= 'z'; }) &&
           std::ranges::any_of(text, [](char c) { return c >= 'A' && c <= 'Z'; });
}

/// "--- Spells ---", "# Spells", "[Spells]" or "Spells:".
bool is_decorated(std::string_view text) {
    for (const char* start : {"--", "==", "##", "# ", "//", "```", "***", "—", "─", "~~", ">>"}) {
        if (text.starts_with(start)) return true;
    }
    return (text.starts_with('[') && text.ends_with(']')) ||
           (text.ends_with(':') && text.find(':') + 1 == text.size());
}

/// The one that is headed so, or else the first that holds words.
const GridColumn* column_of_names(const TablePlan& table) {
    const GridColumn* first = nullptr;
    for (const auto& [number, column] : table.columns) {
        if (column.type != ColumnType::text && column.type != ColumnType::mixed) continue;
        if (is_usual_heading(column.label) && has_word(column.label, {Words::title}))
            return column.survey.filled > 0 ? &column : nullptr;
        if (!first && column.survey.filled > 0) first = &column;
    }
    return first;
}

Verdict as_headings(const GridRow& row, const GridRow& header) {
    const Echo echo = echo_of(row, header);
    if (echo == Echo::none) return {};
    if (echo == Echo::partial) return {"the headings of other cards", false};
    const auto has_moved = [&](const Cell& cell) {
        const auto heading = std::ranges::find(header.cells, cell.text, &Cell::text);
        const Cell* own = header.at(cell.column);
        return heading != header.cells.end() && (!own || own->text != cell.text);
    };
    if (std::ranges::none_of(row.cells, has_moved)) return {"the header again"};
    return {"the header again, but its headings are in other columns", false};
}

class RowSorter {
public:
    explicit RowSorter(const TablePlan& table) : table_(table) {
        if (table.header && table.context.range.bottom == CellRange::open)
            names_ = column_of_names(table);
        std::size_t full = 0, with_numbers = 0;
        for (const GridRow& row : table.body) {
            if (row.cells.size() == 1) continue;
            ++several_;
            cards_shout_ = cards_shout_ || is_in_capitals(row.cells.front().text);
            full += row.cells.size() > 2;
            with_numbers += std::ranges::any_of(row.cells, is_numeric);
        }
        // A card needs its count, so beside a column of them even frequent lone cells stand out.
        const bool lone_cells_are_rare = several_ * (table.counts ? 4 : 2) >= table.body.size();
        cards_fill_more_ = lone_cells_are_rare && full * 10 >= several_ * (table.counts ? 5 : 8);
        cards_have_numbers_ = lone_cells_are_rare && with_numbers == several_;
    }

    Verdict judge(const GridRow& row) {
        // A comment in a text file, which its commas have cut into cells.
        if (table_.header && row.cells.size() > 1 && row.width < table_.header->width &&
            (row.cells[0].text.starts_with("# ") || row.cells[0].text.starts_with("//")))
            return {"a remark"};
        const Cell* count = table_.counts ? row.at(table_.counts->number) : nullptr;
        if (Verdict totals = as_totals(row, count)) {
            section_sums_.clear();
            return totals;
        }
        Verdict title = as_section_title(row, count);
        if (title && title.is_certain) return title;
        const auto typed = std::ranges::count(row.cells, CellOrigin::typed, &Cell::origin);
        if (table_.counts && !count && typed == 0) return {"formulas without a card"};
        if (is_unfilled(row)) return {unfilled_slot, false};
        if (title) return title;
        ++cards_;
        for (const Cell& cell : row.cells) {
            const double number = amount_in(cell);
            sums_[cell.column] += number;
            section_sums_[cell.column] += number;
        }
        return {};
    }

private:
    /// No name, and only what is filled in ahead: a serial number, formulas, a category or two.
    bool is_unfilled(const GridRow& row) {
        if (!names_ || row.at(names_->number)) return false;
        if (texts_.empty()) texts_ = count_texts(table_.body);
        std::size_t typed = 0;
        for (const Cell& cell : row.cells) {
            const GridColumn& column = table_.columns.at(cell.column);
            const bool is_count = &column == table_.counts;
            if (!is_count && (cell.origin != CellOrigin::typed || column.is_serial ||
                              column.type == ColumnType::flag || cell.text == "0"))
                continue;
            const bool is_category =
                !is_numeric(cell) && cell.text.size() < 24 && texts_[cell.text] > 1 &&
                !has_word(column.label, {Words::text}) && !is_picture_path(cell.text);
            if (is_count ? cell.text != "1" : !is_category) return false;
            ++typed;
        }
        return typed <= 2 && typed * 2 < table_.columns.size();
    }

    Verdict as_totals(const GridRow& row, const Cell* count) {
        const auto adds_up = [&](const Cell& cell) {
            const double number = amount_in(cell);
            return number != 0 && (std::abs(sums_[cell.column] - number) < 1e-6 ||
                                   std::abs(section_sums_[cell.column] - number) < 1e-6);
        };
        if (cards_ == 0) return {};
        const bool is_sum = count && count->origin == CellOrigin::total;
        const bool counts_all = is_sum || (count && adds_up(*count));
        const bool is_formula = count && count->origin != CellOrigin::typed;
        const auto label = std::ranges::find_if_not(row.cells, is_numeric);
        if (label == row.cells.end())
            return {counts_all && cards_ > 1 && (is_formula || row.cells.size() == 1) ? "totals"
                                                                                      : ""};
        const bool is_only_text = std::all_of(label + 1, row.cells.end(), is_numeric);
        if (!is_sum && (!is_only_text || label->text.size() > 30)) return {};
        if (!has_word(label->text, {Words::total})) return {};
        if (is_sum) return {"totals"};
        // One figure may match by chance, so the count has the last word.
        const auto matching = std::ranges::count_if(row.cells, adds_up);
        const bool is_last = &row == &table_.body.back();
        const bool sums = matching > 0 && (!count || is_last || counts_all);
        // "Total spells" and not "Total War".
        const bool is_plain = std::ranges::all_of(words_of(label->text), [](const auto& word) {
            return word == "grand" || is_among(word, {Words::total, Words::filler});
        });
        if (is_plain ? !sums && !is_last : !sums || cards_ < 2) return {};
        const bool is_sure =
            count ? counts_all || is_formula : is_last || matching * 2 >= std::ssize(row.cells);
        return {"totals", is_plain && sums && is_sure};
    }

    Verdict as_section_title(const GridRow& row, const Cell* count) const {
        const char* title = "a section's title";
        const Cell& cell = row.cells.front();
        const bool leftmost = cell.column == table_.columns.begin()->first;
        if (row.cells.size() > 1 || (count && (!leftmost || read_count(cell)))) return {};
        if (cell.text.starts_with("```")) return {title};
        if (table_.columns.size() == 1) return {};
        if (cell.span > 1 || (several_ > 0 && is_decorated(cell.text))) return {title};
        const GridRow* above = &row == &table_.body.front() ? table_.header : &row - 1;
        const bool set_apart = (!cards_shout_ && is_in_capitals(cell.text)) ||
                               (above && above->number + 1 < row.number);
        const bool stands_out =
            cards_fill_more_ || (set_apart && (table_.counts ? several_ > 0 : cards_have_numbers_));
        if (!stands_out || (!table_.counts && !leftmost)) return {};
        return {title, set_apart && cards_fill_more_ && &row != &table_.body.back()};
    }

    const TablePlan& table_;
    const GridColumn* names_ = nullptr;
    TextCounts texts_;
    std::size_t several_ = 0; ///< the rows with more than one cell
    bool cards_fill_more_ = false, cards_have_numbers_ = false, cards_shout_ = false;
    int cards_ = 0;
    std::map<int, double> sums_, section_sums_;
};

std::string hint_for_row(const TablePlan& table, const GridRow& row, bool is_header) {
    if (is_header) {
        const std::string above = fmt::format("{}:{}", table.header->number, row.number - 1);
        return "put the columns in one order, or " +
               table.ask_for("range", {{above, "to read the part above"}});
    }
    const bool lacks_count = table.counts && !row.at(table.counts->number);
    return fmt::format("if it is a card, {}; if it is a title, start it with \"--\"",
                       lacks_count ? "fill in its blank count"
                                   : "fill another of its cells with text");
}

} // namespace

void find_cards(TablePlan& table) {
    if (table.grid.is_records) {
        for (const GridRow& row : table.body) table.cards.push_back(&row);
        return;
    }
    RowSorter sorter(table);
    std::vector<std::string> slots;
    Place first_slot;
    for (const GridRow& row : table.body) {
        const Verdict header = table.header ? as_headings(row, *table.header) : Verdict();
        const auto [why, is_certain] = header ? header : sorter.judge(row);
        if (why.empty()) {
            table.cards.push_back(&row);
        } else if (why == unfilled_slot) {
            if (slots.empty()) first_slot = table.grid.place(row);
            slots.push_back(std::to_string(row.number));
        } else {
            tell(table.diagnostics, is_certain, Code::skipped_row,
                 fmt::format("row {}, {}, was skipped as {}", row.number, quote(row.cells[0].text),
                             why),
                 table.grid.place(row), is_certain ? "" : hint_for_row(table, row, bool(header)));
        }
    }
    if (slots.empty()) return;
    table.first_slot = first_slot.cell_row;
    CellRange all = table.range();
    all.bottom = table.body.back().number;
    table.diagnostics.warn(
        Code::skipped_row,
        slots.size() == 1
            ? fmt::format("row {} has no name or text, so it was skipped as an unfilled slot",
                          slots[0])
            : fmt::format("rows {} have no name or text, so they were skipped as unfilled slots",
                          listed(slots, "and")),
        first_slot,
        "fill them in, clear them, or " +
            table.ask_for("range", {{all.to_text(), "to print them as they are"}}));
}

} // namespace playproof::spreadsheet
