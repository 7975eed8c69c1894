#include "spreadsheet/card_table.hpp"

#include "base/text.hpp"
#include "spreadsheet/delimited.hpp"
#include "spreadsheet/encoding.hpp"
#include "spreadsheet/lists/lists.hpp"
#include "spreadsheet/workbook.hpp"
#include "spreadsheet/worksheets.hpp"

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

void refuse_unused(const std::optional<std::string>& setting, std::string_view key,
                   std::string_view kind, const ReadContext& context) {
    if (!setting) return;
    throw Failure(Code::unused_setting, fmt::format("{} has no {} to choose", kind, key),
                  context.setting_place(), "remove " + context.setting(key, *setting));
}

std::vector<CellGrid> read_workbook(std::string_view bytes, ReadContext& context) {
    refuse_unused(context.settings.encoding, "encoding", "a workbook", context);
    refuse_unused(context.settings.delimiter, "delimiter", "a workbook", context);
    if (!bytes.starts_with("PK")) return read_ods(bytes, context);
    Archive archive(bytes, context);
    if (archive.has("content.xml")) return read_ods(archive, context);
    if (archive.has("Index/Document.iwa")) context.damaged("it is an Apple Numbers file");
    return read_xlsx(archive, context);
}

/// By its first bytes, as files are often renamed.
std::vector<CellGrid> read_grids(std::string_view bytes, ReadContext& context) {
    const std::string ending = ending_of(context.file);
    if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
        context.damaged("it is in the old .xls format, or protected by a password");
    }
    if (bytes.starts_with("PK\x03\x04") || ending == ".fods") {
        std::vector<CellGrid> sheets = read_workbook(bytes, context);
        if (sheets.empty()) context.damaged("it has no sheets");
        return sheets;
    }
    if (std::ranges::count(workbook_endings, ending) > 0) {
        context.damaged(bytes.empty() ? "the file is empty"
                                      : "it is another kind of file; text should end in .csv");
    }
    const std::string start = lower(trim(bytes.substr(0, 20)));
    if (start.starts_with("<!doctype html") || start.starts_with("<html")) {
        throw Failure(Code::not_a_table, "this is a web page, not a table",
                      place_of_file(context.file), "download the sheet itself as CSV or xlsx");
    }
    if (has_list_ending(context.file)) {
        refuse_unused(context.settings.delimiter, "delimiter", "this kind of file", context);
        return read_lists(decode_table(bytes, context), context);
    }
    refuse_unused(context.settings.sheet, "sheet", "a text table", context);
    std::vector<CellGrid> grids;
    grids.push_back(read_delimited(decode_table(bytes, context), context));
    return grids;
}

} // namespace

std::size_t largest_file_like(const fs::path& file) {
    const std::string ending = ending_of(file);
    if (ending == ".xlsx" || ending == ".xlsm" || ending == ".ods") return largest_workbook;
    return has_list_ending(file) ? largest_list_file : largest_table;
}

bool is_table_file(const fs::path& file) {
    const std::string ending = ending_of(file);
    return std::ranges::count(workbook_endings, ending) > 0 ||
           std::ranges::count(text_endings, ending) > 0 || is_list_file(file);
}

std::vector<CardTable> parse_card_tables(const fs::path& file, std::string_view bytes,
                                         const ReadOptions& settings, Diagnostics& diagnostics) {
    try {
        ReadContext context(file, settings, diagnostics);
        return read_worksheets(read_grids(bytes, context), context);
    } catch (const Failure& failure) {
        diagnostics.add(failure.diagnostic());
        return {};
    }
}

std::vector<CardTable> read_card_tables(const fs::path& file, const ReadOptions& settings,
                                        Diagnostics& diagnostics) {
    try {
        const std::string bytes = read_bytes(file, settings.place, largest_file_like(file));
        return parse_card_tables(file, bytes, settings, diagnostics);
    } catch (const Failure& failure) {
        diagnostics.add(failure.diagnostic());
        return {};
    }
}

} // namespace playproof::spreadsheet
