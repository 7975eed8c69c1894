#include "spreadsheet/ods_styles.hpp"

#include "base/text.hpp"
#include "spreadsheet/styled_text.hpp"

namespace playproof::spreadsheet {

void OdsStyles::open(const XmlTag& tag) {
    const std::string_view name = tag.name();
    if (name.ends_with("-style")) open_ = nullptr;
    if (name == "style") {
        open_ = &styles_[std::string(tag["name"])];
        *open_ = {std::string(tag["parent-style-name"])};
    }
    if (!open_) return;
    if (name == "table-properties") open_->hides_sheet = tag["display"] == "false";
    if (name == "table-row-properties") open_->size = ods_points(tag["row-height"]);
    if (name == "table-column-properties") open_->size = ods_points(tag["column-width"]);
    if (name != "text-properties") return;
    constexpr int semibold = 600;
    if (const std::string_view weight = tag["font-weight"]; !weight.empty())
        open_->bold = weight == "bold" || parse_whole(weight).value_or(0) >= semibold;
    if (const std::string_view slant = tag["font-style"]; !slant.empty())
        open_->italic = slant != "normal";
    open_->colour = tag["use-window-font-color"] == "true" ? 0 : parse_rgb(tag["color"]);
}

const OdsStyles::Style& OdsStyles::find(std::string_view name) const {
    static const Style none;
    const auto found = name.empty() ? styles_.end() : styles_.find(name);
    return found == styles_.end() ? none : found->second;
}

RunStyle OdsStyles::applied(std::string_view name, RunStyle under) const {
    constexpr int most_parents = 8;
    Style own;
    for (int parents = 0; parents <= most_parents && !name.empty(); ++parents) {
        const Style& style = find(name);
        if (!own.bold) own.bold = style.bold;
        if (!own.italic) own.italic = style.italic;
        if (!own.colour) own.colour = style.colour;
        name = style.parent;
    }
    return {own.bold.value_or(under.bold), own.italic.value_or(under.italic),
            own.colour ? own.colour : under.colour};
}

std::optional<double> OdsStyles::size(std::string_view name) const { return find(name).size; }

bool OdsStyles::hides_sheet(std::string_view name) const { return find(name).hides_sheet; }

double ods_points(std::string_view length) {
    constexpr std::pair<std::string_view, double> units[] = {
        {"in", 72}, {"cm", 72 / 2.54}, {"mm", 72 / 25.4}, {"pt", 1}, {"pc", 12}, {"px", 0.75}};
    for (const auto& [unit, points] : units) {
        if (length.ends_with(unit))
            return parse_number(length.substr(0, length.size() - 2)).value_or(0) * points;
    }
    return 0;
}

} // namespace playproof::spreadsheet
