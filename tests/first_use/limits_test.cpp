#include "base/text.hpp"
#include "support/caps.hpp"
#include "support/workbook.hpp"

using namespace playproof;

namespace {

using test::times;

test::Run cards_under_caps(const std::string& name, const std::string& bytes) {
    const test::Folder folder;
    return test::run_under_caps({"cards", folder.write(name, bytes)}, folder.path());
}

void check_refused(const std::string& name, const std::string& bytes, std::string_view why) {
    const test::Run run = cards_under_caps(name, bytes);
    CHECK(run.exit_code == 2);
    CHECK_CONTAINS(run.err, why);
}

std::string repeated_ods(std::string_view rows, std::string_view columns, std::string_view text) {
    return test::ods_of(
        {{"Deck", test::ods_rows("name|text") + "<table:table-row table:number-rows-repeated=\"" +
                      std::string(rows) + "\"><table:table-cell table:number-columns-repeated=\"" +
                      std::string(columns) + "\"><text:p>" + std::string(text) +
                      "</text:p></table:table-cell></table:table-row>"}});
}

} // namespace

TEST_CASE("a text table past a limit is refused") {
    check_refused("a.csv", "name\n" + times("Hex\n", 100'001), "100,000 cards");
    check_refused("a.csv", "name,qty\nA,99999999999999999999\n", "100,000 cards");
    check_refused("a.csv", "name,qty\nA,60000\nB,60000\n", "100,000 cards");
    check_refused("a.csv", times("a\n", 3'000'000), "200,000 filled rows");
    check_refused("a.csv", times(times("a,", 500) + "\n", 5'000), "2,000,000 filled cells");
    check_refused("a.csv", "name\n" + times("a,", 1'001) + "\n" + times("b,", 1'001),
                  "1,000 filled columns");
    check_refused("a.csv", std::string((64U << 20U) + 1, 'a'), "64 MiB");
}

TEST_CASE("a small workbook cannot unpack into a large one") {
    const std::string bomb = test::zip_of({{"content.xml", std::string(65U << 20U, ' ')}});
    check_refused("a.ods", bomb, "64 MiB once unpacked");

    // The same, claiming in both of its headers to be 100 bytes.
    using namespace std::string_view_literals;
    check_refused("a.ods", replace_all(bomb, "\x00\x00\x10\x04"sv, "\x64\x00\x00\x00"sv),
                  "damaged");

    check_refused("a.ods", repeated_ods("1000000", "16000", "x"), "too-large");
    check_refused("a.ods", repeated_ods("100000", "1", std::string(100'000, 'x')),
                  "64 MiB of text");
    check_refused("a.ods", repeated_ods("1", "1", times("<text:s text:c=\"9999999\"/>", 99)),
                  "64 MiB of text");
    check_refused("a.ods", repeated_ods("1", "1", times("<a>", 100'000)), "levels of nesting");
    check_refused("a.ods", test::zip_of({{"content.xml", "<!DOCTYPE a [<!ENTITY b \"c\">]><a/>"}}),
                  "entities");
    check_refused(
        "a.xlsx",
        test::xlsx_of({{"Deck", test::xlsx_rows(times("<c t=\"s\"><v>0</v></c>\n", 1'000))}}, {},
                      "<si><t>" + std::string(1'000'000, 'x') + "</t></si>"),
        "64 MiB of text");
    check_refused("a.xlsx", test::xlsx_of(test::Parts(300, {"Deck", ""})), "256 sheets");
}

TEST_CASE("empty cells cost nothing, however many there are") {
    const std::string far =
        R"(<dimension ref="A1:XFD1048576"/>)" +
        test::xlsx_rows("name|qty\nA|2\n<c r=\"A1048576\" t=\"str\"><v>B</v></c>|3") +
        R"(<mergeCells><mergeCell ref="C1:XFD1048576"/></mergeCells>)";
    CHECK_CONTAINS(cards_under_caps("a.xlsx", test::xlsx_of({{"Deck", far}})).out, "5 cards");
    CHECK_CONTAINS(
        cards_under_caps("a.csv", "name\n" + times("A" + std::string(5'000, ',') + "\n", 1'000))
            .out,
        "1,000 cards");
}

TEST_CASE("a table at the limit of cards is read") {
    std::string csv = "id,name,cost\n";
    for (int row = 0; row < 100'000; ++row) csv += "7,Hex," + std::to_string(row % 9) + '\n';
    const test::Run run = cards_under_caps("a.csv", csv);
    CHECK_MESSAGE(run.exit_code == 0, run.err.substr(0, 500));
    CHECK_CONTAINS(run.out.substr(0, 100), "100,000 cards");
}
