#include "games/shipped_game.hpp"

namespace playproof::test {

TEST_CASE("L'Aventure has the 110 cards of its box, without its aids") {
    const Value cards = ShippedGame("laventure").run("cards").json();
    CHECK(cards["total"] == 110);
    CHECK(copies_in(cards, "terrain") == 50);
    CHECK(copies_in(cards, "terrain", "terrain", "bridge") == 2);
    CHECK(copies_in(cards, "monsters") == 17);
    CHECK(copies_in(cards, "monsters", "hit_points", 10) == 3);
    CHECK(copies_in(cards, "attacks") == 31);
    CHECK(copies_in(cards, "attacks", "damage", 15) == 1);
    CHECK(copies_in(cards, "events") == 11);
    CHECK(copies_in(cards, "dragon") == 1);
}

TEST_CASE("L'Aventure checks clean, and nearly every game has a winner") {
    const Run check = ShippedGame("laventure").run("check", {"--strict", "--games", "200"});
    const Value result = check.json();
    CHECK(check.exit_code == 0);
    CHECK(faults_in(result) == "");
    REQUIRE(result["runs"].list().size() == 5);
    for (const Value& run : result["runs"].list()) {
        CHECK(run["finished"] == 200);
        double won = 0;
        for (const Value& seat : run["seats"].list()) {
            won += seat["win"].number();
        }
        CHECK(won > 0.9);
    }
}

TEST_CASE("L'Aventure checks clean with its other options") {
    const Run check =
        ShippedGame("laventure")
            .run("check", {"--strict", "--games", "100", "--set", "one_monster_per=turn", "--set",
                           "penalty_unless=attack", "--set", "later_arrivals_discard=false"});
    CHECK(check.exit_code == 0);
    CHECK(faults_in(check.json()) == "");
}

TEST_CASE("L'Aventure as written has a card too many, runs out of cards and names no winner") {
    const Run check =
        ShippedGame("laventure").run("check", {"--variant", "as-written", "--games", "200"});
    const Value result = check.json();
    CHECK(check.exit_code == 1);
    CHECK(faults_in(result) == "count-mismatch no-result ran-out");

    const Value::List mismatches = findings(result, "count-mismatch");
    REQUIRE(mismatches.size() == 1);
    CHECK_CONTAINS(mismatches[0]["message"].text(), "111");
    CHECK_CONTAINS(mismatches[0]["message"].text(), "110");

    const auto six_player_games = [&](std::string_view code) {
        std::int64_t games = 0;
        for (const Value& finding : findings(result, code)) {
            games += finding["players"] == 6 ? finding["games"].whole() : 0;
        }
        return games;
    };
    CHECK(six_player_games("ran-out") > 20);
    CHECK(six_player_games("ran-out") + six_player_games("no-result") == 200);
}

TEST_CASE("The aids of L'Aventure follow the options in both languages") {
    const ShippedGame game("laventure");
    CHECK_CONTAINS(game.printed({"--deck", "aid"}), "Draw2cards,thenplayupto2.");
    CHECK_CONTAINS(game.printed({"--deck", "aid", "--set", "draw=3"}), "Draw3cards");
    const std::string french = game.printed(
        {"--deck", "aid", "--lang", "fr", "--set", "draw=3", "--set", "one_monster_per=turn"});
    CHECK_CONTAINS(french, "Piochez3cartes");
    CHECK_CONTAINS(french, "Unpartour.");
}

} // namespace playproof::test
