#include "printing/print_fixture.hpp"

using namespace playproof;
using namespace playproof::test;

TEST_CASE("build checks first: an error leaves the earlier kit untouched, unless forced") {
    const PrintedGame game(numbered_deck("c", 3), "expect = 3");
    REQUIRE(game.attempt({}, "build").exit_code == 0);
    const auto files = game.folder.files();
    const std::string before = game.folder.read("out/kit.pdf");

    game.rewrite(numbered_deck("c", 4), "expect = 3");
    const Run stopped = game.attempt({}, "build");
    only_finding(stopped, 1, "count-mismatch");
    CHECK(stopped.json()["printed"] == Value(false));
    CHECK(game.folder.files() == files);
    CHECK((game.folder.read("out/kit.pdf") == before));

    CHECK(game.attempt({"--force"}, "build").exit_code == 1);
    CHECK_CONTAINS(game.pdf("cards").text(), "c4");
}

TEST_CASE("a file that cannot be understood is never forced") {
    const PrintedGame game(numbered_deck("c", 1, "sise = 'poker'"));
    only_finding(game.attempt({"--force"}, "build"), 2, "unknown-key");
    CHECK_FALSE(game.has(""));
}

TEST_CASE("with --strict a warning stops the build") {
    const PrintedGame game(numbered_deck("c", 1, "fields = { colour = '#101010' }"));
    only_finding(game.attempt({"--strict"}, "build"), 1, "low-contrast");
    CHECK_FALSE(game.has("cards.pdf"));
    only_finding(game.attempt({}, "build"), 0, "low-contrast");
    CHECK(game.has("cards.pdf"));
}

TEST_CASE("each of several games is built, whatever becomes of the others") {
    const Folder folder;
    const std::string deck = "[[deck]]\nid = 'd'\ncards = [{ name = 'Card' }]\n";
    folder.write("broken/game.toml", "[game\n");
    folder.write("miscounted/game.toml", "[game]\nexpect = 2\n" + deck);
    folder.write("fine/game.toml", deck);
    folder.write("other/fine/game.toml", deck);
    const Run result = run_playproof(
        {"build", "broken", "miscounted", "fine", "other/fine", "-o", "kits", "--json"},
        folder.path());
    CHECK_CONTAINS(only_finding(result, 2, "usage")["message"].text(), "another game's kit");
    const Value builds = result.json()["builds"];
    CHECK(findings(builds[1], "count-mismatch").size() == 1);
    CHECK(builds[2]["printed"] == Value(true));
    CHECK(fs::exists(folder / "kits/fine/kit.pdf"));
    CHECK_FALSE(fs::exists(folder / "kits/miscounted"));
}

TEST_CASE("Carry Me Plz! is played and then printed") {
    const Folder folder;
    const Run result = run_playproof(
        {"build", repository() / "cards/carry-me-plz", "--games", "50", "--json"}, folder.path());
    REQUIRE_MESSAGE(result.exit_code == 0, result.err);
    CHECK(fs::exists(folder / "out/carry-me-plz/balance-quick.html"));
    CHECK(result.json()["runs"].list().size() == 4);
    CHECK_CONTAINS(Pdf(folder / "out/carry-me-plz/kit.pdf").text(1), "102 cards");
}
