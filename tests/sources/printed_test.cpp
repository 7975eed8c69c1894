#include "base/files/read_file.hpp"
#include "files/desk.hpp"
#include "support/pdf.hpp"
#include "support/workbook.hpp"
#include "typeset/card_text.hpp"
#include "typeset/style_marks.hpp"

using namespace playproof;

namespace {

std::string saved_book(const char* name) {
    return read_bytes(test::repository() / "tests/spreadsheet/saved" / name);
}

/// Such as "b:Hunt|:, then|c:rest".
std::string spans_of(std::string_view marked) {
    static const auto coin = std::make_shared<const face::Picture>();
    std::vector<std::string> spans;
    for (const typeset::Span& span : typeset::parse_card_text(
             marked, [](std::string_view name, bool) { return name == "coin" ? coin : nullptr; })) {
        spans.push_back(std::string(span.bold ? "b" : "") + (span.italic ? "i" : "") +
                        (span.colour ? "c" : "") + ':' + (span.icon ? "(coin)" : span.text));
    }
    return join(spans, "|");
}

} // namespace

TEST_CASE(
    "a workbook's runs and pictures are on the printed cards, and no file is left beside it") {
    for (const char* name : {"styled.xlsx", "styled.ods"}) {
        CAPTURE(std::string(name));
        const test::Desk desk;
        desk.write(fs::path("sheet") / name, saved_book(name));
        desk.works("print sheet/" + std::string(name) + " --only cards -o out");
        const test::Pdf cards(desk / "out/cards.pdf");
        CHECK_CONTAINS(cards.text(), "Nightfall: pay 2 & draw <2>.");
        CHECK_CONTAINS(join(cards.fonts(), " "), "Italic");
        const test::Raster page = cards.raster(1, 200);
        for (const unsigned colour : {0xc00000, 0x007a33, 0xdd6611, 0x228844, 0x2255cc, 0xddbb00})
            CHECK_MESSAGE(page.extent_of(colour), colour);
        CHECK(!page.extent_of(0x0000ff));
        CHECK(std::distance(fs::directory_iterator(desk / "sheet"), {}) == 1);
    }
}

TEST_CASE("a run too pale to read is reported at its cell") {
    const test::Desk desk;
    const auto check_with = [&](const std::string& colour) {
        desk.write("cards.xlsx",
                   test::xlsx_of({{"Deck", test::xlsx_rows("name|text\nA|<c t='s'><v>0</v></c>")}},
                                 {},
                                 "<si><r><t>Gain </t></r><r><rPr><color rgb='" + colour +
                                     "'/></rPr><t>gold</t></r></si>"));
        return desk.attempt("check cards.xlsx --strict");
    };
    CHECK(check_with("FFFF0000").exit_code == 0);
    const test::Run pale = check_with("FFFFFF00");
    CHECK_CONTAINS(pale.err, "low-contrast");
    CHECK_CONTAINS(pale.err, "Deck!B2");
}

TEST_CASE("a change of style alone is a changed card") {
    const test::Desk desk;
    desk.write("cards.md", "Name|Text\n-|-\nFox|Draw one.\nOwl|Draw two.\n");
    desk.works("print cards.md --only cards -o first");
    desk.edit("cards.md", "Draw two", "**Draw** two");
    desk.works("print cards.md --only cards -o second --since first");
    std::string printed;
    for (const auto& entry : fs::directory_iterator(desk / "second")) {
        if (entry.path().extension() == ".pdf") printed += test::Pdf(entry.path()).text();
    }
    CHECK_CONTAINS(printed, "Draw two.");
    CHECK(!test::contains(printed, "Draw one."));
}

TEST_CASE("runs add to typed marks, and break no icon or name") {
    using typeset::with_style_marks;
    const RunStyle bold{.bold = true};
    CHECK(spans_of(with_style_marks("a *b c* d", {{0, 4, bold}})) == "b:a |bi:b|i: c|: d");
    CHECK(spans_of(with_style_marks("pay :coin: now", {{0, 7, {.colour = 0xff0000}}})) ==
          "c:pay |c:(coin)|: now");
    CHECK(spans_of(with_style_marks("2 * 3 * 4", {{2, 3, bold}, {6, 7, bold}})) ==
          ":2 |b:*|: 3 |b:*|: 4");
    const auto fill = [](std::string_view name) { return name == "cost" ? "7" : "?"; };
    CHECK(spans_of(typeset::fill_in_names(with_style_marks("a {cost} b", {{0, 4, bold}}), fill)) ==
          "b:a 7|: b");
    CHECK(spans_of(typeset::clean_text(with_style_marks("typed", {{0, 5, bold}}))) == ":typed");
}

TEST_CASE("a list is a bare game or a source, and new --from takes it") {
    const test::Desk desk;
    desk.write("cards.toml", "[[card]]\nname = 'Fox'\ncount = 2\n");
    CHECK(desk.works("cards cards.toml --json").json()["total"] == 2);
    desk.write("two.yaml", "heroes:\n- {name: Ada, count: 2}\nitems:\n- {name: Axe, count: 3}\n");
    desk.works("new made --from two.yaml");
    const Value made = desk.works("cards made --json").json();
    CHECK(made["decks"][0]["total"] == 2);
    CHECK(made["decks"][1]["total"] == 3);
}
