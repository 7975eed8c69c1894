#include "spreadsheet/workbook.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::spreadsheet {

bool is_wanted(const CellGrid& sheet, const ReadOptions& settings) {
    return settings.sheet ? lower(tidy(*settings.sheet)) == lower(sheet.name) : !sheet.hidden;
}

CellGrid& add_worksheet(std::vector<CellGrid>& sheets, std::string_view name,
                        const ReadContext& context) {
    if (sheets.size() == most_worksheets)
        context.too_large(fmt::format("{} sheets", most_worksheets));
    CellGrid& sheet = sheets.emplace_back();
    sheet.name = tidy(first_characters(name, 100));
    if (sheet.name.empty()) sheet.name = fmt::format("Sheet{}", sheets.size());
    return sheet;
}

CellOrigin origin_of_formula(std::string_view formula, int column) {
    const auto has = [&](std::string_view part) {
        return formula.find(part) != std::string_view::npos;
    };
    if (!has("COUNT") && !has("SUM") && !has("SUBTOTAL") && !has("AVERAGE"))
        return CellOrigin::formula;
    // Another sheet is Deck!A1 in xlsx, and [$Deck.A1] or ['My deck'.A1] in ods.
    if (has("!") || has("[$") || has("['")) return CellOrigin::summary;
    // A range ends as in :C9 or :$C$9 in xlsx, and :.C9 in ods.
    std::string marked(formula);
    std::erase_if(marked, [](char c) { return c == '$' || c == '.'; });
    std::ranges::replace_if(
        marked, [](char c) { return c >= '0' && c <= '9'; }, '9');
    const bool is_own = marked.find(':' + column_letters(column) + '9') != std::string::npos;
    return is_own ? CellOrigin::total : CellOrigin::formula;
}

} // namespace playproof::spreadsheet
