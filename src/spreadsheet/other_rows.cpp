// Tells the cards from the other rows: titles, totals, the header again and unfilled slots.

#include "base/text.hpp"
#include "spreadsheet/cell_value.hpp"
#include "spreadsheet/header.hpp"
#include "spreadsheet/vocabulary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace playproof::spreadsheet {
namespace {

/// Why a row is not a card.
struct Reason {
    std::string_view what;
    bool certain = true;
};

constexpr std::string_view unfilled_slot = "an unfilled slot";
constexpr std::string_view other_headings = "the headings of other cards";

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
        if (is_usual_heading(column.label) && has_word(column.label, Words::title))
            return table.cells_of(column).empty() ? nullptr : &column;
        if (!first && !table.cells_of(column).empty()) first = &column;
    }
    return first;
}

class RowSorter {
public:
    RowSorter(const TablePlan& table, bool has_slots)
        : table_(table), counts_(table.counts),
          names_(has_slots ? column_of_names(table) : nullptr) {
        std::size_t several = 0;
        std::size_t full = 0;
        std::size_t with_numbers = 0;
        for (const GridRow& row : table.body) {
            if (row.cells.size() == 1) continue;
            ++several;
            cards_shout_ = cards_shout_ || is_in_capitals(row.cells.front().text);
            full += row.cells.size() > 2 ? 1U : 0U;
            with_numbers += std::ranges::any_of(row.cells, is_numeric) ? 1U : 0U;
        }
        // A card needs its count, so beside a column of them even frequent lone cells stand out.
        const bool lone_cells_are_rare = several * (counts_ ? 4 : 2) >= table.body.size();
        cards_fill_more_ = lone_cells_are_rare && full * 10 >= several * (counts_ ? 5 : 8);
        has_columns_ = several > 0;
        cards_have_numbers_ = lone_cells_are_rare && with_numbers == several;
    }

    std::optional<Reason> reason_to_skip(const GridRow& row) {
        if (table_.header && echoes(row, *table_.header))
            return Reason{"the header again", !moves_headings(row)};
        if (table_.header && shares_headings(row)) return Reason{other_headings, false};
        if (is_remark(row)) return Reason{"a remark"};
        if (const auto total = as_totals(row)) {
            section_sums_.clear();
            return total;
        }
        const bool counted = counts_ && row.at(counts_->number);
        const bool is_lone = row.cells.size() == 1 &&
                             (!counted || (counts_->number == table_.columns.begin()->first &&
                                           !read_count(row.cells.front())));
        const auto title = is_lone ? as_section_title(row) : std::nullopt;
        if (title && title->certain) return title;
        if (counts_ && !counted &&
            std::ranges::count(row.cells, CellOrigin::typed, &Cell::origin) == 0) {
            return Reason{"formulas without a card"};
        }
        if (is_unfilled(row)) return Reason{unfilled_slot, false};
        if (title) return title;
        ++cards_;
        for (const Cell& cell : row.cells) {
            const double number = amount_in(cell);
            sums_[cell.column] += number;
            section_sums_[cell.column] += number;
        }
        return std::nullopt;
    }

private:
    /// Whether the rows below a second header have their values in other columns.
    bool moves_headings(const GridRow& row) const {
        return std::ranges::any_of(row.cells, [&](const Cell& cell) {
            const Cell* own = table_.header->at(cell.column);
            return (!own || own->text != cell.text) &&
                   std::ranges::count(table_.header->cells, cell.text, &Cell::text) > 0;
        });
    }

    /// Whether it starts as the header does, and has another of its headings in place.
    bool shares_headings(const GridRow& row) const {
        const auto is_shared = [&](const Cell& cell) {
            const Cell* heading = table_.header->at(cell.column);
            return heading && heading->text == cell.text;
        };
        return is_shared(row.cells.front()) && std::ranges::count_if(row.cells, is_shared) > 1 &&
               std::ranges::none_of(row.cells, is_numeric);
    }

    /// A comment in a text file, which its commas have cut into cells.
    bool is_remark(const GridRow& row) const {
        const std::string& text = row.cells.front().text;
        return table_.header && row.cells.size() > 1 && row.width < table_.header->width &&
               (text.starts_with("# ") || text.starts_with("//"));
    }

    /// No name, and only what is filled in ahead: a serial number, formulas, a category or two.
    bool is_unfilled(const GridRow& row) {
        if (!names_ || row.at(names_->number)) return false;
        if (texts_.empty()) texts_ = count_texts(table_.body);
        std::size_t typed = 0;
        for (const Cell& cell : row.cells) {
            const GridColumn& column = table_.columns.at(cell.column);
            const bool is_count = &column == counts_;
            if (!is_count && (cell.origin != CellOrigin::typed || column.is_serial ||
                              column.type == ColumnType::flag || cell.text == "0"))
                continue;
            const bool is_category =
                !is_numeric(cell) && cell.text.size() < 24 && texts_[cell.text] > 1 &&
                !has_word(column.label, Words::text) && !is_picture_path(cell.text);
            if (is_count ? cell.text != "1" : !is_category) return false;
            ++typed;
        }
        return typed <= 2 && typed * 2 < table_.columns.size();
    }

    bool adds_up(const Cell& cell) {
        const double number = amount_in(cell);
        return number != 0 && (std::abs(sums_[cell.column] - number) < 1e-6 ||
                               std::abs(section_sums_[cell.column] - number) < 1e-6);
    }

