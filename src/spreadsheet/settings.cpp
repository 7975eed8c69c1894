#include "spreadsheet/settings.hpp"

#include "base/text.hpp"
#include "spreadsheet/grid.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::spreadsheet {
namespace {

/// Reads "B3", "B" or "3", and leaves alone the part that is not given.
bool read_corner(std::string_view typed, int& column, int& row) {
    const std::size_t letters =
        std::min(typed.find_first_not_of("abcdefghijklmnopqrstuvwxyz"), typed.size());
    if (typed.empty() || letters > 3) return false;
    if (letters > 0) column = 0;
    for (const char letter : typed.substr(0, letters)) column = column * 26 + (letter - 'a' + 1);
    if (letters == typed.size()) return true;
    const std::int64_t number = parse_whole(typed.substr(letters)).value_or(0);
    if (number < 1 || number > last_row) return false;
    row = static_cast<int>(number);
    return true;
}

ColumnSetting with_type(const std::string& name, const Value& type, const ReadContext& context) {
    static const std::vector<std::pair<std::string, ColumnSetting>> types{
        {"text", {.type = ColumnType::text}},
        {"number", {.type = ColumnType::number}},
        {"decimal-point", {.type = ColumnType::number, .decimal_mark = '.'}},
        {"decimal-comma", {.type = ColumnType::number, .decimal_mark = ','}},
        {"true-false", {.type = ColumnType::flag}},
        {"mixed", {.type = ColumnType::mixed}},
        {"skip", {.is_skipped = true}}};
    std::vector<std::string> known;
    for (auto [word, setting] : types) {
        setting.name = name;
        if (word == lower(type.to_text())) return setting;
        known.push_back(word);
    }
    throw Failure(
        Code::bad_value,
        fmt::format("the column {} cannot have the type {}", quote(name), quote(type.to_text())),
        context.setting_place(), "write " + listed(known));
}

} // namespace

std::string CellRange::to_text() const {
    return fmt::format("{}{}:{}{}", column_letters(left), top,
                       right == open ? "" : column_letters(right),
                       bottom == open ? "" : std::to_string(bottom));
}

void check_header_setting(const ReadContext& context) {
    const Value& header = context.settings.header;
    const bool names =
        header.is_list() && !header.list().empty() && header.list().size() <= most_columns;
    if (header.is_nothing() || header.is_flag() || names ||
        (header.is_whole() && header.whole() > 0)) {
        return;
    }
    throw Failure(Code::bad_header, fmt::format("the header cannot be {}", header.to_toml()),
                  context.setting_place(),
                  fmt::format("give the headings' row, as in {}; or {}; or names, as in {}",
                              context.setting("header", 2), context.setting("header", false),
                              context.setting("header", Value::List{"name", "count"})));
}

CellRange read_range_setting(const ReadContext& context) {
    CellRange range;
    if (!context.settings.range) return range;
    const std::string& typed = *context.settings.range;
    const auto corners = split(replace_all(replace_all(lower(typed), "$", ""), " ", ""), ':');
    if (corners.size() == 2 && read_corner(corners[0], range.left, range.top) &&
        read_corner(corners[1], range.right, range.bottom) && range.left <= range.right &&
        range.top <= range.bottom) {
        return range;
    }
    throw Failure(Code::bad_value, fmt::format("{} is not a range of cells", quote(typed)),
                  context.setting_place(),
                  fmt::format("give the top left and bottom right cells, as in {}, or {} to read "
                              "to the last row{}",
                              context.setting("range", "B3:H40"), context.setting("range", "B3:H"),
                              typed.find('!') == std::string::npos
                                  ? ""
                                  : "; name the sheet with " + context.setting("sheet", "Deck")));
}

std::vector<ColumnSetting> read_columns_setting(const ReadContext& context) {
    const Value& columns = context.settings.columns;
    std::vector<ColumnSetting> settings;
    if (columns.is_nothing()) return settings;
    const std::size_t size = columns.is_list()  ? columns.list().size()
                             : columns.is_map() ? columns.map().size()
                                                : 0;
    if (size == 0 || size > most_columns) {
        throw Failure(
            Code::bad_value,
            fmt::format("columns must name from 1 to {} columns", thousands(most_columns)),
            context.setting_place(),
            fmt::format("list those to read, as in {}, or give types, as in {}",
                        context.setting("columns", Value::List{"name", "cost"}),
                        context.setting("columns", Value::Map{{"cost", "text"}})));
    }
    for (std::size_t at = 0; at < size; ++at) {
        settings.push_back(
            columns.is_list() ? ColumnSetting{columns[at].to_text()}
                              : with_type(columns.map()[at].key, columns.map()[at].value, context));
    }
    return settings;
}

} // namespace playproof::spreadsheet
