#include "game/cell_extras.hpp"
#include "read.hpp"

#include <fmt/core.h>

using namespace playproof;
using test::Read;

namespace {

Read list_in(const char* ending, std::string_view text,
             const spreadsheet::ReadOptions& settings = {}) {
    return Read(text, settings, std::string("cards.") + ending);
}

} // namespace

TEST_CASE("JSON, YAML, TOML and Markdown give the same cards") {
    for (const Read& read :
         {list_in("json", R"({"cards":[{"name":"Fox","quantity":2,"text":"Draw one."}]})"),
          list_in(
              "json",
              R"({"v":1,"set":{"name":"W","cards":[{"name":"Fox","qty":2,"text":"Draw one."}]}})"),
          list_in("json", R"({"Fox": {"count": 2, "text": "Draw one.", "art": null}} // one card)"),
          list_in("yaml", "- {name: Fox, quantity: 2, text: Draw one.}"),
          list_in("yml", "cards:\n  - name: Fox\n    count: 2\n    text: |\n      Draw one.\n"),
          list_in("toml", "[[card]]\nname = \"Fox\"\nquantity = 2\ntext = \"Draw one.\"\n"),
          list_in("md",
                  "# Notes\n\n| Name | Qty | Text |\n|---|---|---|\n| Fox | 2 | Draw one. |\n")}) {
        CHECK(read.cards() == R"(2 name="Fox" text="Draw one.")");
        CHECK(read.is_quiet());
    }
}

TEST_CASE("a record's values keep their types, lists and nesting, and their lines") {
    const std::string expected = R"(1 name="Total" code="12" cost=1.5 rare=true tags=["a", "b"] )"
                                 "price={ wood = 2 }\n1 name=\"Owl\" tags=[]";
    const Read json = list_in("json", R"([
  {"name": "Total", "code": "12", "cost": 1.5, "rare": true,
   "tags": ["a", "b"], "price": {"wood": 2, "ore": null}},
  {"tags": [], "name": "Owl"}
])");
    CHECK(json.cards() == expected);
    CHECK(json.field(0, "tags").place.to_text() == "cards.json:3");
    CHECK(json.field(0, "tags").place.column == 12);
    const Read yaml =
        list_in("yaml", "name: Total\ncode: '12'\ncost: 1.5\nrare: true\ntags: [a, b]\n"
                        "price:\n  wood: 2\n---\nname: Owl\ntags: []\n");
    CHECK(yaml.cards() == expected);
    CHECK(yaml.field(1, "name").place.to_text() == "cards.yaml:9");

    const Read typed = list_in("yaml", "- {name: No, code: 007, power: +1, set: 1e3}");
    CHECK(typed.cards() == R"(1 name="No" code="007" power=1 set="1e3")");
    CHECK(typed.field(0, "power").text() == "+1");
}

TEST_CASE("each list of a file is a deck, which sheet can choose") {
    const char* json = R"({"heroes": [{"name": "Ada"}], "items": [{"name": "Axe", "count": 3}]})";
    const char* markdown =
        "## Heroes\n\nName|Cost\n-|-\nAda|1\n\n## Items\n\nName|Count\n-|-\nAxe|3\n";
    CHECK(list_in("json", json).tables.size() == 2);
    CHECK(list_in("md", markdown).tables.size() == 2);
    CHECK(list_in("json", json, {.sheet = "items"}).total() == 3);
    CHECK(list_in("md", markdown, {.sheet = "items"}).total() == 3);
    CHECK_CONTAINS(list_in("json", json, {.sheet = "item"}).said(), "did you mean \"items\"?");
}

TEST_CASE("YAML aliases and merges are read, and count towards the limits") {
    CHECK(list_in("yaml", "base: &b {cost: 1, type: Beast}\ncards:\n- {name: Fox, <<: *b, cost: 2}")
              .cards() == R"(1 name="Fox" cost=2 type="Beast")");
    std::string laughs = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
    for (int level = 1; level < 12; ++level)
        laughs += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", level,
                              level - 1);
    CHECK_CONTAINS(list_in("yaml", laughs).finding("too-large"), "500,000 values");
    CHECK_CONTAINS(list_in("yaml", "- &a [*a]").finding("syntax"), "no &a comes before");
    for (const char* ending : {"json", "yaml"})
        CHECK_CONTAINS(list_in(ending, std::string(100'000, '[')).finding("too-large"), "32 deep");
}

TEST_CASE("a broken list is refused at its line") {
    CHECK_CONTAINS(list_in("json", "[{\"name\": \"A\"},\n{\"name\": \"B\",}]").finding("syntax"),
                   "cards.json:2");
    CHECK_CONTAINS(list_in("json", "[{\"name\": \"A").finding("syntax"), "ends too early");
    CHECK_CONTAINS(list_in("json", "[{\"a\": 1,\n\"a\": 2}]").finding("duplicate-field"),
                   "cards.json:2");
    CHECK_CONTAINS(list_in("json", "[{\"a\": 1},\n7]").finding("bad-value"), "cards.json:2");
    CHECK_CONTAINS(list_in("yaml", "- name: A\n  text: Flying: gain 1").finding("syntax"),
                   "cards.yaml:2");
    CHECK_CONTAINS(list_in("yaml", "- name: A\n  cost: {G}").finding("syntax"), "in quotes");
    CHECK_CONTAINS(list_in("yaml", "- {name: A, text: Draw, then discard}").finding("syntax"),
                   "then discard");
    CHECK_CONTAINS(list_in("toml", "[[card]]\nname = Fox").finding("syntax"), "cards.toml:2");
    for (const char* ending : {"json", "yaml", "md"}) {
        CHECK_CONTAINS(list_in(ending, "[1, 2]").said(), "not-a-table");
        CHECK(list_in(ending, "").diagnostics.refused());
    }
}

TEST_CASE("a Markdown cell's marks become runs, breaks and pictures") {
    const Read read = list_in(
        "md", "| Name | Art | Text |\n|:--|--|--|\n"
              "| [Fox](fox.md) | ![a fox](art/red%20fox.png) | **Hunt**<br>a \\| b &amp; c |\n"
              "| Owl | | this | or that |\n");
    CHECK(read.cards() == "1 name=\"Fox\" art=\"art/red fox.png\" text=\"Hunt\\na | b & c\"\n"
                          "1 name=\"Owl\" text=\"this\"");
    const std::vector<StyledRun>& runs = read.field(0, "text").extras->runs;
    REQUIRE(runs.size() == 1);
    CHECK((runs[0].end == 4 && runs[0].style.bold));
    CHECK(read.field(1, "text").place.line == 4);
    CHECK_CONTAINS(read.finding("extra-cells"), "cards.md:4");
}

TEST_CASE("a TOML file is a list only if it is no game") {
    const test::Folder folder;
    CHECK(spreadsheet::is_table_file(folder.write("cards.toml", "[[card]]\nname = 'Fox'")));
    CHECK(!spreadsheet::is_table_file(folder.write("game.toml", "[[card]]\nname = 'Fox'")));
    CHECK(!spreadsheet::is_table_file(folder.write("mini.toml", "[[deck]]\nid = 'd'")));
    CHECK(!spreadsheet::is_table_file(folder.write("broken.toml", "[[card")));
}
