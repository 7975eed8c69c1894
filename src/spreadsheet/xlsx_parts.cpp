#include "spreadsheet/xlsx_parts.hpp"

#include "base/text.hpp"
#include "spreadsheet/grid.hpp"
#include "spreadsheet/number_format.hpp"
#include "spreadsheet/xlsx_pictures.hpp"

#include <fmt/core.h>

#include <map>

namespace playproof::spreadsheet {
namespace {

std::vector<XlsxString> read_strings(std::string_view xml, const XlsxColours& colours,
                                     ReadContext& context) {
    std::vector<XlsxString> strings;
    XlsxText text(colours);
    read_xml(xml,
             {[&](const XmlTag& tag) { text.open(tag); },
              [&](std::string_view run) { text.add(run); },
              [&](std::string_view name) {
                  text.close(name);
                  if (name != "si") return;
                  if (strings.size() == most_cells) {
                      context.too_large(thousands(most_cells) + " filled cells");
                  }
                  strings.push_back(text.take());
              }},
             context);
    return strings;
}

std::vector<XlsxParts::Style> read_styles(std::string_view xml, const XlsxColours& colours,
                                          const ReadContext& context) {
    constexpr int most_styles = 65'536;
    constexpr std::size_t longest_format = 255;
    std::map<int, std::string> custom;
    std::vector<RunStyle> fonts;
    std::vector<XlsxParts::Style> styles;
    bool in_cell_styles = false;
    bool in_fonts = false;
    const auto open = [&](const XmlTag& tag) {
        const int id = tag.number("numFmtId", 0, most_styles);
        if (tag.name() == "numFmt") {
            custom.emplace(id, first_characters(tag["formatCode"], longest_format));
        }
        if (tag.name() == "fonts") in_fonts = true;
        if (in_fonts && tag.name() == "font" && fonts.size() < most_styles) fonts.emplace_back();
        if (in_fonts && !fonts.empty()) colours.apply(tag, fonts.back());
        if (tag.name() == "cellXfs") in_cell_styles = true;
        if (tag.name() == "xf" && in_cell_styles && styles.size() < most_styles) {
            const auto font = static_cast<std::size_t>(tag.number("fontId", 0, most_styles));
            styles.push_back({std::string(custom.contains(id) ? custom[id] : built_in_format(id)),
                              font < fonts.size() ? fonts[font] : RunStyle()});
        }
    };
    const auto close = [&](std::string_view name) {
        if (name == "cellXfs") in_cell_styles = false;
        if (name == "fonts") in_fonts = false;
    };
    read_xml(xml, {open, {}, close}, context);
    return styles;
}

bool is_on(std::string_view flag) { return flag == "1" || flag == "true"; }

} // namespace

XlsxParts read_xlsx_parts(Archive& archive, ReadContext& context) {
    std::string workbook = read_relations(archive, "", context).by_type["officeDocument"];
    if (workbook.empty()) workbook = "xl/workbook.xml";
    Relations relations = read_relations(archive, workbook, context);

    XlsxParts parts;
    const auto open = [&](const XmlTag& tag) {
        if (tag.name() == "workbookPr" && is_on(tag["date1904"])) parts.from_1904 = true;
        if (tag.name() == "calcPr") parts.needs_calculation = is_on(tag["fullCalcOnLoad"]);
        if (tag.name() != "sheet" || parts.sheets.size() > most_worksheets) return;
        parts.sheets.push_back({std::string(tag["name"]), relations.part(tag["id"], "worksheet"),
                                tag["state"] == "hidden" || tag["state"] == "veryHidden"});
    };
    read_xml(archive.unpack(workbook), {open}, context);
    if (parts.sheets.empty()) context.damaged("it has no sheets");

    const auto find_part = [&](const std::string& type) {
        const std::string& named = relations.by_type[type];
        const std::string part = named.empty() ? fmt::format("xl/{}.xml", type) : named;
        return archive.has(part) ? archive.unpack(part) : "<none/>";
    };
    parts.colours.read_theme(find_part("theme"), context);
    parts.strings = read_strings(find_part("sharedStrings"), parts.colours, context);
    parts.styles = read_styles(find_part("styles"), parts.colours, context);
    parts.cell_pictures = read_cell_pictures(archive, context);
    return parts;
}

} // namespace playproof::spreadsheet
