// Tallies, pick lists and further tables that share a sheet with the cards, beside or below them.

#include "spreadsheet/cell_value.hpp"
#include "spreadsheet/header.hpp"
#include "spreadsheet/vocabulary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace playproof::spreadsheet {
namespace {

/// Filled columns with no empty one between them.
struct Strip {
    CellRange columns;
    std::size_t cells = 0;
};

std::vector<Strip> strips_of(Rows rows) {
    std::map<int, std::size_t> filled;
    for (const GridRow& row : rows) {
        for (const Cell& cell : row.cells) ++filled[cell.column];
    }
    std::vector<Strip> strips;
    for (const auto& [column, cells] : filled) {
        if (strips.empty() || strips.back().columns.right + 1 < column)
            strips.push_back({{column}});
        strips.back().columns.right = column;
        strips.back().cells += cells;
    }
    return strips;
}

std::span<const Cell> cells_in(const GridRow& row, const CellRange& columns) {
    return {std::ranges::lower_bound(row.cells, columns.left, {}, &Cell::column),
            std::ranges::upper_bound(row.cells, columns.right, {}, &Cell::column)};
}

bool speaks_of_sums(const Cell& cell) {
    return cell.text.size() <= 30 && has_word(cell.text, {Words::total, Words::summary});
}

/// Whether a strip's rows are those of the cards in `list`.
Verdict judge_strip(Rows rows, const CellRange& strip, const CellRange& list, TextCounts& values) {
    const auto headings = cells_in(rows.front(), strip), first = cells_in(rows.front(), list);
    if (headings.size() > 1 && !first.empty() && headings[0].text == first[0].text)
        return {"a second table", false};
    int headed = 0, cards = 0, filled = 0, alone = 0, last = 0, quoted = 0, repeats = 0;
    for (const Cell& heading : headings) headed += heading.span;
    bool has_sums = std::ranges::any_of(headings, speaks_of_sums);
    std::set<std::string_view> labels;
    for (const GridRow& row : rows.subspan(1)) {
        const auto cells = cells_in(row, strip);
        const bool has_card = !cells_in(row, list).empty();
        cards += has_card;
        if (cells.empty()) continue;
        ++filled;
        last = cards;
        alone += !has_card;
        has_sums = has_sums || (filled < 20 && speaks_of_sums(cells.front()));
        if (is_numeric(cells.front())) continue;
        repeats += !labels.insert(cells.front().text).second;
        quoted += values[cells.front().text] > 1;
    }
    const bool is_wide = strip.right > strip.left;
    const bool lacks_headings = is_wide && headed <= strip.right - strip.left;
    const bool is_at_top = last == filled || (is_wide && filled * 3 >= last * 2);
    const bool is_short = is_at_top && filled * 2 <= cards;
    const bool quotes_cards = repeats == 0 && quoted > 0 && quoted * 2 >= std::ssize(labels);
    if (quotes_cards && (lacks_headings || (filled > 1 && filled < cards && is_at_top)))
        return {"a tally or a list of choices", lacks_headings || (is_short && is_wide)};
    if (alone > 1 && alone * 4 >= filled)
        return {"another table, whose rows are not the cards'", false};
    if (filled > 0 && ((lacks_headings && filled * 10 <= cards * 7) || (is_short && has_sums)))
        return {"a tally or notes", false};
    return {};
}

/// Finds where the cards give way to another table.
class StackFinder {
public:
    explicit StackFinder(const TablePlan& table) : header_(*table.header), rows_(table.body) {}

    /// The other table that starts at this row, which is not the first; empty if none does.
    Rows table_at(std::size_t start) {
        const bool gap = follows_gap(start);
        if (gap && are_notes(rows_.subspan(start), rows_[start - 1])) return rows_.subspan(start);
        const std::size_t first = start + (gap && rows_[start].cells.size() == 1 ? 1 : 0);
        if (first + 1 >= rows_.size() || echoes(rows_[first], header_)) return {};
        std::size_t end = first;
        if (is_a_header(rows_[first], rows_[first + 1], gap)) {
            while (end < rows_.size() && !echoes(rows_[end], header_)) ++end;
            return rows_.subspan(start, end - start);
        }
        for (; gap && end < rows_.size() && (end == first || !follows_gap(end)); ++end) {
            if (!is_unlike_cards(rows_[end], rows_[start - 1])) return {};
        }
        return end > first + 1 ? rows_.subspan(start, end - start) : Rows();
    }

private:
    bool follows_gap(std::size_t at) const { return rows_[at].number > rows_[at - 1].number + 1; }

    int times(const Cell& cell) {
        if (counts_.empty()) counts_ = count_texts(rows_);
        return counts_[cell.text];
    }

