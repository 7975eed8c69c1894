#pragma once

#include "spreadsheet/archive.hpp"
#include "spreadsheet/xml.hpp"

namespace playproof::spreadsheet {

/// All of an xlsx file but its cells.
struct XlsxParts {
    struct Worksheet {
        std::string name;
        std::string part; ///< empty for a chart
        bool hidden = false;
    };

    std::vector<Worksheet> sheets;
    std::vector<std::string> strings;
    std::vector<std::string> formats; ///< the number format of each style
    bool from_1904 = false;
    /// The program that wrote it asks for its formulas to be worked out on opening.
    bool needs_calculation = false;
};

XlsxParts read_xlsx_parts(Archive& archive, ReadContext& context);

/// Gathers a string from its runs, leaving out pronunciation guides.
class XlsxText {
public:
    void open(std::string_view name);
    void add(std::string_view text);
    void close(std::string_view name);
    /// What was gathered since the last call, tidied.
    std::string take();

private:
    std::string text_;
    bool in_text_ = false;
    bool in_guide_ = false;
};

/// Undoes Excel's way of writing control characters, such as _x000D_.
std::string unescape_xlsx(std::string_view text);

} // namespace playproof::spreadsheet
