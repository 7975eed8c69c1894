#include "spreadsheet/other_rows.hpp"

#include "base/text.hpp"
#include "spreadsheet/cell_value.hpp"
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

std::optional<double> number_in(const Cell& cell) {
    if (const auto count = read_count(cell)) return static_cast<double>(*count);
    return cell.number ? cell.number : typed_number(cell.text, DecimalMark::comma);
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

class RowSorter {
public:
    RowSorter(const HeadedGrid& table, const GridColumn* counts) : table_(table), counts_(counts) {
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
        const bool lone_cells_are_rare = several * (counts ? 4 : 2) >= table.body.size();
        cards_fill_more_ = lone_cells_are_rare && full * 10 >= several * (counts ? 5 : 8);
        has_columns_ = several > 0;
        cards_have_numbers_ = lone_cells_are_rare && with_numbers == several;
    }

    std::optional<Reason> reason_to_skip(const GridRow& row) {
        if (repeats_header(row)) return Reason{"the header again"};
        if (const auto total = as_totals(row)) {
            section_sums_.clear();
            return total;
        }
        const bool counted = counts_ && row.at(counts_->number);
        if (!counted && row.cells.size() == 1) {
            if (const auto title = as_section_title(row)) return title;
        }
        if (counts_ && !counted &&
            std::ranges::count(row.cells, CellOrigin::typed, &Cell::origin) == 0) {
            return Reason{"formulas without a card"};
        }
        ++cards_;
        for (const Cell& cell : row.cells) {
            const double number = number_in(cell).value_or(0);
            sums_[cell.column] += number;
            section_sums_[cell.column] += number;
        }
        return std::nullopt;
    }

private:
    bool repeats_header(const GridRow& row) const {
        return row.cells.size() > 1 &&
               std::ranges::all_of(
                   row.cells,
                   [&](const Cell& cell) {
                       const std::string& label = table_.columns.at(cell.column).label;
                       return label.size() == cell.text.size() && lower(label) == lower(cell.text);
                   }) &&
               !std::ranges::all_of(row.cells, is_numeric);
    }

    bool adds_up(const Cell& cell) {
        const double number = number_in(cell).value_or(0);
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
        const bool sums = std::ranges::any_of(row.cells, [&](const Cell& c) { return adds_up(c); });
        if (!std::ranges::all_of(words, fits)) {
            // "Total spells" and not "Total War".
            return sums && cards_ > 1 ? std::optional(Reason{"totals", false}) : std::nullopt;
        }
        return sums || &row == &table_.body.back() ? std::optional(Reason{"totals", sums})
                                                   : std::nullopt;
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

    const HeadedGrid& table_;
    const GridColumn* counts_;
    bool has_columns_ = false, cards_fill_more_ = false, cards_have_numbers_ = false;
    bool cards_shout_ = false;
    int cards_ = 0;
    std::map<int, double> sums_, section_sums_;
};

} // namespace

std::vector<const GridRow*> rows_of_cards(const HeadedGrid& table, const GridColumn* counts,
                                          Diagnostics& diagnostics) {
    RowSorter sorter(table, counts);
    std::vector<const GridRow*> cards;
    for (const GridRow& row : table.body) {
        const auto reason = sorter.reason_to_skip(row);
        if (!reason) {
            cards.push_back(&row);
            continue;
        }
        const auto message = fmt::format("row {}, {}, was skipped as {}", row.number,
                                         quote(row.cells.front().text), reason->what);
        if (reason->certain) {
            diagnostics.note(Code::skipped_row, message, table.grid.place(row));
        } else {
            diagnostics.warn(
                Code::skipped_row, message, table.grid.place(row),
                fmt::format("if it is a card, {}; if it is a title, start it with \"--\"",
                            counts && !row.at(counts->number)
                                ? "fill in its blank count"
                                : "fill another of its cells with text"));
        }
    }
    return cards;
}

} // namespace playproof::spreadsheet
