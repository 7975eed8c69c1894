#pragma once

#include "spreadsheet/sheet_pictures.hpp"
#include "spreadsheet/xlsx_text.hpp"

namespace playproof::spreadsheet {

/// All of an xlsx file but its cells.
struct XlsxParts {
    struct Worksheet {
        std::string name;
        std::string part; ///< empty for a chart
        bool hidden = false;
    };

    struct Style {
        std::string format;
        RunStyle font;
    };

    std::vector<Worksheet> sheets;
    XlsxColours colours;
    std::vector<XlsxString> strings;
    std::vector<Style> styles;
    std::vector<std::optional<PictureSource>> cell_pictures;
    bool from_1904 = false;
    /// The program that wrote it asks for its formulas to be worked out on opening.
    bool needs_calculation = false;
};

XlsxParts read_xlsx_parts(Archive& archive, ReadContext& context);

} // namespace playproof::spreadsheet