    /// Rare words that headings have, or that stand above numbers.
    bool is_a_header(const GridRow& row, const GridRow& next, bool gap) {
        if (row.cells.size() < 2 || std::ranges::any_of(row.cells, suits_a_card)) return false;
        if (!gap && !is_usual_heading(row.cells.front().text)) return false;
        std::set<std::string_view> headings;
        for (const Cell& cell : row.cells) {
            const Cell* below = next.at(cell.column);
            const bool tops_numbers = gap && cell.text.size() > 2 && below && is_numeric(*below);
            if ((tops_numbers || is_usual_heading(cell.text)) && times(cell) <= 3)
                headings.insert(cell.text);
        }
        return headings.size() > 1 && headings.size() * 2 >= row.cells.size() + (gap ? 0 : 1);
    }

    /// Each starts further right than the card, and has under half its cells or lies beyond it.
    static bool are_notes(Rows rows, const GridRow& card) {
        return !is_numeric(rows[0].cells[0]) && std::ranges::all_of(rows, [&](const GridRow& row) {
            const bool is_short = row.cells.size() * 2 < card.cells.size();
            return row.cells[0].column > (is_short ? card.cells.front() : card.cells.back()).column;
        });
    }

    /// Shorter than a card, and either a tally of what cards hold, or words where they have
    /// numbers.
    bool is_unlike_cards(const GridRow& row, const GridRow& card) {
        if (row.cells.size() < 2 || row.cells.size() >= card.cells.size()) return false;
        const Cell& label = row.cells.front();
        if (!is_numeric(label) && std::all_of(row.cells.begin() + 1, row.cells.end(), is_numeric))
            return times(label) > 1 || speaks_of_sums(label);
        return std::ranges::any_of(row.cells, [&](const Cell& cell) {
            const Cell* top = rows_.front().at(cell.column);
            const Cell* above = card.at(cell.column);
            return top && above && is_numeric(*top) && is_numeric(*above) && !is_numeric(cell) &&
                   cell.text.size() > 4;
        });
    }

    const GridRow& header_;
    Rows rows_;
    TextCounts counts_;
};

} // namespace

void cut_side_tables(TablePlan& table) {
    CellGrid& grid = table.grid;
    const Rows rows =
        first_rows(Rows(grid.rows).subspan(start_of_table(grid, table.context)), 2'000);
    const std::vector<Strip> strips = strips_of(rows);
    if (strips.size() < 2 || strips.size() > most_columns) return;
    // The cards are the strip with the most cells, and its neighbours while their rows line up.
    const auto main = std::ranges::max_element(strips, {}, &Strip::cells);
    TextCounts values = count_texts(rows, main->columns);
    std::vector<std::pair<CellRange, Verdict>> cuts;
    for (const int step : {1, -1}) {
        for (auto at = main; at != (step > 0 ? strips.end() - 1 : strips.begin()); at += step) {
            const Verdict verdict = judge_strip(rows, at[step].columns, main->columns, values);
            if (!verdict) continue;
            if (step > 0) table.span.right = at[step].columns.left - 1;
            if (step < 0) table.span.left = at->columns.left;
            cuts.emplace_back(table.span, verdict);
            break;
        }
    }
    const int left = table.span.left,
              right = std::min(table.span.right, strips.back().columns.right);
    const auto columns = [](int a, int b) { return column_letters(a) + ":" + column_letters(b); };
    for (const auto& [kept, verdict] : cuts) {
        const CellRange& side = table.left_out.emplace_back(crop(grid, kept).value_or(kept));
        const std::string both = columns(std::min(side.left, left), std::max(side.right, right));
        tell(table.diagnostics, verdict.is_certain, Code::skipped_column,
             fmt::format("the cells {} were left out, as {}", side.to_text(), verdict.why),
             {grid.source, 0, 0, side.top, side.left},
             table.ask_for("range", {{columns(left, right), "to confirm it"},
                                     {both, "if they belong to the cards"}}));
        table.doubts_span = table.doubts_span || !verdict.is_certain;
    }
}

void cut_stacked_tables(TablePlan& table) {
    const Rows rows = table.body;
    const auto down_to = [&](const GridRow& last) {
        return fmt::format("{}:{}", table.header->number, last.number);
    };
    StackFinder finder(table);
    std::set<int> cut;
    for (std::size_t at = 1; at < rows.size(); ++at) {
        const Rows other = finder.table_at(at);
        if (other.empty()) continue;
        CellRange cells{CellRange::open, other.front().number, 0, other.back().number};
        for (const GridRow& row : other) {
            cells.left = std::min(cells.left, row.cells.front().column);
            cells.right = std::max(cells.right, row.cells.back().column);
            cut.insert(row.number);
        }
        table.diagnostics.warn(
            Code::doubtful_table,
            fmt::format("the cells {} were left out, as notes or another table below the cards",
                        cells.to_text()),
            table.grid.place(other.front()),
            table.ask_for("range", {{down_to(rows[at - 1]), "to confirm it"},
                                    {cells.to_text(), "to read that table instead"},
                                    {down_to(rows.back()), "if they are cards of this one"}}));
        table.left_out.push_back(cells);
        at += other.size() - 1;
    }
    std::erase_if(table.grid.rows, [&](const GridRow& row) { return cut.contains(row.number); });
    table.body = rows.first(rows.size() - cut.size());
}

} // namespace playproof::spreadsheet
