#include "game/reading.hpp"

#include <algorithm>

namespace playproof {

const ColumnReading* Reading::column(std::string_view field) const {
    const auto found = std::ranges::find(columns, field, &ColumnReading::field);
    return found == columns.end() ? nullptr : &*found;
}

Value Reading::to_json() const {
    Value json = Value::Map{{"file", file.string()}};
    Value given = Value::List{};
    for (const ReadingChoice& choice : choices) {
        json.set(choice.key, choice.value);
        if (choice.is_given) given.push(choice.key);
    }
    Value all = Value::List{};
    for (const ColumnReading& each : columns) {
        all.push(Value::Map{{"column", column_letters(each.number)},
                            {"heading", each.heading},
                            {"field", each.field},
                            {"type", type_name(each)}});
    }
    json.set("columns", std::move(all)).set("given", std::move(given));
    return json;
}

std::string_view type_name(const ColumnReading& column) {
    if (column.type == ColumnType::text) return "text";
    if (column.type == ColumnType::flag) return "true-false";
    if (column.type == ColumnType::mixed) return "mixed";
    if (column.decimal_mark == '\0') return "number";
    return column.decimal_mark == ',' ? "decimal-comma" : "decimal-point";
}

} // namespace playproof
