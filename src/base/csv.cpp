#include "base/csv.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

namespace playproof {
namespace {

/// A spreadsheet runs text that looks like a formula, unless an apostrophe comes first.
std::string csv_cell(const Value& value) {
    if (value.kind() == Value::Kind::decimal) return fmt::format("{:.6g}", value.number());
    std::string text = value.to_text();
    if (!value.is_text()) return text;
    if (trim(text).find_first_of("=+-@") == 0) text.insert(0, 1, '\'');
    if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
    return '"' + replace_all(text, "\"", "\"\"") + '"';
}

} // namespace

std::string to_csv(int format, const std::vector<std::string>& columns, const Value::List& rows) {
    // Without a byte-order mark Excel misreads all but ASCII.
    std::string csv = "\uFEFFformat," + join(columns, ",") + "\r\n";
    for (const Value& row : rows) {
        csv += std::to_string(format);
        for (const std::string& column : columns) csv += ',' + csv_cell(row[column]);
        csv += "\r\n";
    }
    return csv;
}

} // namespace playproof
