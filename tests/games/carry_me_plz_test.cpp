#include "games/shipped_game.hpp"

namespace playproof::test {

TEST_CASE("Carry Me Plz! has the 102 cards of its box") {
    const Value cards = ShippedGame("carry-me-plz").run("cards").json();
    CHECK(cards["total"] == 102);
    CHECK(copies_in(cards, "characters") == 48);
    for (int initiative = 0; initiative <= 7; ++initiative) {
        CHECK(copies_in(cards, "characters", "initiative", initiative) == 6);
    }
    CHECK(copies_in(cards, "adventure", "kind", "gold") == 18);
    CHECK(copies_in(cards, "adventure", "kind", "goblin") == 12);
    CHECK(copies_in(cards, "extra") == 6);
    CHECK(copies_in(cards, "aid") == 18);
}

TEST_CASE("Carry Me Plz! checks clean, and a game lasts at least seven rounds") {
    const Run check = ShippedGame("carry-me-plz").run("check", {"--strict", "--games", "500"});
    const Value result = check.json();
    CHECK(check.exit_code == 0);
    CHECK(faults_in(result) == "");
    REQUIRE(result["runs"].list().size() == 4);
    for (const Value& run : result["runs"].list()) {
        CHECK(run["finished"] == 500);
        CHECK(run["rounds"]["min"].number() >= 7);
        // The provisional risks should make failure a threat, but not the usual outcome.
        const double failing =
            run["records"]["failed adventures"]["mean"].number() / run["rounds"]["mean"].number();
        CHECK(failing > 0.15);
        CHECK(failing < 0.45);
    }
}

TEST_CASE("Carry Me Plz! checks clean with its other options") {
    const Run check = ShippedGame("carry-me-plz")
                          .run("check", {"--strict", "--games", "100", "--set", "may_decline=true",
                                         "--set", "remove=gold", "--set", "opening_hand=4"});
    CHECK(check.exit_code == 0);
    CHECK(faults_in(check.json()) == "");
}

TEST_CASE("Carry Me Plz! as written runs out of characters in round 5 of every game") {
    const Run check =
        ShippedGame("carry-me-plz").run("check", {"--variant", "as-written", "--games", "200"});
    const Value result = check.json();
    CHECK(check.exit_code == 1);
    CHECK(faults_in(result) == "ran-out tie unused-component");
    CHECK(findings(result, "ran-out").size() == 4);
    for (const Value& finding : findings(result, "ran-out")) {
        CHECK(finding["games"] == 200);
        CHECK(finding["round"] == 5);
        CHECK(finding["rule"] == "end-of-round");
    }
    for (const Value& finding : findings(result, "tie")) {
        CHECK(finding["rule"] == "end-of-round");
    }
    for (const Value& finding : findings(result, "unused-component")) {
        CHECK(finding["deck"] == "extra");
    }
}

TEST_CASE("Carry Me Plz! as written has no rule for tied winners, once games can finish") {
    const Value result =
        ShippedGame("carry-me-plz")
            .run("check", {"--variant", "as-written", "--set", "reshuffle=true", "--games", "200"})
            .json();
    CHECK(faults_in(result) == "tie unused-component");
    std::set<std::string> rules;
    for (const Value& finding : findings(result, "tie")) {
        rules.insert(finding["rule"].text());
    }
    CHECK(rules == std::set<std::string>{"end-of-round", "end-of-the-game"});
}

TEST_CASE("The aids of Carry Me Plz! follow the options in all three languages") {
    const ShippedGame game("carry-me-plz");
    const std::string usual = game.printed({"--deck", "aid"});
    CHECK_CONTAINS(usual, "drawupto4.");
    CHECK_CONTAINS(usual, "手札を4枚まで");
    CHECK_CONTAINS(usual, "手牌補到4張");
    CHECK_CONTAINS(usual, "Youmusttakeacard");

    const std::string changed =
        game.printed({"--deck", "aid", "--set", "hand_size=6", "--set", "may_decline=true"});
    CHECK_CONTAINS(changed, "drawupto6.");
    CHECK_CONTAINS(changed, "手札を6枚まで");
    CHECK_CONTAINS(changed, "手牌補到6張");
    CHECK_CONTAINS(changed, "Youmaychoosetotakenothing");
    CHECK_FALSE(contains(changed, "Youmusttakeacard"));
}

} // namespace playproof::test
