#include "checking/small_game.hpp"

using namespace playproof;
using namespace playproof::test;

TEST_CASE("an exhaustive check weighs each history, and saves a replay of its fault") {
    const SmallGame game(R"(
local shown = game:zone("shown")
function play()
  if game.players[1]:choose("Dare", { "no", "yes" }) == "yes" then
    game:require(pile:deal(shown, 2):sum("value") < 11, "two cards make at most 10")
  end
  game:finish { winners = game.players[1] }
end)");
    const Value json = game.check_json({"--exhaustive", "--players", "2"});
    CHECK(json["runs"][0]["histories"] == 31);
    CHECK(json["runs"][0]["seats"][0]["win"].number() == doctest::Approx(29 / 30.0));
    REQUIRE(codes_of(json) == "broken-claim");
    const Value& finding = json["findings"][0];
    CHECK(finding["games"] == 2);
    CHECK(finding["rate"].number() == doctest::Approx(1 / 30.0));
    CHECK(game.run("replay", {finding["replay"].text(), "--json"}).json()["reproduced"] == true);
}

TEST_CASE("past its budget a check says that it was not exhaustive, and samples") {
    const SmallGame game(R"(
function play()
  while game:roll(6) < 6 do game:round() end
  game:finish { winners = {} }
end)");
    const Run run = game.check({"--exhaustive", "--nodes", "5000", "--json"});
    CHECK_CONTAINS(run.err, "not exhaustive");
    const Value json = run.json();
    CHECK(codes_of(json) == "not-exhaustive");
    CHECK(json["runs"][0]["exhaustive"] == false);
    CHECK(json["runs"][0]["histories"].is_nothing());
    CHECK(json["runs"][0]["finished"] == 2'000);
}
