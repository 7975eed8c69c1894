#include "spreadsheet/extras.hpp"

#include "spreadsheet/styled_text.hpp"

namespace playproof::spreadsheet {
namespace {

bool lies_under_picture(const Cell& cell) {
    return cell.extras && cell.extras->picture && cell.extras->picture->name != cell.text;
}

} // namespace

bool has_exact_value(const Cell& cell) { return cell.extras && !cell.extras->value.is_nothing(); }

void take_extras(const Cell& cell, Field& field) {
    if (!cell.extras) return;
    if (has_exact_value(cell)) {
        field.value = cell.extras->value;
        field.shown.reset();
        if (field.value.is_number() && field.value.to_text() != cell.text) field.shown = cell.text;
    } else if (!cell.extras->runs.empty()) {
        field.extras = std::make_shared<CellExtras>(
            CellExtras{moved_runs(cell.extras->runs, cell.text, field.text())});
    } else if (!lies_under_picture(cell)) {
        field.value = cell.text;
        field.extras = cell.extras;
    }
}

std::optional<Field> picture_over(const Cell& cell, const Field& field) {
    if (!lies_under_picture(cell)) return std::nullopt;
    const auto& picture = cell.extras->picture;
    return Field{.name = field.name + "_picture",
                 .label = field.label + " picture",
                 .value = picture->name,
                 .place = field.place,
                 .extras = std::make_shared<CellExtras>(CellExtras{.picture = picture})};
}

} // namespace playproof::spreadsheet
