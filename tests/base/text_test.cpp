#include "base/text.hpp"

#include "base/terminal.hpp"
#include "base/units.hpp"
#include "support/support.hpp"

using namespace playproof;

TEST_CASE("a slug keeps the letters of every script") {
    CHECK(slug("I'm lost!") == "im-lost");
    CHECK(slug("  Card  Name ", '_') == "card_name");
    CHECK(slug("Forêt ÉPAISSE") == "forêt-épaisse");
    CHECK(slug("Fore\u0302t") == "forêt");
    CHECK(slug("勇者 / 豚") == "勇者-豚");
    CHECK(slug("../..").empty());
}

TEST_CASE("a near miss is suggested, and a far one is not") {
    const std::vector<std::string> known{"value", "count", "id"};
    CHECK(nearest("vaule", known) == "value");
    CHECK(nearest("Count", known) == "count");
    CHECK_FALSE(nearest("colour", known));
    CHECK_FALSE(nearest("x", {"y"}));
    CHECK(suggest("zzz", known) == "use one of value, count or id");
}

TEST_CASE("numbers are grouped and read whole") {
    CHECK(thousands(-1'234'567) == "-1,234,567");
    CHECK(thousands(-123) == "-123");
    CHECK(counted(2000, "game") == "2,000 games");
    CHECK(counted(1, "copy", "copies") == "1 copy");
    CHECK(parse_whole("+7") == 7);
    for (const char* bad : {"", "7x", "1.0", "+-1", "99999999999999999999"}) {
        CHECK_FALSE(parse_whole(bad));
    }
    for (const char* bad : {"nan", "inf", "1e999"}) CHECK_FALSE(parse_number(bad));
}

TEST_CASE("users' text stays text in markup and on a terminal") {
    CHECK(escape_markup("<b a=\"1\">&'\x01") == "&lt;b a=&quot;1&quot;&gt;&amp;&#39; ");
    CHECK(printable("a\x1b[2Jb") == "a [2Jb");
}

TEST_CASE("columns line up by their width on screen") {
    CHECK(text_table({{"勇者", "1"}, {"a", "20"}}, "lr", "") == "勇者   1\na     20\n");
}

TEST_CASE("lengths and sizes are read as people type them") {
    CHECK(parse_length("1in") == 72_pt);
    CHECK(parse_length(" 2,5 CM ")->mm() == doctest::Approx(25));
    CHECK(parse_length("-3pt") == -3_pt);
    CHECK(parse_length("0") == Length());
    for (const char* bad : {"5", "mm", "5px", "1e9mm", "nanmm"}) CHECK_FALSE(parse_length(bad));
    CHECK(to_text(*parse_size("63x88mm")) == "63 x 88 mm");
    CHECK(to_text(*parse_size("2.5in × 88 mm")) == "63.5 x 88 mm");
    CHECK(to_text(*parse_size("20mm")) == "20 x 20 mm");
    for (const char* bad : {"63x88", "0x5mm", "1x2x3mm", "xmm"}) CHECK_FALSE(parse_size(bad));
}
