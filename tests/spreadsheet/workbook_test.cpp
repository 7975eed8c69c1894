#include "read.hpp"
#include "spreadsheet/number_format.hpp"
#include "support/workbook.hpp"

using namespace playproof;
using test::ods_rows;
using test::Read;
using test::xlsx_rows;

namespace {

Read xlsx(const std::string& lines, const std::string& after = {}) {
    return Read(test::xlsx_of({{"Deck", xlsx_rows(lines) + after}}), {}, "cards.xlsx");
}

Read ods(const std::string& rows) { return Read(test::ods_of({{"Deck", rows}}), {}, "cards.ods"); }

} // namespace

TEST_CASE("numbers are shown as a spreadsheet shows them") {
    struct Case {
        double number;
        const char *format, *shown;
    };
    for (const Case& one : std::vector<Case>{{0.1 + 0.2, "", "0.3"},
                                             {1e6, "General", "1000000"},
                                             {7, "000", "007"},
                                             {0.256, "0.0%", "25.6%"},
                                             {2.5, "0", "3"},
                                             {1.005, "0.00", "1.01"},
                                             {-1234567.8, "#,##0", "-1,234,568"},
                                             {0.5, "#.##", ".5"},
                                             {-0.2, "0", "0"},
                                             {2, "+0;-0;0", "+2"},
                                             {-2, "+0;-0;0", "-2"},
                                             {0, "+0;-0;\"nil\"", "nil"},
                                             {-5, "0;[Red](0)", "(5)"},
                                             {5, "0\" VP\"", "5 VP"},
                                             {3, "General\\g", "3g"},
                                             {4.5, "[$€-407]#,##0.00", "€4.50"},
                                             {4, "0\\ €", "4 €"},
                                             {12000, "0,\"k\"", "12k"},
                                             {1234, "00-00", "12-34"},
                                             {12345, "0.00E+00", "1.23E+04"},
                                             {1.5, "# ?/?", "1 1/2"},
                                             {150, "[>99]\"lots\";0", "lots"},
                                             {15, "[>99]\"lots\";0", "15"},
                                             {45322, "dd/mm/yyyy", "31/01/2024"},
                                             {45322, "dddd d mmm yy;@", "Wednesday 31 Jan 24"},
                                             {45322.75, "m/d h:mm AM/PM", "1/31 6:00 PM"},
                                             {1.5, "[h]:mm", "36:00"},
                                             {59, "yyyy-mm-dd", "1900-02-28"}}) {
        CAPTURE(std::string(one.format));
        CHECK(spreadsheet::format_number(one.number, one.format) == one.shown);
    }
    CHECK(spreadsheet::format_number(43860, "yyyy-mm-dd", true) == "2024-01-31");
}

TEST_CASE("xlsx cells: formats, shared and rich text, and their addresses") {
    const std::string row =
        R"(<c t="s"><v>0</v></c>|<c s="1"><v>7</v></c>|<c s="2"><v>0.25</v></c>|)"
        R"(<c s="3"><v>45322</v></c>|<c s="4"><v>3.4</v></c>|<c t="b"><v>1</v></c>)";
    const Read read(
        test::xlsx_of({{"Deck", xlsx_rows("name|code|odds|day|vp|rare\n" + row)}},
                      {"000", "0%", "d mmm yyyy", "0"},
                      "<si><r><t>Old </t></r><r><rPr><b/></rPr><t>Hex_x000D_\nII</t></r>"
                      "<rPh><t>hekusu</t></rPh></si>"),
        {}, "cards.xlsx");
    CHECK(read.cards() ==
          R"(1 name="Old Hex\nII" code="007" odds=0.25 day="31 Jan 2024" vp=3 rare=true)");
    CHECK(read.field(0, "odds").text() == "25%");
    CHECK(read.field(0, "odds").place.to_text() == "cards.xlsx, cell Deck!C2");
}

TEST_CASE("a formula gives its saved value, and is refused without one") {
    CHECK(xlsx("name|qty|text\nA|<c><f>1+1</f><v>2</v></c>|<c t=\"str\"><f>X1</f><v></v></c>")
              .cards() == "2 name=\"A\"");
    for (const char* cell : {"<c><f>1+1</f></c>", "<c><f>1+1</f><v/></c>"}) {
        CHECK_CONTAINS(xlsx(std::string("name|cost\nA|") + cell).finding("uncalculated-formula"),
                       "Deck!B2");
    }
    const auto placeholder =
        test::xlsx_of({{"Deck", xlsx_rows("name|cost\nA|<c><f>1+1</f><v>0</v></c>")}}, {}, {},
                      R"(<calcPr fullCalcOnLoad="1"/>)");
    CHECK_CONTAINS(Read(placeholder).said(), "error[uncalculated-formula]");
    CHECK_CONTAINS(
        xlsx("name|cost\nA|<c t=\"e\"><f>1/0</f><v>#DIV/0!</v></c>").finding("formula-error"),
        "Deck!B2");
    CHECK_CONTAINS(ods(ods_rows("name|cost\nA|<table:table-cell table:formula=\"of:=1\"/>")).said(),
                   "error[uncalculated-formula]");
}

