#include "shipped_game.hpp"

namespace playproof::test {
namespace {

Value check_caddie(std::vector<std::string> flags, int exit_code) {
    const Run run = ShippedGame("adventure-caddie").run("check", std::move(flags));
    CHECK_MESSAGE(run.exit_code == exit_code, run.err);
    return run.json();
}

/// A variant's one finding, which must come from games that were played.
Value caddie_finding(const std::string& variant, const std::string& code) {
    const Value result = check_caddie({"--variant", variant, "--games", "300"}, 1);
    CHECK(faults_in(result) == code);
    Value::List found = findings(result, code);
    std::erase_if(found, [](const Value& finding) { return !finding["replay"].is_text(); });
    REQUIRE_FALSE(found.empty());
    CHECK(found.back()["games"].whole() > 0);
    return found.back();
}

TEST_CASE("Adventure Caddie checks clean, and random caddies seldom win") {
    const Value result = check_caddie({"--strict"}, 0);
    CHECK(faults_in(result) == "");
    REQUIRE(result["runs"].list().size() == 3);
    for (const Value& run : result["runs"].list()) {
        CAPTURE(run["players"]);
        CHECK(run["finished"] == run["games"]);
        CHECK(1 - run["no_winner"].number() < 0.15);
    }

    // The damage tokens cover the largest table, with few to spare.
    const Value& damage = result["runs"][2]["components"]["damage"];
    CHECK(damage["box"].whole() >= damage["most"].whole());
    CHECK(damage["box"].number() <= 1.25 * damage["need"].number());

    const Value::List& scenarios = result["scenarios"].list();
    CHECK(scenarios.at(0)["name"] == "3 melee on four enemies");
    CHECK(scenarios.at(1)["name"] == "5 melee on four enemies wraps round");
    for (const Value& scenario : scenarios) {
        CHECK_MESSAGE(scenario["passed"].flag(), scenario["name"]);
    }
}

TEST_CASE("the gentle Adventure Caddie can be won by luck, and rewards a move of forethought") {
    const Value lucky = check_caddie({"--variant", "gentle", "--strict"}, 0);
    for (const Value& run : lucky["runs"].list()) CHECK(1 - run["no_winner"].number() > 0.005);
    const Value result = check_caddie(
        {"--variant", "gentle", "--bots", "greedy", "--players", "2", "--games", "300"}, 0);
    CHECK(1 - result["runs"][0]["no_winner"].number() > 0.14);
}

TEST_CASE("Adventure Caddie is clean when only a swap reaches a hero") {
    CHECK(faults_in(check_caddie({"--set", "handing_over=by-swap", "--games", "300"}, 0)) == "");
}

TEST_CASE("Adventure Caddie without an ending is endless") {
    caddie_finding("no-ending", "endless");
}

TEST_CASE("Adventure Caddie's lone fighter has no way to attack") {
    CHECK_CONTAINS(caddie_finding("lone-fighter", "broken-claim")["message"].text(),
                   "every fighter has some way to attack");
}

TEST_CASE("Adventure Caddie's bags run out") { caddie_finding("empty-bags", "ran-out"); }

TEST_CASE("Adventure Caddie with few tokens is told how many it needs") {
    CHECK(caddie_finding("few-tokens", "token-shortage")["need"].whole() > 20);
}

TEST_CASE("Adventure Caddie's tiles are whole squares of the pack") {
    const Value cards = ShippedGame("adventure-caddie").run("cards").json();
    std::set<std::int64_t> areas;
    for (const Value& deck : cards["decks"].list()) {
        for (const Value& card : deck["cards"].list()) {
            const Value& fields = card["fields"];
            if (fields["bag"].is_nothing()) continue;
            CAPTURE(card["id"]);
            CHECK(deck["size_mm"][0].number() == fields["width"].number() * 26);
            CHECK(deck["size_mm"][1].number() == fields["height"].number() * 26);
            areas.insert(fields["width"].whole() * fields["height"].whole());
        }
    }
    CHECK(areas == std::set<std::int64_t>{1, 2, 4});
}

TEST_CASE("Adventure Caddie prints its numbers from its fields") {
    const std::string text = ShippedGame("adventure-caddie").printed({"--strict"}, "kit.pdf");
    CHECK_CONTAINS(text, "SirNiblick");
    CHECK_CONTAINS(text, "unofficial");
    CHECK_CONTAINS(text, "Everyheroheals2");
    CHECK_FALSE(contains(text, "{"));
}

} // namespace
} // namespace playproof::test
