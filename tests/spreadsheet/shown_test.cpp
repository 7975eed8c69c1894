#include "base/text.hpp"
#include "game/cell_extras.hpp"
#include "game/pictures.hpp"
#include "read.hpp"
#include "spreadsheet/delimited.hpp"
#include "spreadsheet/number_format.hpp"
#include "spreadsheet/workbook.hpp"
#include "support/workbook.hpp"

#include <fmt/core.h>

#include <set>

using namespace playproof;
using test::Read;

namespace {

std::string saved_bytes(const char* name) {
    return read_bytes(test::repository() / "tests/spreadsheet/saved" / name);
}

Read saved_workbook(const char* name) { return Read(saved_bytes(name), {}, name); }

/// Every cell of the first sheet, whether or not it is part of a table.
spreadsheet::CellGrid saved_grid(const char* name) {
    const std::string bytes = saved_bytes(name);
    const spreadsheet::ReadOptions settings;
    Diagnostics diagnostics;
    spreadsheet::ReadContext context(name, settings, diagnostics);
    if (fs::path(name).extension() == ".csv")
        return spreadsheet::read_delimited(std::make_shared<Source>(name, bytes), context);
    spreadsheet::Archive archive(bytes, context);
    return archive.has("content.xml") ? spreadsheet::read_ods(archive, context).front()
                                      : spreadsheet::read_xlsx(archive, context).front();
}

/// Such as "[b]Ambush.[/] Deal [#c00000]2[/]".
std::string with_runs(const Field& field) {
    std::string text = field.text();
    if (!field.extras) return text;
    for (auto run = field.extras->runs.rbegin(); run != field.extras->runs.rend(); ++run) {
        const auto& [bold, italic, colour] = run->style;
        text.insert(run->end, "[/]");
        text.insert(run->begin, fmt::format("[{}{}{}]", bold ? "b" : "", italic ? "i" : "",
                                            colour ? fmt::format("#{:06x}", *colour) : ""));
    }
    return text;
}

std::string one_drawing(const std::vector<std::pair<int, int>>& cells) {
    std::string xml = "<wsDr>";
    for (const auto& [column, row] : cells) {
        xml += fmt::format("<oneCellAnchor><from><col>{}</col><colOff>0</colOff><row>{}</row>"
                           R"(<rowOff>0</rowOff></from><ext cx="1900000" cy="1900000"/>)"
                           R"(<pic><blip r:embed="p"/></pic></oneCellAnchor>)",
                           column - 1, row - 1);
    }
    return xml + "</wsDr>";
}

/// One picture over each cell, anchored as Google Sheets does it.
Read with_pictures(const std::string& lines, const std::vector<std::pair<int, int>>& cells,
                   const std::string& picture = "\x89PNG and so on") {
    const auto relation = [](const char* type, const char* target) {
        return fmt::format(R"(<R><Relationship Id="p" Type="a/{}" Target="{}"/></R>)", type,
                           target);
    };
    return Read(
        test::zip_of({{"xl/workbook.xml", R"(<workbook><sheet name="Deck" r:id="p"/></workbook>)"},
                      {"xl/_rels/workbook.xml.rels", relation("worksheet", "s.xml")},
                      {"xl/s.xml", "<worksheet>" + test::xlsx_rows(lines) +
                                       R"(<drawing r:id="p"/></worksheet>)"},
                      {"xl/_rels/s.xml.rels", relation("drawing", "d.xml")},
                      {"xl/d.xml", one_drawing(cells)},
                      {"xl/_rels/d.xml.rels", relation("image", "media/1.png")},
                      {"xl/media/1.png", picture}}),
        {}, "cards.xlsx");
}

} // namespace

TEST_CASE("every cell of a workbook that LibreOffice saved reads as it shows there") {
    // LibreOffice shows -3 as 3 in these. Excel keeps the sign, and so does a card.
    const std::set<std::string> drop_the_sign{R"(as [>99]"lots";0)",
                                              R"(as [>=100]0"!";[<=-1]0"?";0.0)",
                                              R"(as [=1]0" coin";0" coins")",
                                              R"(as [=0]"none";General)",
                                              "as [<-1]0;[<5]0.0;0.00",
                                              R"(as [=-1]"x"0;0)",
                                              "as [>1]0.0"};
    int compared = 0;
    for (const auto& [book, oracle] : {std::pair("formats.xlsx", "formats.csv"),
                                       {"formats.ods", "formats.csv"},
                                       {"formats-1904.xlsx", "formats-1904.csv"}}) {
        const spreadsheet::CellGrid read = saved_grid(book);
        const spreadsheet::CellGrid shown = saved_grid(oracle);
        REQUIRE(read.rows.size() == shown.rows.size());
        for (std::size_t at = 0; at < shown.rows.size(); ++at) {
            const std::string& format = shown.rows[at].cells.front().text;
            for (const spreadsheet::Cell& expected : shown.rows[at].cells) {
                const spreadsheet::Cell* cell = read.rows[at].at(expected.column);
                const std::string text = cell ? cell->text : "";
                const bool keeps_sign =
                    drop_the_sign.contains(format) && text == '-' + expected.text;
                CHECK_MESSAGE((text == expected.text || keeps_sign), std::string(book), ", ",
                              format, ": \"", text, "\" for \"", expected.text, "\"");
                ++compared;
            }
        }
    }
    CHECK(compared > 4000);
    CHECK(spreadsheet::format_number(-3, R"([=0]"none";General)") == "-3");
}