TEST_CASE("a merged cell belongs to every card beside it, and a merged row is a title") {
    const Read read = xlsx("My game\nkind|name|qty\nSpells\nred|A|1\n|B|2\nblue|C|1",
                           R"(<mergeCells><mergeCell ref="A1:C1"/><mergeCell ref="A3:C3"/>)"
                           R"(<mergeCell ref="A4:A5"/></mergeCells>)");
    CHECK(read.cards() ==
          "1 kind=\"red\" name=\"A\"\n2 kind=\"red\" name=\"B\"\n1 kind=\"blue\" name=\"C\"");
    CHECK(read.is_quiet());

    const Read grouped =
        xlsx("Name|Cost|\n|Wood|Gold\nHut|2|1",
             R"(<mergeCells><mergeCell ref="A1:A2"/><mergeCell ref="B1:C1"/></mergeCells>)");
    CHECK(grouped.cards() == "1 name=\"Hut\" wood=2 gold=1");
}

TEST_CASE("ods cells: repeats, spans, paragraphs and comments") {
    const Read read = ods(
        ods_rows(
            "name|wood|gold|text\n"
            R"(<table:table-cell table:number-rows-spanned="2"><text:p>Hut</text:p></table:table-cell>|)"
            R"(<table:table-cell table:number-columns-repeated="2" office:value-type="float" )"
            R"(office:value="1.5"><text:p>1,50</text:p></table:table-cell>|)"
            R"(<table:table-cell><office:annotation><text:p>no</text:p></office:annotation>)"
            R"(<text:p>a<text:s text:c="2"/><text:span>b</text:span></text:p><text:p>c</text:p>)"
            "</table:table-cell>\n<table:covered-table-cell/>|40|50") +
        R"(<table:table-row table:number-rows-repeated="1048000">)"
        R"(<table:table-cell table:number-columns-repeated="16384"/></table:table-row>)");
    CHECK(read.cards() ==
          "1 name=\"Hut\" wood=1.5 gold=1.5 text=\"a  b\\nc\"\n1 name=\"Hut\" wood=40 gold=50");
    CHECK(read.field(0, "gold").text() == "1,50");
    CHECK(read.field(1, "gold").place.cell() == "Deck!C3");
}

TEST_CASE("a workbook gives a deck for each sheet of cards, and names the others") {
    const std::string book = test::xlsx_of(
        {{"Intro", xlsx_rows("Welcome to the game\nPrint it on card")},
         {"Heroes", xlsx_rows("Name|Qty|Wood|Gold\nAda|2|1|0\nBo|1|0|2")},
         {"Places", xlsx_rows("Place|Mood\nCave|dark\nHill|windy")},
         {"Rates", xlsx_rows("Resource|Rate\nWood|1.5\nGold|2")},
         {"Tally", xlsx_rows("Kind|Count\nred|<c><f>COUNTIF(Heroes!A:A,A2)</f><v>2</v></c>")},
         {"~Old", xlsx_rows("Name|Qty\nEve|9")},
         {"Sheet7", ""}});
    const Read read(book);
    REQUIRE(read.tables.size() == 2);
    CHECK(read.tables[1].name == "Places");
    CHECK(read.total() == 5);
    for (const char* name : {"Intro", "Rates", "Tally", "Old", "Sheet7"}) {
        CHECK_CONTAINS(read.said(), '"' + std::string(name) + "\" was skipped");
    }
    CHECK(Read(book, {.sheet = "old"}).total() == 9);
    CHECK(Read(book, {.count_column = "Gold"}).total() == 4);
    CHECK_CONTAINS(Read(book, {.sheet = "Heros"}).said(), "did you mean \"Heroes\"?");
}

TEST_CASE("a file that is not the workbook it claims to be says what it is") {
    const std::string whole = test::xlsx_of({{"Deck", xlsx_rows("name\nA")}});
    CHECK_CONTAINS(Read(whole.substr(0, whole.size() / 2)).said(), "cut short");
    CHECK_CONTAINS(Read("\xD0\xCF\x11\xE0", {}, "a.xls").said(), "old .xls");
    CHECK_CONTAINS(Read("name\nA\n", {}, "a.xlsx").said(), "should end in .csv");
    CHECK_CONTAINS(Read("<!DOCTYPE html>").said(), "web page");
    CHECK_CONTAINS(xlsx("name\n<c t=\"s\"><v>4</v></c>").said(), "bad-workbook");
    CHECK_CONTAINS(xlsx("name\nA", "<oops>").said(), "XML is broken");
    CHECK_CONTAINS(Read(whole, {.encoding = "cp850"}).said(), "remove --encoding cp850");
}