    std::optional<Reason> as_totals(const GridRow& row) {
        const auto texts = std::ranges::count_if(row.cells, std::not_fn(is_numeric));
        if (texts > 1 || cards_ == 0) return std::nullopt;
        const Cell* count = counts_ ? row.at(counts_->number) : nullptr;
        if (texts == 0) {
            const bool sums = count && cards_ > 1 && adds_up(*count) &&
                              (count->origin != CellOrigin::typed || row.cells.size() == 1);
            return sums ? std::optional(Reason{"totals"}) : std::nullopt;
        }
        const std::string& label = std::ranges::find_if_not(row.cells, is_numeric)->text;
        if (label.size() > 30) return std::nullopt;
        const std::vector<std::string> words = words_of(label);
        const auto fits = [](const std::string& word) {
            return is_among(word, Words::total) || is_among(word, Words::filler) || word == "grand";
        };
        if (!has_word(label, Words::total)) return std::nullopt;
        // One figure may match by chance, so the count has the last word.
        const auto matching =
            std::ranges::count_if(row.cells, [&](const Cell& c) { return adds_up(c); });
        const bool is_last = &row == &table_.body.back();
        const bool sums = matching > 0 && (!count || is_last || adds_up(*count));
        if (!std::ranges::all_of(words, fits)) {
            // "Total spells" and not "Total War".
            return sums && cards_ > 1 ? std::optional(Reason{"totals", false}) : std::nullopt;
        }
        const bool is_sure = sums && (count ? adds_up(*count) || count->origin != CellOrigin::typed
                                            : is_last || matching * 2 >= std::ssize(row.cells));
        return sums || is_last ? std::optional(Reason{"totals", is_sure}) : std::nullopt;
    }

    std::optional<Reason> as_section_title(const GridRow& row) const {
        constexpr std::string_view what = "a section's title";
        const Cell& cell = row.cells.front();
        if (cell.text.starts_with("```")) return Reason{what};
        if (table_.columns.size() == 1) return std::nullopt;
        if (cell.span > 1 || (has_columns_ && is_decorated(cell.text))) return Reason{what};
        const bool first = &row == &table_.body.front();
        const GridRow* above = first ? table_.header : &row - 1;
        const bool shouts = !cards_shout_ && is_in_capitals(cell.text);
        const bool set_apart = shouts || (above && above->number + 1 < row.number);
        const bool leftmost = cell.column == table_.columns.begin()->first;
        if (counts_ ? cards_fill_more_ || (has_columns_ && set_apart)
                    : leftmost && (cards_fill_more_ || (cards_have_numbers_ && set_apart))) {
            return Reason{what, set_apart && cards_fill_more_ && &row != &table_.body.back()};
        }
        return std::nullopt;
    }

    const TablePlan& table_;
    const GridColumn* counts_;
    const GridColumn* names_;
    TextCounts texts_;
    bool has_columns_ = false, cards_fill_more_ = false, cards_have_numbers_ = false;
    bool cards_shout_ = false;
    int cards_ = 0;
    std::map<int, double> sums_, section_sums_;
};

void report_slots(const TablePlan& table, const std::vector<const GridRow*>& slots,
                  const ReadContext& context, Diagnostics& diagnostics) {
    std::vector<std::string> numbers;
    numbers.reserve(slots.size());
    for (const GridRow* slot : slots) numbers.push_back(std::to_string(slot->number));
    CellRange all = table.range();
    all.bottom = table.body.back().number;
    diagnostics.warn(
        Code::skipped_row,
        slots.size() == 1
            ? fmt::format("row {} has no name or text, so it was skipped as an unfilled slot",
                          numbers[0])
            : fmt::format("rows {} have no name or text, so they were skipped as unfilled slots",
                          listed(numbers, "and")),
        table.grid.place(*slots.front()),
        fmt::format("fill them in or clear them; {} prints them as they are",
                    context.setting("range", all.to_text())));
}

} // namespace

void find_cards(TablePlan& table, const ReadContext& context, Diagnostics& diagnostics) {
    if (table.grid.is_records) {
        for (const GridRow& row : table.body) table.cards.push_back(&row);
        return;
    }
    RowSorter sorter(table, table.header && context.range.bottom == CellRange::open);
    std::vector<const GridRow*> slots;
    for (const GridRow& row : table.body) {
        const auto reason = sorter.reason_to_skip(row);
        if (!reason || reason->what == unfilled_slot) {
            (reason ? slots : table.cards).push_back(&row);
            continue;
        }
        Diagnostic& finding =
            diagnostics.note(Code::skipped_row,
                             fmt::format("row {}, {}, was skipped as {}", row.number,
                                         quote(row.cells.front().text), reason->what),
                             table.grid.place(row));
        if (reason->certain) continue;
        finding.severity = Severity::warning;
        if (table.header && (reason->what == other_headings || echoes(row, *table.header))) {
            if (reason->what != other_headings)
                finding.message += ", but its headings are in other columns";
            finding.hint =
                "put the columns in one order, or read each part with a range, such as " +
                context.setting("range",
                                fmt::format("{}:{}", table.header->number, row.number - 1));
        } else {
            finding.hint =
                fmt::format("if it is a card, {}; if it is a title, start it with \"--\"",
                            table.counts && !row.at(table.counts->number)
                                ? "fill in its blank count"
                                : "fill another of its cells with text");
        }
    }
    if (slots.empty()) return;
    table.first_slot = slots.front()->number;
    report_slots(table, slots, context, diagnostics);
}

} // namespace playproof::spreadsheet
