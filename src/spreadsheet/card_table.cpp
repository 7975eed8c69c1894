#include "spreadsheet/card_table.hpp"

#include "base/text.hpp"
#include "spreadsheet/delimited.hpp"
#include "spreadsheet/encoding.hpp"
#include "spreadsheet/sheets.hpp"
#include "spreadsheet/workbook.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace playproof::spreadsheet {
namespace {

// An .xls or .numbers file is listed so that it gets advice rather than a TOML error.
constexpr std::array<std::string_view, 6> workbook_endings{".xlsx", ".xlsm", ".ods",
                                                           ".fods", ".xls",  ".numbers"};
constexpr std::array<std::string_view, 4> text_endings{".csv", ".tsv", ".tab", ".txt"};

std::string ending_of(const fs::path& file) { return lower(file.extension().string()); }

void check_header_setting(const Reading& reading) {
    const Value& header = reading.settings.header;
    const bool names =
        header.is_list() && !header.list().empty() && header.list().size() <= most_columns;
    if (header.is_nothing() || header.is_flag() || names ||
        (header.is_whole() && header.whole() > 0)) {
        return;
    }
    throw Failure(Code::bad_header, fmt::format("the header cannot be {}", header.to_toml()),
                  reading.setting_place(),
                  fmt::format("give the headings' row, as in {}; or {}; or names, as in {}",
                              reading.setting("header", 2), reading.setting("header", false),
                              reading.setting("header", Value::List{"name", "count"})));
}

void refuse_unused(const std::optional<std::string>& setting, std::string_view key,
                   std::string_view kind, const Reading& reading) {
    if (!setting) return;
    throw Failure(Code::unused_setting, fmt::format("{} has no {} to choose", kind, key),
                  reading.setting_place(), "remove " + reading.setting(key, *setting));
}

std::vector<Grid> read_workbook(std::string_view bytes, Reading& reading) {
    refuse_unused(reading.settings.encoding, "encoding", "a workbook", reading);
    refuse_unused(reading.settings.delimiter, "delimiter", "a workbook", reading);
    if (!bytes.starts_with("PK")) return read_ods(bytes, reading);
    Archive archive(bytes, reading);
    if (archive.has("content.xml")) return read_ods(archive.unpack("content.xml"), reading);
    if (archive.has("Index/Document.iwa")) reading.damaged("it is an Apple Numbers file");
    return read_xlsx(archive, reading);
}

/// By its first bytes, as files are often renamed.
std::vector<Grid> read_grids(std::string_view bytes, Reading& reading) {
    const std::string ending = ending_of(reading.file);
    if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
        reading.damaged("it is in the old .xls format, or protected by a password");
    }
    if (bytes.starts_with("PK\x03\x04") || ending == ".fods") {
        std::vector<Grid> sheets = read_workbook(bytes, reading);
        if (sheets.empty()) reading.damaged("it has no sheets");
        return sheets;
    }
    if (std::ranges::count(workbook_endings, ending) > 0) {
        reading.damaged(bytes.empty() ? "the file is empty"
                                      : "it is another kind of file; text should end in .csv");
    }
    const std::string start = lower(trim(bytes.substr(0, 20)));
    if (start.starts_with("<!doctype html") || start.starts_with("<html")) {
        throw Failure(Code::not_a_table, "this is a web page, not a table",
                      place_of_file(reading.file), "download the sheet itself as CSV or xlsx");
    }
    refuse_unused(reading.settings.sheet, "sheet", "a text table", reading);
    std::vector<Grid> grids;
    grids.push_back(read_delimited(decode_table(bytes, reading), reading));
    return grids;
}

} // namespace

bool is_table_file(const fs::path& file) {
    const std::string ending = ending_of(file);
    return std::ranges::count(workbook_endings, ending) + std::ranges::count(text_endings, ending) >
           0;
}

std::vector<CardTable> parse_card_tables(const fs::path& file, std::string_view bytes,
                                         const Settings& settings, Diagnostics& diagnostics) {
    try {
        Reading reading(file, settings, diagnostics);
        check_header_setting(reading);
        return read_sheets(read_grids(bytes, reading), reading);
    } catch (const Failure& failure) {
        diagnostics.add(failure.diagnostic());
        return {};
    }
}

std::vector<CardTable> read_card_tables(const fs::path& file, const Settings& settings,
                                        Diagnostics& diagnostics) {
    try {
        const std::string bytes = read_bytes(file, settings.place, largest_table);
        return parse_card_tables(file, bytes, settings, diagnostics);
    } catch (const Failure& failure) {
        diagnostics.add(failure.diagnostic());
        return {};
    }
}

} // namespace playproof::spreadsheet
