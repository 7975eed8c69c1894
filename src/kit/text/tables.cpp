#include "kit/text/typesetter.hpp"
#include "typeset/columns.hpp"

#include <algorithm>

namespace playproof::kit {
namespace {

constexpr Length cell_side = 1.6_mm;
constexpr Length cell_top = 1.1_mm;
constexpr double table_type = 0.92; ///< of the body's size
constexpr Length smallest_table_type = 6_pt;

using typeset::sum_of;

} // namespace

struct Typesetter::TableGrid {
    std::vector<Length> widths;
    Length size; ///< of its type
    bool splits_words = false;
    bool spans = false;
    bool has_heading = false;
};

Typesetter::TableGrid Typesetter::measure(const TextTable& table, Length size) const {
    std::vector<Length> least(table.aligns.size()), most(table.aligns.size());
    for (const auto& row : table.rows) {
        const bool is_heading = &row == &table.rows.front();
        auto style = is_heading ? Theme::strong(size) : Theme::body(size);
        style.split_words = false;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const Length padding = cell_side * 2 + 0.2_mm;
            least[column] = std::max(least[column], set(row[column], style, 1_mm).width + padding);
            most[column] = std::max(most[column], set(row[column], style, 1000_mm).width + padding);
        }
    }
    TableGrid grid{.size = size};
    grid.has_heading = !std::ranges::all_of(table.rows.front(), &typeset::RichText::empty);
    const bool is_cramped = sum_of(most) > width() && sum_of(least) > width() * 0.8;
    grid.spans = columns_.count > 1 && !box_start_ && is_cramped;
    const Length room = grid.spans ? columns_.area.width : width();
    grid.splits_words = sum_of(least) > room;
    grid.widths = typeset::fit_columns(least, most, room);
    if (grid.splits_words || sum_of(most) <= room) {
        const double scale = room / sum_of(grid.widths);
        for (Length& column : grid.widths) column = column * scale;
    }
    // Short cells stay on one line when a long column beside them has to wrap anyway.
    const auto widest = std::ranges::max_element(grid.widths);
    for (std::size_t column = 0; column < most.size(); ++column) {
        const Length lack = most[column] - grid.widths[column];
        const Length floor = std::max(room * 0.4, least[widest - grid.widths.begin()]);
        if (lack <= Length() || most[column] > room * 0.33 || *widest - lack < floor) continue;
        grid.widths[column] += lack;
        *widest -= lack;
    }
    return grid;
}

/// A strip for each line, so that a row taller than the page can still be parted.
void Typesetter::add_row(const TextTable& table, std::size_t row, const TableGrid& grid) {
    const Length size = grid.size;
    const auto style = row == 0 ? Theme::strong(size, theme_.accent) : Theme::body(size);
    std::vector<typeset::TextBlock> cells;
    std::size_t lines = 1;
    for (std::size_t column = 0; column < table.rows[row].size(); ++column) {
        const bool starts = columns_.from_the_right && table.aligns[column] == typeset::Align::left;
        cells.push_back(set(table.rows[row][column],
                            aligned(style, starts ? typeset::Align::right : table.aligns[column]),
                            grid.widths[column] - cell_side * 2));
        lines = std::max(lines, cells.back().lines.size());
    }
    // A heading is one strip, which is repeated over each column that the table runs on to.
    const std::size_t step = row == 0 ? lines : 1;
    for (std::size_t line = 0; line < lines; line += step) {
        const bool is_last = line + step == lines;
        const Length top = line == 0 ? cell_top : Length();
        const Rect box{{},
                       {},
                       sum_of(grid.widths),
                       top + size * style.line_height * static_cast<double>(step) +
                           (is_last ? cell_top : Length())};
        Drawing drawing(kit_);
        if (row == 0) drawing.fill(face::Path::rectangle(box), theme_.tint);
        Length x = cell_side;
        for (std::size_t column = 0; column < cells.size(); x += grid.widths[column++]) {
            if (line >= cells[column].lines.size()) continue;
            const Length mirrored = box.width - x - grid.widths[column] + cell_side * 2;
            drawing.add(
                {cells[column].placed({columns_.from_the_right ? mirrored : x, top}, line, step)});
        }
        if (is_last) {
            drawing.line({{}, box.height}, {box.width, box.height},
                         row == 0 ? theme_.accent : Theme::rule, 0.15_mm);
        }
        const bool stays = table.rows.size() <= 8 || row <= 1 || row + 2 == table.rows.size();
        strips_.push_back({.height = box.height,
                           .items = drawing.take(),
                           .keeps_next = !is_last || (stays && row + 1 < table.rows.size()),
                           .spans = grid.spans});
    }
}

void Typesetter::table(const TextTable& table) {
    TableGrid grid = measure(table, size_ * table_type);
    while (grid.splits_words && grid.size > smallest_table_type) {
        grid = measure(table, std::max(grid.size - 0.5_pt, smallest_table_type));
    }
    if (grid.spans) span_headings();
    const std::size_t first = strips_.size();
    for (std::size_t row = grid.has_heading ? 0 : 1; row < table.rows.size(); ++row) {
        add_row(table, row, grid);
    }
    if (first == strips_.size()) return;
    strips_[first].space = 2.6_mm;
    strips_.back().height += 0.8_mm;
    if (!grid.has_heading) return;
    const auto header = std::make_shared<const Strip>(strips_[first]);
    for (std::size_t index = first + 1; index < strips_.size(); ++index) {
        strips_[index].header = header;
    }
}

} // namespace playproof::kit
