#include "load/load.hpp"
#include "support/support.hpp"

using namespace playproof;

namespace {

constexpr const char* two_languages = R"([game]
languages = ["en", "fr"]
rulebook = "rulebook.md"
[strings]
cost = "Cost"
[[deck]]
id = "land"
each = { set = ["a", "b"] }
cards = [{ name = "Wood", kind = "forest", near = ["forest", "marsh"], text = "Slow" }]
)";

} // namespace

TEST_CASE("the most specific translation wins, and the source stays as it was") {
    const test::Folder folder;
    folder.write("game.toml", two_languages);
    folder.write("rulebook.md", "");
    folder.write("lang/fr.toml", R"([cards."land/wood"]
name = "Bois"
[cards."land/wood-b"]
name = "Bosquet"
[values.kind]
forest = "forêt"
[values.near]
forest = "forêt"
marsh = "marais"
)");
    const Game game = test::load_or_fail(folder.path());
    const Deck& land = game.decks[0];
    const Translation& french = *game.translation("fr");
    CHECK(french.field(land, land.cards[0], "name")->value == "Bois");
    CHECK(french.field(land, land.cards[1], "name")->value == "Bosquet");
    CHECK(french.field(land, land.cards[0], "kind")->value == "forêt");
    CHECK(french.field(land, land.cards[0], "near")->text() == "forêt, marais");
    CHECK_FALSE(french.field(land, land.cards[0], "text"));
    CHECK(land.cards[0].value("kind") == "forest");
}

TEST_CASE("a translation of something that the game lacks names the nearest") {
    const test::Folder folder;
    folder.write("game.toml", two_languages);
    folder.write("rulebook.md", "");
    folder.write("lang/fr.toml", R"(cards."land/wod" = { name = "Bois" }
cards."land/wood" = { nmae = "Bois" }
values.kind.forrest = "forêt"
strings.cots = "Coût"
)");
    Diagnostics diagnostics;
    load::load_game(folder.path(), {}, diagnostics);
    std::vector<std::string> hints;
    for (const Diagnostic& each : diagnostics.all()) hints.push_back(each.hint);
    CHECK(hints == std::vector<std::string>{"did you mean \"wood\"?", "did you mean \"name\"?",
                                            "did you mean \"forest\"?", "did you mean \"cost\"?"});
}

TEST_CASE("a rulebook's outline has each heading's id and line") {
    const test::Folder folder;
    folder.write("game.toml", two_languages);
    folder.write("lang/fr.toml", "");
    folder.write("rulebook.md", "# Title\n\n## Credits <!-- not a rule -->\n### Art\n"
                                "```\n# code\n```\n## End of *round*\n");
    const auto headings = test::load_or_fail(folder.path()).rulebook->headings;
    REQUIRE(headings.size() == 4);
    CHECK_FALSE(headings[1].is_rule);
    CHECK_FALSE(headings[2].is_rule);
    CHECK(headings[3].is_rule);
    CHECK(headings[3].id == "end-of-round");
    CHECK(headings[3].place.line == 8);
}
