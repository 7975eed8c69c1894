#include "base/files/read_file.hpp"
#include "faces/table_top.hpp"
#include "game/built_in.hpp"

#include <fmt/core.h>

#include <set>

namespace playproof::test {
namespace {

TEST_CASE("the manual's first layout prints cleanly") {
    const std::string manual = read_bytes(repository() / "docs/layouts.md");
    const std::size_t start = manual.find("```toml\n") + 8;
    TableTop game(manual.substr(start, manual.find("```", start) - start),
                  "{ name = 'Purse', kind = 'gold', value = 2 }");
    CHECK(game.lines() == Strings{"Purse", ":coin:", ":coin:"});
    CHECK(game.codes() == Strings{});
}

TEST_CASE("every mistake in a layout is refused in one run, with its line and a hint") {
    TableTop game(R"([[element]]
type = "text"
text = "{name"
color = "red"
size = 12
box = { left = 5, hieght = "3mm" }
[[element]]
type = "picture"
[[element]]
type = "shape"
fill = "ff0000"
when = "kind = 'gold'"
parent = "nobody"
[[element]]
type = "image"
)",
                  "{ name = 'a' }");
    const Diagnostics found = game.findings();
    std::set<int> lines;
    for (const Diagnostic& each : found.all()) {
        CHECK(each.not_understood);
        CHECK_FALSE(each.hint.empty());
        lines.insert(each.place.line);
    }
    CHECK(lines == std::set{3, 4, 5, 6, 8, 11, 12, 13, 14});
    for (const char* hint :
         {"\"colour\"", "size = \"12pt\"", "left = \"5mm\"", "\"height\"", "#ff0000"})
        CHECK_CONTAINS(game.report(), hint);
}

TEST_CASE("extends merges elements by id, and styles and palettes by key") {
    TableTop game(R"(extends = "parts/base.toml"
palette.ink.b = "#0000ff"
element = [{ id = "one", text = "{palette.ink.a}{palette.ink.b}" }, { id = "two", when = false },
           { id = "new", type = "text", text = "new", before = "one", box = { top = "30mm" } }])",
                  "{ name = 'a' }");
    game.folder().write("parts/base.toml", R"(palette.ink = { a = "#ff0000", b = "#00ff00" }
element = [{ id = "one", type = "text", text = "one", box = { top = "10mm" } }, { id = "two", type = "text", text = "two" },
           { type = "image", file = "dot.png", box = { width = "1mm", height = "1mm" } }])");
    game.write_png("parts/dot.png", 20, 20, 0);
    CHECK(game.lines() == Strings{"new", "#ff0000#0000ff", ":dot:"});
    CHECK(game.codes() == Strings{});
}

TEST_CASE("circles are refused") {
    TableTop game("extends = 'other.toml'", "{ name = 'a' }");
    game.folder().write("other.toml", "extends = './card.toml'");
    CHECK(game.codes() == Strings{"extends-cycle"});
    for (const char* elements :
         {"{ id = 'a', type = 'group', parent = 'b' }, { id = 'b', type = 'group', parent = 'a' }",
          "{ id = 'a', type = 'shape', like = 'a' }",
          "{ id = 'a', type = 'group' }, { like = 'a', parent = 'a' }"}) {
        CHECK(TableTop(fmt::format("element = [{}]", elements), "{ name = 'a' }").codes().at(0) ==
              "element-cycle");
    }
}

TEST_CASE("a missing layout is refused") {
    CHECK(TableTop("extends = 'basik'", "{ name = 'a' }").codes() == Strings{"unknown-layout"});
    CHECK(TableTop("extends = 'gone.toml'", "{ name = 'a' }").findings().refused());
    CHECK(TableTop("", "{ name = 'a' }").codes() == Strings{"empty-file"});
    CHECK(TableTop("format = 2", "{ name = 'a' }").codes() == Strings{"newer-format"});
}

TEST_CASE("a layout saved with a BOM and CRLF reads the same") {
    TableTop game("\xEF\xBB\xBF[[element]]\r\ntype = \"text\"\r\ntext = \"\"\"\r\na\r\nb\"\"\"\r\n",
                  "{ name = 'a' }");
    CHECK(game.lines() == Strings{"a", "b"});
}

TEST_CASE("expressions see fields, options, numbers and definitions") {
    TableTop game(R"(define.half = "{cost / 2}"
element = [{ type = "text", text = """
{half} {type or 'untyped'} {{x}} {options_for[5].far} {card.cost + far}
{card_number}/{deck_total} {design_number}/{design_total} {deck_name} {game_name}
{lighten('#000000', 1)} {ink_on('yellow')} {has_icon('coin')} {risk[3]}""" }])",
                  "{ id = 'a', cost = 1, count = 2, risk = { 3 = 0 } }, { id = 'b', cost = 4, "
                  "count = 3, card = 'x', risk = { 3 = 7 } }",
                  "[game]\nname = 'G'\nplayers = '2-6'\n[options]\nfar = { default = 100, "
                  "by_players = { 5 = 80 } }");
    CHECK(game.lines(1) ==
          Strings{"2 untyped {x} 80 104", "3/5 2/2 deck G", "#ffffff #1b1b1f true 7"});
    CHECK(game.face(1)->differs_by_copy);
    CHECK(
        std::get<face::TextItem>(game.face(1, "", 2)->items.at(1).what).text().starts_with("5/5"));
}

TEST_CASE("an expression that fails or never ends is an error for that card") {
    CHECK(TableTop(R"(element = [{ type = "text", text = "{cost + 1}" }])",
                   "{ id = 'a', cost = 1 }, { id = 'b' }")
              .codes() == Strings{"bad-expression"});
    CHECK(TableTop(
              R"x(element = [{ type = "shape", when = "(function() while true do end end)()" }])x",
              "{ id = 'a' }")
              .codes() == Strings{"bad-expression"});
    CHECK(TableTop(R"(element = [{ type = "shape", repeat = 1000000 }])", "{ id = 'a' }").codes() ==
          Strings{"bad-value"});
}

TEST_CASE("a condition selects cards") {
    TableTop game(text_layout, "{ id = 'a', cost = 3 }, { id = 'b', cost = 1 }, { id = 'c' }");
    const Deck& deck = game.composer().game().decks.front();
    CHECK(game.composer().holds("cost > 2", deck, deck.cards[0]));
    CHECK_FALSE(game.composer().holds("cost > 2", deck, deck.cards[1]));
    CHECK_FALSE(game.composer().holds("cost > 2", deck, deck.cards[2]));
    CHECK_THROWS_AS(game.composer().holds("cots > 2", deck, deck.cards[0]), Failure);
    CHECK_THROWS_AS(game.composer().holds("cost >", deck, deck.cards[0]), Failure);
}

} // namespace
} // namespace playproof::test
