#include "spreadsheet/workbook.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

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

CellOrigin origin_of_formula(std::string_view formula) {
    const auto has = [&](std::string_view part) {
        return formula.find(part) != std::string_view::npos;
    };
    // Another sheet is Deck!A1 in xlsx, and [$Deck.A1] or ['My deck'.A1] in ods.
    const bool looks_elsewhere = has("!") || has("[$") || has("['");
    const bool sums_up = has("COUNT") || has("SUM") || has("AVERAGE");
    return looks_elsewhere && sums_up ? CellOrigin::summary : CellOrigin::formula;
}

} // namespace playproof::spreadsheet
