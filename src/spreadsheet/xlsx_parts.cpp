#include "spreadsheet/xlsx_parts.hpp"

#include "base/text.hpp"
#include "spreadsheet/grid.hpp"
#include "spreadsheet/number_format.hpp"

#include <fmt/core.h>

#include <charconv>
#include <map>
#include <utility>

namespace playproof::spreadsheet {
namespace {

/// The parts that one part refers to.
struct Relations {
    std::map<std::string, std::string> worksheets; ///< by id
    std::map<std::string, std::string> by_type;    ///< by the type's last word
};

Relations read_relations(Archive& archive, const fs::path& part, ReadContext& context) {
    const fs::path folder = part.parent_path();
    const std::string name = (folder / "_rels" / (part.filename().string() + ".rels")).string();
    Relations relations;
    if (!archive.has(name)) return relations;
    const auto open = [&](const XmlTag& tag) {
        if (tag.name() != "Relationship") return;
        context.add_cells(1, 0);
        const std::string typed = replace_all(std::string(tag["Target"].substr(0, 500)), "\\", "/");
        const std::string target = (folder / typed).lexically_normal().relative_path().string();
        const std::string type(tag["Type"].substr(tag["Type"].rfind('/') + 1));
        if (type == "worksheet") relations.worksheets[std::string(tag["Id"])] = target;
        relations.by_type[type] = target;
    };
    read_xml(archive.unpack(name), {open}, context);
    return relations;
}

std::vector<std::string> read_strings(std::string_view xml, ReadContext& context) {
    std::vector<std::string> strings;
    XlsxText text;
    read_xml(xml,
             {[&](const XmlTag& tag) { text.open(tag.name()); },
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

std::vector<std::string> read_formats(std::string_view xml, const ReadContext& context) {
    constexpr int most_styles = 65'536;
    constexpr std::size_t longest_format = 255;
    std::map<int, std::string> custom;
    std::vector<std::string> formats;
    bool in_cell_styles = false;
    const auto open = [&](const XmlTag& tag) {
        const int id = tag.number("numFmtId", 0, most_styles);
        if (tag.name() == "numFmt") {
            custom.emplace(id, first_characters(tag["formatCode"], longest_format));
        }
        if (tag.name() == "cellXfs") in_cell_styles = true;
        if (tag.name() == "xf" && in_cell_styles && formats.size() < most_styles) {
            formats.emplace_back(custom.contains(id) ? custom[id] : built_in_format(id));
        }
    };
    const auto close = [&](std::string_view name) {
        if (name == "cellXfs") in_cell_styles = false;
    };
    read_xml(xml, {open, {}, close}, context);
    return formats;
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
        parts.sheets.push_back({std::string(tag["name"]),
                                relations.worksheets[std::string(tag["id"])],
                                tag["state"] == "hidden" || tag["state"] == "veryHidden"});
    };
    read_xml(archive.unpack(workbook), {open}, context);
    if (parts.sheets.empty()) context.damaged("it has no sheets");

    const auto find_part = [&](const std::string& type) {
        const std::string& named = relations.by_type[type];
        const std::string part = named.empty() ? fmt::format("xl/{}.xml", type) : named;
        return archive.has(part) ? archive.unpack(part) : "<none/>";
    };
    parts.strings = read_strings(find_part("sharedStrings"), context);
    parts.formats = read_formats(find_part("styles"), context);
    return parts;
}

void XlsxText::open(std::string_view name) {
    if (name == "t") in_text_ = true;
    if (name == "rPh") in_guide_ = true;
}

void XlsxText::add(std::string_view text) {
    if (in_text_ && !in_guide_) text_ += text;
}

void XlsxText::close(std::string_view name) {
    if (name == "t") in_text_ = false;
    if (name == "rPh") in_guide_ = false;
}

std::string XlsxText::take() { return tidy(unescape_xlsx(std::exchange(text_, {}))); }

std::string unescape_xlsx(std::string_view text) {
    constexpr std::size_t length = 7;
    std::string plain;
    for (auto at = text.find("_x"); at != std::string_view::npos; at = text.find("_x")) {
        const std::string_view escape = text.substr(at, length);
        unsigned code = 0;
        const bool whole = escape.size() == length && escape.back() == '_' &&
                           std::from_chars(&escape[2], &escape[6], code, 16).ptr == &escape[6];
        const bool known = whole && code < 0x80;
        plain += text.substr(0, known ? at : at + 2);
        if (known && code != 0) plain += static_cast<char>(code);
        text.remove_prefix(at + (known ? length : 2));
    }
    return plain.append(text);
}

} // namespace playproof::spreadsheet
