#include "audit/audited.hpp"
#include "base/json.hpp"

using namespace playproof;
using namespace playproof::test;

namespace {

Run run_on(const TableGame& made, std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"-o", "out", "--json"});
    return run_playproof(std::move(arguments), made.folder.path());
}

std::size_t times_in(std::string_view text, std::string_view part) {
    std::size_t times = 0;
    for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1))
        ++times;
    return times;
}

} // namespace

TEST_CASE("audit reads a bare table, and writes a page and JSON that agree with what it prints") {
    const TableGame made(slipshod_table);
    const Run result = run_on(made, {"audit", "cards.csv"});
    REQUIRE_MESSAGE(result.exit_code == 0, result.err);
    const Value json = result.json();
    CHECK(findings(json, "wild-number").at(0)["cell"] == Value("D7"));
    CHECK(json["decks"][0]["total"] == Value(40));
    CHECK(json["decks"][0]["comparison"]["better"]["attack"] == Value("higher"));
    const Value saved = parse_json(made.folder.read("out/audit.json"));
    CHECK(saved["format"] == Value(1));
    CHECK(saved["findings"] == json["findings"]);
    const std::string page = made.folder.read("out/audit.html");
    CHECK(times_in(page, "<figure>") == 10);
    CHECK(times_in(page, "src=\"") == times_in(page, "src=\"data:image/png;base64,"));
    CHECK_CONTAINS(page, "cards.csv:7, cell D7");
    CHECK(run_on(made, {"audit", "cards.csv", "--strict"}).exit_code == 1);
}

TEST_CASE("the page of a long table is bounded, and a user's text stays text") {
    const TableGame made(
        table_of("<i>type</i>,cost,attack",
                 repeated("<script>,1,2", 200) + repeated("<script>,2,1", 1000) + "<Script>,1,1"));
    REQUIRE(run_on(made, {"audit", "cards.csv"}).exit_code == 0);
    const std::string page = made.folder.read("out/audit.html");
    CHECK(times_in(page, "<figure>") == 120);
    CHECK(times_in(page, "<li>") < 500);
    CHECK_CONTAINS(page, "&lt;script&gt;");
    CHECK_FALSE(contains(lower(page), "<script"));
    CHECK_FALSE(contains(page, "<i>type"));
}

TEST_CASE("--odds answers by turn and for two conditions, and tells of slips in what it read") {
    const TableGame made(slipshod_table);
    const auto odds = [&](std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"audit", "cards.csv", "--odds", "type == 'Land'"});
        return run_on(made, std::move(flags));
    };
    const auto chance = [&](std::vector<std::string> flags) {
        return odds(std::move(flags)).json()["odds"]["chance"].number();
    };
    // Of the 780 pairs among 40 cards, 406 have none of the 11 lands.
    CHECK(chance({"--draw", "2"}) == doctest::Approx(374.0 / 780));
    CHECK(chance({"--draw", "2", "--exactly", "1"}) == doctest::Approx(11.0 * 29 / 780));
    CHECK(chance({"--draw", "1", "--turns", "2", "--at-least", "2"}) ==
          doctest::Approx(55.0 / 780));
    CHECK(chance({"--draw", "2", "--odds", "type == 'Spell'"}) == doctest::Approx(44.0 / 780));
    CHECK(chance({"--draw", "2", "--odds", "not attack", "--exactly", "1,any", "--at-least",
                  "any,2"}) == doctest::Approx(44.0 / 780));
    const Value json = odds({}).json();
    CHECK(findings(json, "odd-spelling").size() == 2);
    CHECK(findings(json, "wild-number").empty());
    CHECK_FALSE(fs::exists(made.folder / "out"));

    CHECK_CONTAINS(odds({"--draw", "41"}).err, "41 cards cannot be drawn from 40");
    CHECK_CONTAINS(odds({"--odds", "cost", "--at-least", "2"}).err, "--at-least 2,1");
    CHECK_CONTAINS(run_on(made, {"audit", "cards.csv", "--draw", "7"}).err, "needs --odds");
}

TEST_CASE("--odds asks which deck, and shuffles several together") {
    const TableGame made(slipshod_table,
                         "[[deck]]\nid = 'side'\ncards = [{ count = 10, type = 'Land' }]");
    const Run unsaid = run_on(made, {"audit", ".", "--odds", "type == 'Land'"});
    CHECK(unsaid.exit_code == 2);
    CHECK_CONTAINS(unsaid.err, "--deck with main or side");
    const Run both = run_on(made, {"audit", ".", "--odds", "type == 'Land'", "--draw", "1",
                                   "--deck", "main", "--deck", "side"});
    CHECK(both.json()["odds"]["chance"].number() == doctest::Approx(21.0 / 50));
}

TEST_CASE("suspicions never fail check or build, which puts the audit in the kit") {
    const TableGame made(slipshod_table);
    for (const char* game : {"cards.csv", "."}) {
        fs::remove_all(made.folder / "out");
        for (const char* command : {"check", "build"}) {
            const Run result = run_on(made, {command, game, "--strict"});
            CHECK_MESSAGE(result.exit_code == 0, result.err);
            CHECK(findings(result.json(), "odd-spelling").empty());
        }
        CHECK_CONTAINS(made.folder.read("out/audit.html"), "Piglet is worse than Boar");
    }
    CHECK(run_on(made, {"audit", "."}).exit_code == 0);
    CHECK(run_on(made, {"build", "."}).exit_code == 0);
}

TEST_CASE("a declaration that fails stops check and build, and a wrong one every command") {
    const TableGame failing(slipshod_table, "must.fields.attack.max = 5");
    for (const char* command : {"check", "build", "audit"}) {
        const Run result = run_on(failing, {command, "."});
        CHECK(result.exit_code == 1);
        CHECK(findings(result.json(), "must-fails").at(0)["cell"] == Value("E7"));
    }
    CHECK_FALSE(fs::exists(failing.folder / "out/cards.pdf"));
    CHECK(run_on(failing, {"check", ".", "--set", "main/dragon.attack=5"}).exit_code == 0);

    const TableGame wrong(slipshod_table, "must.fields.atack.max = 5");
    for (const char* command : {"cards", "print", "check", "audit"}) {
        const Run result = run_on(wrong, {command, "."});
        CHECK(result.exit_code == 2);
        CHECK(findings(result.json(), "unknown-field").at(0)["line"] == Value(4));
    }
}
