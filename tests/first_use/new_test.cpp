#include "support/support.hpp"
#include "support/workbook.hpp"

using namespace playproof;

namespace {

Value cards_in(const fs::path& game) {
    const test::Run run = test::run_playproof({"cards", game, "--json"});
    REQUIRE_MESSAGE(run.exit_code == 0, run.err);
    return run.json();
}

std::string text_of_pdf(const fs::path& pdf) { return test::run({"pdftotext", pdf, "-"}).out; }

constexpr std::string_view dot_svg =
    R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>)";

} // namespace

TEST_CASE("the starter builds without a finding, and follows its edits") {
    const test::Folder folder;
    REQUIRE(test::run_playproof({"new", "game"}, folder.path()).exit_code == 0);
    const test::Run build =
        test::run_playproof({"build", "game", "--strict", "--json"}, folder.path());
    CHECK_MESSAGE(build.exit_code == 0, build.err);
    CHECK(build.json()["findings"] == Value(Value::List{}));
    CHECK(build.json()["runs"].list().size() == 3);
    CHECK_CONTAINS(text_of_pdf(folder / "out/game/cards.pdf"), "Lost Crown");
    CHECK_CONTAINS(text_of_pdf(folder / "out/game/rulebook.pdf"), "3 for each set");

    CHECK(test::run_playproof(
              {"check", "game", "--variant", "busy", "--set", "set_bonus=6", "--games", "50"},
              folder.path())
              .exit_code == 0);
    folder.write("game/cards.csv", folder.read("game/cards.csv") + "Parrot,2,pet,star,5,,,\n");
    const test::Run edited =
        test::run_playproof({"check", "game", "--games", "50", "--json"}, folder.path());
    CHECK(edited.json()["findings"].list().size() == 1);
    CHECK(test::findings(edited.json(), "count-mismatch").size() == 1);
}

TEST_CASE("new ships what editors need") {
    const test::Folder folder;
    REQUIRE(test::run_playproof({"new", folder.path()}).exit_code == 0);
    CHECK(folder.read("game.toml").starts_with("#:schema .playproof/game.schema.json\n"));
    CHECK_CONTAINS(folder.read(".playproof/game.schema.json"), "count_column");
    CHECK_CONTAINS(folder.read(".playproof/playproof.d.lua"), "function game:zone(");
    CHECK_CONTAINS(folder.read(".luarc.json"), ".playproof");
}

TEST_CASE("new never overwrites") {
    const test::Folder folder;
    folder.write("game/rules.lua", "mine");
    folder.write("file", "mine");
    fs::create_directory(folder / "linked");
    fs::create_symlink(folder / "nowhere", folder / "linked/game.toml");
    const auto before = folder.files();
    for (const char* target : {"game", "file", "linked"}) {
        const test::Run run = test::run_playproof({"new", target}, folder.path());
        CHECK(run.exit_code == 2);
        CHECK_CONTAINS(run.err, "already-exists");
    }
    CHECK(folder.files() == before);
    CHECK(folder.read("game/rules.lua") == "mine");
}

TEST_CASE("new --from gathers a spreadsheet and its art into one folder, with a layout to edit") {
    const test::Folder folder;
    folder.write("old/my \"cards\".csv", "Hex;2;art/hex.svg\nOrc;3;art/hex.svg\n");
    folder.write("old/art/hex.svg", dot_svg);
    const std::vector<std::string> command{"new", "game", "--from", "old/my \"cards\".csv"};
    CHECK(test::run_playproof(command, folder.path()).exit_code == 2);
    CHECK_FALSE(fs::exists(folder / "game"));

    auto settled = command;
    settled.insert(settled.end(), {"--header", "name,qty,art"});
    REQUIRE(test::run_playproof(settled, folder.path()).exit_code == 0);
    fs::remove_all(folder / "old");
    CHECK(cards_in(folder / "game")["total"] == 5);

    folder.write(
        "game/card.toml",
        folder.read("game/card.toml") +
            "\n[[element]]\ntype = \"text\"\ntext = \"Draft\"\nbox = { bottom = \"4mm\" }\n");
    const test::Run build = test::run_playproof({"build", "game"}, folder.path());
    CHECK_MESSAGE(build.exit_code == 0, build.err);
    CHECK_CONTAINS(text_of_pdf(folder / "out/game/cards.pdf"), "Orc");
    CHECK_CONTAINS(text_of_pdf(folder / "out/game/cards.pdf"), "Draft");
}

TEST_CASE("new --from makes a deck of each sheet, and uses a workbook that is already there") {
    const test::Folder folder;
    folder.write("book.xlsx", test::xlsx_of({{"Heroes", test::xlsx_rows("Name|Stock\nAda|2")},
                                             {"Game", test::xlsx_rows("Name|Qty\nCave|4")}}));
    const test::Run run = test::run_playproof(
        {"new", ".", "--from", "book.xlsx", "--count-column", "Stock"}, folder.path());
    REQUIRE_MESSAGE(run.exit_code == 0, run.err);
    const Value cards = cards_in(folder.path());
    CHECK(cards["decks"][0]["total"] == 2);
    CHECK(cards["decks"][1]["total"] == 4);
    CHECK(cards["findings"] == Value(Value::List{}));
}

TEST_CASE("new --from writes down how the table was read, and the table may then grow") {
    const test::Folder folder;
    const std::string table = "My game\nName;Suit;Qty;Weight;;Suits;\nFox;Wood;2;1,5;;Wood;2\n"
                              "Owl;Wood;1;2;;Sea;1\nEel;Sea;1;3;;;\n";
    folder.write("cards.csv", table);
    const test::Run run = test::run_playproof({"new", ".", "--from", "cards.csv"}, folder.path());
    REQUIRE_MESSAGE(run.exit_code == 0, run.err);
    CHECK_CONTAINS(run.err, "--range A2:D5");
    CHECK_CONTAINS(
        folder.read("game.toml"),
        "delimiter = \"semicolon\"\nrange = \"A:E\"\nheader = 2\ncount_column = \"Qty\"\n"
        "columns = { weight = \"decimal-comma\" }\n");

    folder.write("cards.csv", table + "Yak;Sea;3;1.200;;;\n");
    const Value cards = cards_in(folder.path());
    CHECK(cards["total"] == 7);
    CHECK(cards["decks"][0]["cards"][3]["fields"]["weight"] == 1200);
    CHECK(cards["findings"] == Value(Value::List{}));
    CHECK(cards["reading"][0]["count_column"] == "Qty");
}

TEST_CASE("new --from leaves a spreadsheet where it is if its art is outside its folder") {
    const test::Folder folder;
    folder.write("data/cards.csv", "name,art\nHex,../hex.svg\n");
    folder.write("hex.svg", dot_svg);
    REQUIRE(test::run_playproof({"new", "games/one", "--from", "data/cards.csv"}, folder.path())
                .exit_code == 0);
    CHECK_CONTAINS(folder.read("games/one/game.toml"), "source = \"../../data/cards.csv\"");
    CHECK(test::run_playproof({"check", "games/one"}, folder.path()).exit_code == 0);
}
