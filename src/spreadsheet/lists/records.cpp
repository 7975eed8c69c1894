#include "spreadsheet/lists/records.hpp"

#include "base/text.hpp"
#include "game/cell_extras.hpp"
#include "spreadsheet/workbook.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace playproof::spreadsheet {
namespace {

bool is_record(const Datum& datum) { return datum.value.is_map(); }
bool is_scalar(const Datum& datum) { return !datum.value.is_map() && !datum.value.is_list(); }

bool is_list_of_records(const Datum& datum) {
    return datum.value.is_list() && std::ranges::any_of(datum.children, is_record);
}

/// `{ "fox": {...}, "owl": {...} }`, but not `{ "set": { "name": "Woods", "cards": [...] } }`.
bool is_map_of_records(const Datum& datum) {
    const auto wraps_cards = [&](const Datum& entry) {
        return is_list_of_records(entry) &&
               (datum.children.size() == 1 || lower(entry.key).ends_with("cards"));
    };
    const auto is_card = [&](const Datum& child) {
        return is_record(child) && std::ranges::any_of(child.children, is_scalar) &&
               std::ranges::none_of(child.children, wraps_cards);
    };
    return is_record(datum) && !datum.children.empty() &&
           std::ranges::all_of(datum.children, is_card);
}

void find_lists(const Datum& datum, std::vector<const Datum*>& found) {
    if (is_list_of_records(datum) || is_map_of_records(datum)) {
        found.push_back(&datum);
    } else if (is_record(datum)) {
        for (const Datum& child : datum.children) find_lists(child, found);
    }
}

class RecordGrid {
public:
    RecordGrid(CellGrid& grid, ReadContext& context) : grid_(grid), context_(context) {}

    void fill(const Datum& list) {
        grid_.rows.push_back({.number = 1});
        const std::string key_heading = is_record(list) ? heading_for_keys(list) : "";
        for (const Datum& record : list.children) {
            if (record.value.is_nothing()) continue;
            if (!is_record(record)) {
                throw Failure(Code::bad_value,
                              fmt::format("this item is {}, where the others are records",
                                          record.value.kind_name()),
                              {grid_.source, record.line, record.column},
                              "write it as the others are, with a key for each value");
            }
            GridRow row{.number = static_cast<int>(grid_.rows.size()) + 1};
            if (!key_heading.empty())
                add_cell(row, {record.key, key_heading, {}, record.line, record.column});
            for (const Datum& entry : record.children) add_cell(row, entry);
            if (row.cells.empty()) continue;
            context_.add_rows(1);
            std::ranges::sort(row.cells, {}, &Cell::column);
            grid_.rows.push_back(std::move(row));
        }
        if (grid_.rows.size() == 1) grid_.rows.clear();
    }

private:
    /// The keys of a map of records are their names, unless they have names of their own.
    static std::string heading_for_keys(const Datum& map) {
        const auto any_has = [&](std::string_view key) {
            return std::ranges::any_of(map.children, [&](const Datum& record) {
                return std::ranges::any_of(
                    record.children, [&](const Datum& entry) { return lower(entry.key) == key; });
            });
        };
        if (!any_has("name") && !any_has("title")) return "name";
        return any_has("id") ? "" : "id";
    }

    int column_of(const Datum& entry) {
        std::vector<Cell>& header = grid_.rows.front().cells;
        const auto [known, is_new] = columns_.emplace(entry.key, std::ssize(header) + 1);
        if (!is_new) return known->second;
        if (header.size() == most_columns) context_.too_large(thousands(most_columns) + " keys");
        std::string heading = tidy(entry.key);
        header.push_back({.text = heading.empty() ? "field" : std::move(heading),
                          .column = known->second,
                          .line = entry.line,
                          .character = entry.column});
        return known->second;
    }

    void add_cell(GridRow& row, const Datum& entry) {
        Value value = entry.value.is_text() ? tidy(entry.value.text()) : entry.to_value();
        std::string text = entry.written.empty() ? tidy(value.to_text()) : entry.written;
        if (text.empty() && is_scalar(entry)) return;
        context_.add_cells(1, 0);
        row.cells.push_back(
            {.text = text.empty() ? value.to_toml() : std::move(text),
             .number = value.is_number() ? std::optional(value.number()) : std::nullopt,
             .column = column_of(entry),
             .line = entry.line,
             .character = entry.column,
             .extras = std::make_shared<CellExtras>(CellExtras{.value = std::move(value)})});
    }

    CellGrid& grid_;
    ReadContext& context_;
    std::map<std::string, int> columns_;
};

} // namespace

std::vector<CellGrid> grids_of_records(const Datum& root, const SourcePtr& source,
                                       ReadContext& context) {
    std::vector<const Datum*> lists;
    find_lists(root, lists);
    std::vector<CellGrid> grids;
    for (const Datum* list : lists) {
        const bool is_alone = lists.size() == 1 && !context.settings.sheet;
        const std::string name =
            is_alone || list->key.empty() ? context.file.stem().string() : list->key;
        CellGrid& grid = add_worksheet(grids, name, context);
        grid.is_records = true;
        grid.source = source;
        RecordGrid(grid, context).fill(*list);
    }
    return grids;
}

} // namespace playproof::spreadsheet
