#include "spreadsheet/cards.hpp"

#include "base/text.hpp"
#include "game/counts.hpp"
#include "spreadsheet/cell_value.hpp"
#include "spreadsheet/extras.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::spreadsheet {
namespace {

class CardReader {
public:
    CardReader(const TablePlan& table, const ReadContext& context, Diagnostics& diagnostics)
        : table_(table), grid_(table.grid), counts_(table.counts), context_(context),
          diagnostics_(diagnostics) {}

    Row read(const GridRow& row) {
        Row card{.count = counts_ ? count_of(row) : 1, .place = grid_.place(row)};
        // The loader adds the count as one more.
        card.fields.reserve(row.cells.size() + (counts_ ? 0 : 1));
        for (const Cell& cell : row.cells) {
            if (counts_ && cell.column == counts_->number) continue;
            const GridColumn& column = table_.columns.at(cell.column);
            if (column.is_skipped) continue;
            Field field{column.name,
                        column.group.empty() ? column.label : column.group + ": " + column.label,
                        {},
                        grid_.place(row, cell.column)};
            read_value(cell, column, grid_, field);
            if (!column.is_declared || !has_exact_value(cell)) take_extras(cell, field);
            if (card.count > 0 && !has_exact_value(cell)) check(cell, column, field.place);
            std::optional<Field> picture = picture_over(cell, field);
            if (column.key.empty()) {
                card.fields.push_back(std::move(field));
            } else {
                add_to_map(card.fields, column, std::move(field));
            }
            if (picture) card.fields.push_back(std::move(*picture));
        }
        check_width(row);
        return card;
    }

private:
    static void add_to_map(Fields& fields, const GridColumn& column, Field entry) {
        auto map = std::find_if(fields.rbegin(), fields.rend(),
                                [&](const Field& field) { return field.name == column.name; });
        if (map == fields.rend()) {
            fields.push_back({column.name, column.map_label, {}, entry.place});
            map = fields.rbegin();
        }
        map->value.set(column.key, std::move(entry.value));
    }

    /// A fault that fills a column is listed only so far.
    bool worth_saying(Code code, const Place& place) {
        constexpr int most_said = 200;
        const int times = ++said_[code];
        if (times == most_said + 1) {
            diagnostics_.note(code, "further cells with this problem are not listed", place);
        }
        return times <= most_said;
    }

    void report_uncalculated(const Place& place) {
        if (!worth_saying(Code::uncalculated_formula, place)) return;
        diagnostics_.refuse(Code::uncalculated_formula, "this formula was saved without its value",
                            place,
                            "open the file in a spreadsheet program, recalculate it and save it");
    }

    void check(const Cell& cell, const GridColumn& column, const Place& place) {
        if (cell.origin == CellOrigin::uncalculated) {
            report_uncalculated(place);
        } else if (is_formula_error(cell.text) && worth_saying(Code::formula_error, place)) {
            diagnostics_.warn(Code::formula_error,
                              "this cell's formula gives the error " + cell.text, place,
                              "correct the formula, or the card prints the error");
        } else if (column.type != ColumnType::text && mark_for(column, grid_) == '\0' &&
                   depends_on_mark(cell) && worth_saying(Code::ambiguous_number, place)) {
            const std::string name = column.full_name();
            diagnostics_.warn(
                Code::ambiguous_number,
                fmt::format("{} could have decimals or thousands, so it stays text",
                            quote(cell.text)),
                place,
                table_.ask_for("columns", {{Value::Map{{name, "decimal-point"}}, ""},
                                           {Value::Map{{name, "decimal-comma"}}, ""}}));
        }
    }

    void check_width(const GridRow& row) {
        if (!table_.header || row.width == 0) return;
        const Cell& last = row.cells.back();
        const Place place = grid_.place(row, last.column);
        if (row.width <= table_.header->width || table_.columns.at(last.column).headed ||
            !worth_saying(Code::extra_cells, place)) {
            return;
        }
        diagnostics_.warn(Code::extra_cells,
                          fmt::format("this row has {} cells, but the header has {}", row.width,
                                      table_.header->width),
                          place,
                          fmt::format("put quotes round text that holds {}, or add a heading",
                                      quote({&grid_.delimiter, 1})));
    }

    int count_of(const GridRow& row) {
        const Cell* cell = row.at(counts_->number);
        const Place place = grid_.place(row, counts_->number);
        if (!cell) {
            if (worth_saying(Code::blank_count, place)) {
                diagnostics_.warn(Code::blank_count,
                                  fmt::format("the count ({}) of {} is blank; one copy was taken",
                                              quote(counts_->label), quote(row.cells.front().text)),
                                  place, "write how many copies there are, or 0 to leave it out");
            }
            return 1;
        }
        const auto count = read_count(*cell, mark_for(*counts_, grid_));
        if (cell->origin == CellOrigin::uncalculated) {
            report_uncalculated(place);
        } else if (count && *count <= most_cards) {
            return static_cast<int>(*count);
        } else if (count) {
            throw Failure(Code::too_large,
                          fmt::format("a count of {} is past the limit of {} cards",
                                      quote(cell->text), thousands(most_cards)),
                          place, "check the number, and that this column holds the counts");
        } else if (worth_saying(Code::bad_count, place)) {
            diagnostics_.refuse(
                Code::bad_count,
                fmt::format("the count {} is not a whole number from 0 up", quote(cell->text)),
                place,
                fmt::format("correct it; if {} does not hold counts, add {}", quote(counts_->label),
                            context_.setting("count_column", "none")));
        }
        return 1;
    }

    const TablePlan& table_;
    const CellGrid& grid_;
    const GridColumn* counts_;
    const ReadContext& context_;
    Diagnostics& diagnostics_;
    std::map<Code, int> said_;
};

} // namespace

CardTable read_cards(const TablePlan& table, const ReadContext& context, Diagnostics& diagnostics) {
    const CellGrid& grid = table.grid;
    CardTable cards{grid.name, {}, grid.place(table.header ? *table.header : table.body.front())};
    const std::vector<const GridRow*>& rows = table.cards;
    if (std::ssize(rows) > most_cards) context.too_large(thousands(most_cards) + " cards");

    CardReader reader(table, context, diagnostics);
    cards.rows.reserve(rows.size());
    std::int64_t total = 0;
    for (const GridRow* row : rows) {
        total += cards.rows.emplace_back(reader.read(*row)).count;
        if (total > most_cards) context.too_large(thousands(most_cards) + " cards");
    }
    if (total == 0) {
        diagnostics.refuse(Code::empty_deck,
                           rows.empty() ? "no row of this table is a card"
                                        : "this table has no cards, as every count is 0",
                           cards.place, "give at least one card a count of 1 or more");
    }
    return cards;
}

} // namespace playproof::spreadsheet
