#include "spreadsheet/read_context.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::spreadsheet {
namespace {

std::string for_a_shell(const std::string& word) {
    const auto plain = [](char c) { return is_name_char(c) || c == '-' || c == ','; };
    if (!word.empty() && std::ranges::all_of(word, plain)) return word;
    return "'" + replace_all(word, "'", "'\\''") + "'";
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

} // namespace

ReadContext::ReadContext(fs::path path, const ReadOptions& chosen, Diagnostics& found)
    : file(std::move(path)), settings(chosen), diagnostics(found) {
    check_header_setting(*this);
}

std::string ReadContext::setting(std::string_view key, const Value& value) const {
    if (settings.place.source) return fmt::format("{} = {}", key, value.to_toml());
    const std::string typed =
        value.is_list() ? replace_all(value.to_text(), ", ", ",") : value.to_text();
    return fmt::format("--{} {}", replace_all(std::string(key), "_", "-"), for_a_shell(typed));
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