TEST_CASE("signs, fractions and durations as Excel writes them") {
    const Read signs = saved_workbook("cond.xlsx");
    CHECK(signs.field(0, "power").text() == "+2");
    CHECK(signs.field(1, "power").text() == "-3");
    CHECK(signs.field(1, "power").value == -3);
    CHECK(signs.field(0, "move").text() == "1 1/2 mile");
    CHECK(signs.field(0, "move").value == 1.5);
    CHECK(saved_workbook("d1904.xlsx").field(0, "time").text() == "36:00");
}

TEST_CASE("runs that stand out in a cell are kept, and a whole cell's style is not") {
    for (const char* name : {"styled.xlsx", "styled.ods"}) {
        CAPTURE(std::string(name));
        const Read read = saved_workbook(name);
        CHECK(read.field(0, "text").value == "Ambush. Deal 2 damage.\nQuick and quiet.");
        CHECK_CONTAINS(with_runs(read.field(0, "text")),
                       "[b]Ambush.[/] Deal [#c00000]2 damage[/].");
        CHECK_CONTAINS(with_runs(read.field(0, "text")), "[i]Quick and quiet.[/]");
        CHECK(with_runs(read.field(1, "text")) == "Night[b#007a33]fall[/]: pay {cost} & draw <2>.");
        CHECK(with_runs(read.field(2, "text")) == "[b]Guard[/] the herd.");
        CHECK(with_runs(read.field(3, "text")) == "All of it is bold.");
        CHECK(with_runs(read.field(0, "name")) == "Fox");
    }
}

TEST_CASE("runs stay on their words when the text is trimmed, composed and broken") {
    const Read read(
        test::xlsx_of({{"Deck", test::xlsx_rows("name|text\nA|<c t=\"s\"><v>0</v></c>")}}, {},
                      "<si><r><t>  Cafe\u0301\\n</t></r><r><rPr><i/></rPr><t>now</t></r>"
                      R"(<r><rPr><b val="0"/><color indexed="12" tint="-0.5"/></rPr>)"
                      "<t> or_x000D_\nnever </t></r></si>"),
        {}, "cards.xlsx");
    CHECK(with_runs(read.field(0, "text")) == "Caf\u00E9\n[i]now[/][#000080] or\nnever[/]");
}

TEST_CASE("a picture in or over a cell is that cell's, however it is anchored") {
    for (const char* name : {"styled.xlsx", "styled.ods"}) {
        CAPTURE(std::string(name));
        const Read read = saved_workbook(name);
        REQUIRE(read.total() == 5);
        std::set<std::string> different;
        for (const std::size_t row : {0, 1, 2, 4}) {
            CHECK(picture_is_at_hand(read.field(row, "art")));
            different.insert(read.field(row, "art").extras->picture->bytes);
        }
        CHECK(different.size() == 4);
        CHECK(!find_field(read.tables[0].rows[3].fields, "art"));
        CHECK_CONTAINS(read.finding("misplaced-picture"), "Deck!F9");
        CHECK(read.is_quiet());
    }
    for (const char* name : {"in-cell-picture.xlsx", "floating-picture.xlsx"}) {
        const Read read = saved_workbook(name);
        CHECK(read.is_quiet());
        CHECK(read.field(1, "art").extras->picture->bytes.starts_with("\x89PNG"));
        CHECK(read.field(0, "art").extras->picture == read.field(1, "art").extras->picture);
    }
}

TEST_CASE("a floating picture never costs a cell its text, and a logo makes no card") {
    const Read over = with_pictures("name|cost\nFox|1\nOwl|2", {{1, 2}});
    CHECK(over.field(0, "name").value == "Fox");
    CHECK(shows_picture(over.field(0, "name_picture")));

    const Read logos = with_pictures("name|cost\nFox|1\nOwl|2", {{1, 1}, {5, 2}, {1, 9}});
    CHECK(logos.cards() == "1 name=\"Fox\" cost=1\n1 name=\"Owl\" cost=2");
    CHECK_CONTAINS(logos.finding("misplaced-picture"), "3 pictures");
    CHECK(logos.is_quiet());

    CHECK(with_pictures("art", {{1, 2}, {1, 3}, {1, 4}}).total() == 3);
    const Read drawing = with_pictures("name|art\nFox", {{2, 2}}, "\x01 a Windows metafile");
    CHECK(drawing.cards() == "1 name=\"Fox\"");
    CHECK_CONTAINS(drawing.finding("misplaced-picture"), "Deck!B2");
}

TEST_CASE("an IMAGE formula gives its address") {
    const Read read(
        test::xlsx_of(
            {{"Deck", test::xlsx_rows(
                          "name|face|link\n"
                          "A|<c "
                          "t=\"e\"><f>_xlfn.IMAGE(\"https://art.test/a,1\",\"x\")</f><v>#VALUE!</"
                          "v></c>|none\n"
                          "B|<c><f t=\"shared\" si=\"0\">IMAGE($C3)</f></c>|https://art.test/b\n"
                          "C|<c><f t=\"shared\" si=\"0\"/></c>|https://art.test/c\n"
                          "D|<c><f>IMAGE(\"https://art.test/\"&amp;A5)</f></c>|none")}}),
        {}, "cards.xlsx");
    CHECK(read.field(0, "face").value == "https://art.test/a,1");
    CHECK(read.field(2, "face").value == "https://art.test/c");
    CHECK(shows_picture(read.field(1, "face")));
    CHECK(!shows_picture(read.field(1, "link")));
    CHECK_CONTAINS(read.finding("misplaced-picture"), "Deck!B5");

    const Read ods(
        test::ods_of({{"Deck", test::ods_rows("name|face\nA|<table:table-cell table:formula="
                                              "'of:=IMAGE(\"https://art.test/a\")'/>")}}),
        {}, "cards.ods");
    CHECK(ods.cards() == R"(1 name="A" face="https://art.test/a")");
}
