#include "base/files/read_file.hpp"
#include "files/desk.hpp"

using namespace playproof;

namespace {

std::string awkward_table(const std::string& name) {
    return read_bytes(test::repository() / "tests/sources/tables" / name);
}

/// The codes of the warnings and errors, once each.
std::string doubts_in(const Value& json) {
    std::vector<std::string> codes;
    for (const Value& finding : json["findings"].list()) {
        if (finding["severity"] != "note" && (codes.empty() || finding["code"] != codes.back()))
            codes.push_back(finding["code"].text());
    }
    return join(codes, " ");
}

} // namespace

TEST_CASE("awkward tables give their cards, and the same again in the game that new writes") {
    struct Case {
        std::string file;
        int cards;
        std::string doubts;
    };
    for (const Case& table : std::vector<Case>{{"wrong-delimiter.csv", 3, "extra-cells"},
                                               {"placeholder-rows.csv", 2, "skipped-row"},
                                               {"header-called-card.csv", 3, ""},
                                               {"side-tally.csv", 3, ""},
                                               {"side-counts.csv", 8, ""},
                                               {"effects-sheet.fods", 2, "doubtful-table"},
                                               {"pick-list.fods", 2, ""},
                                               {"amount.csv", 76, "count-column"},
                                               {"sum.csv", 14, ""},
                                               {"decimals.csv", 2, ""},
                                               {"minus.csv", 4, ""},
                                               {"pct.csv", 3, ""}}) {
        CAPTURE(table.file);
        const test::Desk desk;
        desk.write(table.file, awkward_table(table.file));
        const Value bare = desk.works("cards --json " + table.file).json();
        CHECK(bare["total"] == table.cards);
        CHECK(doubts_in(bare) == table.doubts);

        desk.works("new game --from " + table.file);
        const Value made = desk.works("cards game --json").json();
        REQUIRE(made["total"] == table.cards);
        const Value::List& cards = bare["decks"][0]["cards"].list();
        for (std::size_t at = 0; at < cards.size(); ++at)
            CHECK(made["decks"][0]["cards"].list().at(at)["fields"] == cards[at]["fields"]);
    }
}

TEST_CASE("every command takes range and columns, and shows once how the table was read") {
    const test::Desk desk;
    desk.write("cards.csv", "Name,Code,Text\nFox,12,Run\nOwl,13,Fly\nYak,14,Rest\n");
    for (const std::string command :
         {"cards", "check", "print", "build", "audit", "pull", "export --to png --dpi 20"}) {
        CAPTURE(command);
        const std::string line = command + " cards.csv --range A1:C3 --columns code=text";
        const std::string said = desk.works(line).err;
        CHECK(said.find("note[reading]") == said.rfind("note[reading]"));
        CHECK_CONTAINS(said, "--range A1:C3");
        CHECK_CONTAINS(said, "--columns code=text");
    }
    desk.works("new game --from cards.csv --range A1:C3 --columns code=text");
    CHECK_CONTAINS(desk.works("check game").err, "range = \"A1:C3\"");
    const Value made = desk.works("cards game --json").json();
    CHECK(made["total"] == 2);
    CHECK(made["decks"][0]["cards"][0]["fields"]["code"] == "12");
}

TEST_CASE("a bare table prints before its icons exist, as it does before its art") {
    for (const char* table :
         {"Name,Icon\nFox,paw.png\n", "Name,Symbol,Art\nFox,paw.png,fox.png\n"}) {
        const test::Desk desk;
        desk.write("cards.csv", table);
        const std::string said = desk.works("print cards.csv --only cards -o out").err;
        CHECK_CONTAINS(said, "warning[missing-image]");
        CHECK_CONTAINS(said, "paw.png");
        CHECK(desk.has("out/cards.pdf"));
    }
}

TEST_CASE("new keeps an encoding that was given, and leaves a guessed one to be named again") {
    const test::Desk desk;
    desk.write("cards.csv", "Name,Count\nK\375l\375\347,1\nKalkan,2\n");
    desk.works("new guessed --from cards.csv");
    CHECK_CONTAINS(desk.works("cards guessed").err, "encoding = \"windows-1254\" gives \"Kılıç\"");
    desk.works("new given --from cards.csv --encoding windows-1254");
    CHECK_CONTAINS(desk.works("cards given --strict").out, "Kılıç");
}

TEST_CASE("the headings of further cards, and tables of one card each, are doubts") {
    const test::Desk desk;
    desk.write("stacked.csv", "Deck,Name,Level,Trick,Skill\nCrew,Cook,Low,Stew,Stir\n"
                              "Deck,Peril,Harm,Cure,Skill\nFoes,Squall,Wet,Oars,Row\n");
    const Value stacked = desk.works("cards stacked.csv --json").json();
    CHECK(stacked["total"] == 2);
    CHECK(doubts_in(stacked) == "skipped-row");

    desk.write("notes.md", "# Moves\n\n| Name | Text |\n|-|-|\n| Step | Go one. |\n\n"
                           "# Brakes\n\n| Cost | 2 fuel |\n|-|-|\n| Effect | Stop. |\n");
    const Value notes = desk.works("cards notes.md --json").json();
    CHECK(notes["total"] == 1);
    CHECK(doubts_in(notes) == "doubtful-table");
}

TEST_CASE("a back, an icon's name or a spilt cell is not taken for the text or the title") {
    const auto layout_of = [](const char* table) {
        const test::Desk desk;
        desk.write("cards.csv", table);
        desk.works("new game --from cards.csv");
        return desk.read("game/card.toml");
    };
    CHECK_CONTAINS(layout_of("Name,Back,Trick\nRat,Nymph,Gnaw through any one card in play.\n"),
                   "shown_text = \"{trick}\"");
    CHECK_CONTAINS(layout_of("Type,Icone,Texte\nLieu,crossroad,Avancez.\n"), "shown_title = \"\"");
    CHECK_CONTAINS(layout_of("Cost,Text\n1,Draw one, then rest\n2,Draw two\n"),
                   "shown_title = \"\"");
}

TEST_CASE("a deck is not skipped for its name of Distribution, nor for cards named like headings") {
    const test::Desk desk;
    desk.write("decks.md",
               "# Card distribution\n\n| Name | Cost |\n|-|-|\n| Fox | 1 |\n\n"
               "# Loot\n\n| Name | Shine |\n|-|-|\n| Gold card | high |\n| Iron card | low |\n");
    CHECK(desk.works("cards decks.md --json --strict").json()["total"] == 3);
}

TEST_CASE("a table without headings keeps its title column when one name is blank") {
    const test::Desk desk;
    desk.write("cards.csv", "Fox,1\n,2\nOwl,3\n");
    desk.works("new game --from cards.csv --header false");
    CHECK_CONTAINS(desk.read("game/card.toml"), "shown_title = \"{column_a}\"");
}
