#include "support/workbook.hpp"

#include "base/text.hpp"
#include "support/support.hpp"

#include <fmt/core.h>
#include <zip.h>

namespace playproof::test {

std::string zip_of(const Parts& files) {
    const Folder folder;
    zip_t* zip = zip_open((folder / "made.zip").c_str(), ZIP_CREATE, nullptr);
    REQUIRE(zip != nullptr);
    for (const auto& [name, bytes] : files) {
        zip_source_t* source = zip_source_buffer(zip, bytes.data(), bytes.size(), 0);
        const auto index = static_cast<zip_uint64_t>(zip_file_add(zip, name.c_str(), source, 0));
        zip_set_file_compression(zip, index, ZIP_CM_DEFLATE, 1);
    }
    REQUIRE(zip_close(zip) == 0);
    return folder.read("made.zip");
}

std::string xlsx_of(const Parts& sheets, const std::vector<std::string>& formats,
                    const std::string& shared_strings, const std::string& settings) {
    Parts files;
    std::string listing;
    std::string relations;
    for (const auto& [name, xml] : sheets) {
        const std::size_t id = files.size() + 1;
        const bool hidden = name.starts_with('~');
        listing += fmt::format(R"(<sheet name="{}" state="{}" r:id="r{}"/>)",
                               name.substr(hidden ? 1 : 0), hidden ? "hidden" : "visible", id);
        relations +=
            fmt::format(R"(<Relationship Id="r{0}" Type="a/worksheet" Target="s/{0}.xml"/>)", id);
        files.emplace_back(fmt::format("xl/s/{}.xml", id), "<worksheet>" + xml + "</worksheet>");
    }
    std::string codes;
    std::string styles = R"(<xf numFmtId="0"/>)";
    for (int id = 164; const std::string& format : formats) {
        codes +=
            fmt::format(R"(<numFmt numFmtId="{}" formatCode="{}"/>)", id, escape_markup(format));
        styles += fmt::format(R"(<xf numFmtId="{}"/>)", id++);
    }
    files.emplace_back("xl/workbook.xml", fmt::format("<workbook>{}<sheets>{}</sheets></workbook>",
                                                      settings, listing));
    files.emplace_back("xl/_rels/workbook.xml.rels",
                       "<Relationships>" + relations + "</Relationships>");
    files.emplace_back("xl/sharedStrings.xml", "<sst>" + shared_strings + "</sst>");
    files.emplace_back(
        "xl/styles.xml",
        fmt::format("<styleSheet><numFmts>{}</numFmts><cellXfs>{}</cellXfs></styleSheet>", codes,
                    styles));
    return zip_of(files);
}

std::string xlsx_rows(const std::string& lines) {
    std::string xml = "<sheetData>";
    for (const std::string& line : split(lines, '\n')) {
        xml += "<row>";
        for (const std::string& cell : split(line, '|')) {
            xml += cell.starts_with("<c") ? cell
                   : parse_number(cell)   ? "<c><v>" + cell + "</v></c>"
                                          : R"(<c t="inlineStr"><is><t>)" + cell + "</t></is></c>";
        }
        xml += "</row>";
    }
    return xml + "</sheetData>";
}

std::string ods_of(const Parts& sheets) {
    std::string xml = "<office:document-content><office:body><office:spreadsheet>";
    for (const auto& [name, rows] : sheets) {
        xml += fmt::format(R"(<table:table table:name="{}">{}</table:table>)", name, rows);
    }
    return zip_of(
        {{"content.xml", xml + "</office:spreadsheet></office:body></office:document-content>"}});
}

std::string ods_rows(const std::string& lines) {
    std::string xml;
    for (const std::string& line : split(lines, '\n')) {
        xml += "<table:table-row>";
        for (const std::string& cell : split(line, '|')) {
            xml += cell.starts_with("<table:")
                       ? cell
                       : "<table:table-cell><text:p>" + cell + "</text:p></table:table-cell>";
        }
        xml += "</table:table-row>";
    }
    return xml;
}

} // namespace playproof::test
