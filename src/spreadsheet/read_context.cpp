#include "spreadsheet/read_context.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::spreadsheet {
namespace {

std::string for_a_shell(const std::string& word) {
    const auto plain = [](char c) {
        return is_name_char(c) || std::string_view("-,:=.").find(c) != std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, plain)) return word;
    return "'" + replace_all(word, "'", "'\\''") + "'";
}

std::string as_flag(const Value& value) {
    if (!value.is_list() && !value.is_map()) return value.to_text();
    std::vector<std::string> items;
    if (value.is_list()) {
        for (const Value& item : value.list()) items.push_back(item.to_text());
    } else {
        for (const auto& [key, item] : value.map()) items.push_back(key + "=" + item.to_text());
    }
    return join(items, ",");
}

} // namespace

ReadContext::ReadContext(fs::path path, const ReadOptions& chosen, Diagnostics& found)
    : file(std::move(path)), settings(chosen), diagnostics(found) {
    check_header_setting(*this);
    range = read_range_setting(*this);
    columns = read_columns_setting(*this);
}

std::string ReadContext::setting(std::string_view key, const Value& value) const {
    if (settings.place.source) return fmt::format("{} = {}", key, value.to_toml());
    return fmt::format("--{} {}", replace_all(std::string(key), "_", "-"),
                       for_a_shell(as_flag(value)));
}

Place ReadContext::setting_place() const {
    return settings.place.source ? settings.place : place_of_file(file);
}

void ReadContext::add_rows(std::size_t rows) {
    rows_ += rows;
    if (rows_ > most_rows) too_large(thousands(most_rows) + " filled rows");
}

void ReadContext::add_cells(std::size_t cells, std::size_t bytes_each) {
    cells_ += cells;
    if (cells_ > most_cells) too_large(thousands(most_cells) + " filled cells");
    add_text(cells * bytes_each);
}

void ReadContext::add_text(std::size_t bytes) {
    text_ += bytes;
    if (text_ > largest_table) too_large(fmt::format("{} MiB of text", largest_table / mebibyte));
}

void ReadContext::too_large(std::string_view what) const {
    throw Failure(Code::too_large, fmt::format("this table is past the limit of {}", what),
                  place_of_file(file),
                  "copy only the cards into a new file; a value filled down or across a whole "
                  "sheet is the usual cause");
}

void ReadContext::damaged(std::string_view why) const {
    throw Failure(Code::bad_workbook, fmt::format("this workbook cannot be read: {}", why),
                  place_of_file(file),
                  "open it in a spreadsheet program and save it as xlsx, ods or CSV");
}

} // namespace playproof::spreadsheet
