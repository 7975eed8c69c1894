#include "base/text.hpp"
#include "load/readers.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <numbers>

namespace playproof::load {
namespace {

/// Columns and rows count from 0 here.
struct GridPlan {
    Tiling tiling = Tiling::square;
    int columns = 0, rows = 0;
    int radius = 0; ///< of a grid that is itself a hexagon; else 0
    bool diagonals = false;

    /// The middle row of a hexagon is never moved, so that its first cell is in the first column.
    bool is_shifted(int row) const { return tiling == Tiling::hex && (row + radius) % 2 == 1; }

    bool has(int column, int row) const {
        if (column < 0 || column >= columns || row < 0 || row >= rows) return false;
        if (radius == 0) return true;
        const int from_middle = std::abs(row - radius);
        return column >= from_middle / 2 && column < from_middle / 2 + columns - from_middle;
    }

    int cells() const { return radius == 0 ? columns * rows : 3 * radius * (radius + 1) + 1; }

    /// The columns and rows that it touches, among those that come after it.
    std::vector<std::pair<int, int>> later_neighbours(int column, int row) const {
        std::vector<std::pair<int, int>> all{{column + 1, row}, {column, row + 1}};
        const bool is_hex = tiling == Tiling::hex;
        if (is_hex ? is_shifted(row) : diagonals) all.emplace_back(column + 1, row + 1);
        if (is_hex ? !is_shifted(row) : diagonals) all.emplace_back(column - 1, row + 1);
        std::erase_if(all, [&](const auto& cell) { return !has(cell.first, cell.second); });
        return all;
    }
};

std::string cell_id(int column, int row) {
    return lower(column_letters(column + 1)) + std::to_string(row + 1);
}

std::optional<GridPlan> read_grid_plan(KeyReader& keys, Diagnostics& diagnostics) {
    keys.require_needed();
    const auto shape = keys.choice("shape");
    if (!shape) return std::nullopt;
    GridPlan plan{*shape == 0 ? Tiling::square : Tiling::hex};
    const char* foreign = plan.tiling == Tiling::hex ? "diagonals" : "radius";
    if (keys.written(foreign)) {
        diagnostics.refuse(Code::bad_value,
                           fmt::format("\"{}\" is for a {} grid", foreign,
                                       plan.tiling == Tiling::hex ? "square" : "hex"),
                           keys.place_of(foreign), "remove it, or change the shape");
        return std::nullopt;
    }
    plan.diagonals = keys.flag("diagonals").value_or(false);
    if (!keys.written("radius")) {
        keys.require("columns", "columns = 8");
        keys.require("rows", "rows = 8");
        plan.columns = static_cast<int>(keys.whole("columns").value_or(0));
        plan.rows = static_cast<int>(keys.whole("rows").value_or(0));
    } else if (keys.written("columns") || keys.written("rows")) {
        diagnostics.refuse(Code::bad_value, "this grid has a radius, and columns or rows too",
                           keys.place_of("radius"), "keep the radius, or the columns and rows");
    } else if (const auto radius = keys.whole("radius")) {
        plan.radius = static_cast<int>(*radius);
        plan.columns = plan.rows = plan.radius * 2 + 1;
    }
    return plan.cells() > 0 ? std::optional(plan) : std::nullopt;
}

Space make_cell(const GridPlan& plan, int column, int row, const Fields& shared,
                const Place& place) {
    Space cell;
    cell.id = cell.design = cell_id(column, row);
    cell.place = place;
    cell.fields = shared;
    set_field(cell.fields, {"column", "column", column + 1, place});
    set_field(cell.fields, {"row", "row", row + 1, place});
    cell.x = column + (plan.is_shifted(row) ? 0.5 : 0);
    cell.y = row * (plan.tiling == Tiling::hex ? std::numbers::sqrt3 / 2 : 1);
    for (const auto& [across, down] : plan.later_neighbours(column, row))
        cell.written_links.push_back({cell_id(across, down), false, true, place});
    return cell;
}

} // namespace

void read_grid(Deck& board, const Node& table, CardBudget& budget, Diagnostics& diagnostics) {
    KeyReader keys(table, grid_keys, "a grid", diagnostics);
    const auto plan = read_grid_plan(keys, diagnostics);
    const Node* fields = keys.node("fields");
    const Fields shared = fields ? read_fields(*fields, diagnostics) : Fields();
    keys.check_unknown_keys();
    if (!plan || !allows_spaces(board, plan->cells(), table.place, diagnostics)) return;
    const CardBudget::Amount one = amount_of({Draft{shared}}, {});
    const double cells = plan->cells();
    if (!budget.take({cells, cells * one.fields, cells * one.bytes}, table.place, diagnostics))
        return;
    board.tiling = plan->tiling;
    for (int row = 0; row < plan->rows; ++row) {
        for (int column = 0; column < plan->columns; ++column) {
            if (plan->has(column, row))
                board.spaces.push_back(make_cell(*plan, column, row, shared, table.place));
        }
    }
}

} // namespace playproof::load
