#include "base/json.hpp"
#include "base/random.hpp"
#include "checking/small_game.hpp"
#include "playtest/need.hpp"

#include <cmath>

using namespace playproof;
using namespace playproof::test;

namespace {

/// Of games that each take tokens until a d4 shows 1.
playtest::Need need_in_games(int games, Random& random) {
    playtest::Tally run(Game(), 2);
    run.in_use.resize(1);
    for (int game = 0; game < games; ++game) {
        std::int64_t tokens = 1;
        while (random.below(4) != 0) ++tokens;
        run.decisions.add(0);
        run.in_use[0].add(tokens);
    }
    return playtest::need_of(run, 0);
}

double true_cover(std::int64_t tokens) { return 1 - std::pow(0.75, tokens); }

} // namespace

TEST_CASE("a need is stated only when the games show it, and then it holds 95 times in 100") {
    Random random(1);
    CHECK_FALSE(need_in_games(playtest::games_to_show_a_need - 1, random).shown);
    CHECK(need_in_games(playtest::games_to_show_a_need, random).shown);
    CHECK(need_in_games(20, random).advised_share() == "86%");
    int needs = 0;
    int shares = 0;
    for (int run = 0; run < 100; ++run) {
        needs += true_cover(need_in_games(8'000, random).advised()) >= 0.999 ? 1 : 0;
        const playtest::Need small = need_in_games(20, random);
        shares += true_cover(small.in_sample) >= small.covers ? 1 : 0;
    }
    CHECK(needs >= 92);
    CHECK(shares >= 92);
}

TEST_CASE("a check says what its games show of a need, and a walk is exact") {
    const SmallGame game(R"(
function play()
  game.tokens.coin:put(pile, game:roll(6))
  game:finish { winners = {} }
end)",
                         "[[token]]\nid = 'coin'\ncount = 6");
    CHECK_CONTAINS(game.check({"--games", "20"}).out,
                   "at least 86% of games (it takes 2,995 games to show 99.9%)");
    const Value coin = game.check_json({"--games", "20"})["runs"][0]["components"]["coin"];
    CHECK(coin["shown_need"].is_nothing());
    CHECK(coin["need_covers"].number() == doctest::Approx(0.86089));
    CHECK_CONTAINS(game.check({"--exhaustive"}).out, "6 cover 99.9% of games");
}

TEST_CASE("a team's win is given split and whole") {
    const SmallGame game(R"(
function play()
  local a, b = game.players[1], game.players[2]
  a:tag("wolf") b:tag("wolf")
  game:finish { winners = { a, b } }
end)");
    const Value run = game.check_json({"--games", "20"})["runs"][1];
    for (const Value& wins : {run["seats"][0], run["tags"]["wolf"]}) {
        CHECK(wins["win"].number() == 0.5);
        CHECK(wins["win_split"].number() == 0.5);
        CHECK(wins["win_whole"].number() == 1);
    }
    CHECK(run["seats"][2]["win_whole"].number() == 0);
    CHECK_CONTAINS(game.check({"--games", "20"}).out, "Counted whole");

    const Run balance = game.run(
        "balance", {"--players", "3", "--games", "30", "--bots", "random", "--ladder", "none"});
    CHECK_CONTAINS(balance.out, "split, it is 50.0%.");
    const Value json = parse_json(game.folder.read("out/game/balance.json"));
    int readings = 0;
    for (const Value& figure : json["figures"].list()) {
        if (figure["shared_win"].is_nothing() || (figure["of"] != "wolf" && figure["of"] != "1"))
            continue;
        CHECK(figure["value"].number() == (figure["shared_win"] == "whole" ? 1 : 0.5));
        ++readings;
    }
    CHECK(readings == 4);
    CHECK_CONTAINS(game.folder.read("out/game/balance.csv"), "tag-win-split");
    CHECK_CONTAINS(game.folder.read("out/game/balance.html"), "Wins of “wolf”, split");
}

TEST_CASE("copies that tie are a finding apart from a real tie on the same line") {
    const std::string rules = R"(
function play()
  for _, kind in ipairs { "twin", "level" } do game:best(game.box.more:where(kind), "value") end
  game:finish { winners = {} }
end)";
    const std::string deck = R"([[deck]]
id = "more"
cards = [{ name = "Twin", value = 1, count = 2, twin = true },
         { name = "Ant", value = 1, level = true }, { name = "Bee", value = 1, level = true }]
)";
    const SmallGame game(rules, deck);
    const Value::List ties = findings(game.check_json({"--players", "2", "--games", "5"}), "tie");
    REQUIRE(ties.size() == 2);
    CHECK_CONTAINS(ties[0]["message"].text(), "Ant and Bee tie");
    CHECK_CONTAINS(ties[1]["message"].text(), "2 identical copies of Twin tie");
    for (const Value& tie : ties) {
        const Value told = game.run("replay", {tie["replay"].text(), "--json"}).json();
        CHECK(told["reproduced"] == true);
        CHECK(findings(told, "tie").back()["copies"] == tie["copies"]);
    }
    const SmallGame accepting(rules, deck + "[[accept]]\ncode = 'tie'\nreason = 'Any will do.'");
    CHECK(accepting.check({"--games", "5"}).exit_code == 0);
}

TEST_CASE("the length of a table with gaps is the same in every process") {
    const SmallGame game(R"(
function play()
  for size = 3, 40 do
    local t, keys = {}, {}
    for i = 1, size do
      keys[i] = ({ "key" .. i, {}, function() return i end, pile[i] or i + 0.5 })[size % 4 + 1]
      t[keys[i]] = true
    end
    for i = 3, size do t[keys[i]] = nil end
    t[4], t[3], t[1] = 1, 1, 1
    for i = 6, size, 2 do t[i] = 1 end
    game:tally("lengths", #t * size + select("#", table.unpack(t)))
  end
  game:finish { winners = {} }
end)");
    const Value first = game.check_json({"--games", "2"})["runs"];
    for (int run = 0; run < 8; ++run) CHECK(game.check_json({"--games", "2"})["runs"] == first);
}
