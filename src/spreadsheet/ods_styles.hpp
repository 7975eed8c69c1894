#pragma once

#include "game/cell_extras.hpp"
#include "spreadsheet/xml.hpp"

#include <map>

namespace playproof::spreadsheet {

/// What the styles of an ods file say of text, sizes and hidden sheets.
class OdsStyles {
public:
    /// Takes any element outside the sheets.
    void open(const XmlTag& tag);

    /// `under`, with all that the style and its parents set.
    RunStyle applied(std::string_view name, RunStyle under) const;
    /// Of a row or a column, in points.
    std::optional<double> size(std::string_view name) const;
    bool hides_sheet(std::string_view name) const;

private:
    struct Style {
        std::string parent;
        std::optional<bool> bold, italic;
        std::optional<std::uint32_t> colour;
        std::optional<double> size;
        bool hides_sheet = false;
    };

    const Style& find(std::string_view name) const;

    std::map<std::string, Style, std::less<>> styles_;
    Style* open_ = nullptr;
};

/// A length such as "2.5cm", in points; 0 for anything else.
double ods_points(std::string_view length);

} // namespace playproof::spreadsheet
