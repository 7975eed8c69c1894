#include "base/text.hpp"
#include "checking/small_game.hpp"

using namespace playproof;
using namespace playproof::test;

namespace {

/// Each player scores two six-sided rolls and two more; the track is too short from 13 on.
constexpr std::string_view track_rules = R"(
game:counter_each("scores", { min = 0, max = 12 })
game:counter("fuel", { start = 3, min = 0 })
game:counter("night", { start = false })
function play()
  for _, p in ipairs(game.players) do p.scores = 2 + game:roll(6) + game:roll(6) end
  game.counters.fuel = game.counters.fuel - game:roll(4)
  game.counters.night = game:roll(4) == 1
  game:finish { score = function(p) return p.scores end, ties = "share" }
end)";

/// Rock beats scissors 3 times in 4, and the other pairs are even. Seat 1 plays alone.
constexpr std::string_view faction_rules = R"(
function play()
  local one, two = game.players[1], game.players[2]
  local a = game:pick { "rock", "paper", "scissors" }
  local b = game:pick { "rock", "paper", "scissors" }
  one:tag(a, { group = "hand" })
  two:tag(b, { group = "hand" })
  local odds = a == "rock" and b == "scissors" and 3 or a == "scissors" and b == "rock" and 1 or 2
  game:finish { winners = game:roll(4) <= odds and one or two }
end)";

/// The pair wins 3 games in 4.
constexpr std::string_view team_rules = R"(
function play()
  local pair = game:team("pair", { game.players[1], game.players[2] })
  local lone = game:team("lone", { game.players[3] })
  game:finish { winners = game:roll(4) == 1 and lone or pair }
end)";

constexpr std::string_view dice_and_map = R"([[die]]
id = "walk"
count = 2
faces = [1, 2, 3]
[[die]]
id = "fate"
faces = ["sun", "rain"]
[[token]]
id = "flag"
count = 5
[[board]]
id = "field"
grid = { shape = "square", columns = 20, rows = 15 }
)";

constexpr std::string_view map_rules = R"(
game:counter("idle", { start = 4 })
local supply, bought = game:piles("supply", { by = "value" }), game:zone("bought")
function play()
  supply:add(pile)
  supply:pile(game:roll(2)):deal(bought)
  local faces = game.dice.walk:roll(3)
  local space = game.boards.field.spaces[faces[1].value]
  game.tokens.flag:put(space)
  space:add(bought) space:deal(bought)
  game:finish { winners = {} }
end)";

const Value& matchup_of(const Value& list, std::string_view tag, std::string_view against) {
    for (const Value& each : list.list()) {
        if (each["tag"] == tag && each["against"] == against) return each;
    }
    throw std::out_of_range("no such matchup");
}

} // namespace

TEST_CASE("a track that is too short is told by how far the counter goes") {
    const SmallGame game(track_rules);
    const Run run = game.check({"--games", "3000", "--players", "2", "--json"});
    CHECK(run.exit_code == 0);
    const Value::List found = findings(run.json(), "off-the-track");
    REQUIRE(found.size() == 2);
    CHECK(found[0]["message"] == "fuel falls to -1; the track starts at 0");
    CHECK_CONTAINS(found[0]["hint"].text(), "math.max(0, ...)");
    CHECK(found[1]["message"] == "scores reach 14; the track ends at 12");
    CHECK(found[1]["severity"] == "warning");
    CHECK(found[1]["counter"] == "scores");
    CHECK(found[1]["shown_need"] == 14);
    CHECK_CONTAINS(found[1]["hint"].text(), "a max of 14, which covers 99.9% of games");
    CHECK(game.run("replay", {found[1]["replay"].text(), "--json"}).json()["reproduced"] == true);
}

TEST_CASE("an exhaustive check gives each counter's range exactly") {
    const SmallGame game(track_rules);
    game.set_rules(replace_all(std::string(track_rules), " + game:roll(6) end", " end"));
    const Value json = game.check_json({"--exhaustive", "--players", "2"});
    const Value& counters = json["runs"][0]["counters"];
    CHECK(json["runs"][0]["exhaustive"] == true);
    CHECK(counters["scores"]["most"] == 8);
    CHECK(counters["scores"]["top"]["shown_need"] == 8);
    CHECK(counters["scores"]["highest"]["mean"].number() == doctest::Approx(2 + 161 / 36.0));
    CHECK(counters["fuel"]["bottom"]["shown_need"] == -1);
    CHECK(counters["fuel"]["lowest"]["mean"].number() == doctest::Approx(0.5));
    const std::string text = game.check({"--exhaustive", "--players", "2"}).out;
    for (const char* part : {"0 to 8", "-1 to 3", "set in 25%", "up to 8 is enough"}) {
        CHECK_CONTAINS(text, part);
    }
}

TEST_CASE("idle counters, dice and spaces are pointed out, and a board is one line") {
    const SmallGame game(map_rules, dice_and_map);
    const Run run = game.check({"--exhaustive", "--players", "2", "--games", "60"});
    for (const char* part : {"warning[unused-component]: the counter \"idle\" never changed",
                             "warning[unused-component]: the die \"fate\" was never rolled",
                             "note[unused-component]: no card or token was ever on 297 of the 300",
                             "error[token-shortage]: the box has 2 walk dice"}) {
        CHECK_CONTAINS(run.err, part);
    }
    CHECK_FALSE(contains(run.err, "never left the box"));
    CHECK_CONTAINS(run.out, "Spaces of \"field\": 3 of 300 held");
    CHECK(split(run.out, '\n').size() < 30);

    const Value json = game.check_json({"--players", "2", "--games", "400"});
    const Value& figures = json["runs"][0];
    CHECK(figures["components"]["field"]["unused_spaces"].list().size() == 297);
    CHECK(figures["components"]["walk"]["rolled"]["mean"] == 3);
    CHECK(figures["supplies"]["supply"]["1"]["ran_out"].number() ==
          doctest::Approx(0.5).epsilon(0.06));
    CHECK(figures["supplies"]["supply"]["3"]["ran_out"] == 0);
    CHECK(figures["piles"] == Value::Map{});
}

TEST_CASE("teams have win rates in check and in balance") {
    const SmallGame game(team_rules);
    const Value teams = game.check_json({"--exhaustive", "--players", "3"})["runs"][0]["teams"];
    CHECK(teams["pair"]["win_whole"] == 0.75);
    CHECK(teams["pair"]["win_split"] == 0.75);
    CHECK(teams["lone"]["win_split"] == 0.25);
    const Run run = game.run(
        "balance", {"--players", "3", "--games", "300", "--bots", "random", "--ladder", "none"});
    CHECK_CONTAINS(run.out, "The team “pair” is favoured");
    CHECK_CONTAINS(game.folder.read("out/game/balance.html"), "Wins by team");

    game.set_rules(replace_all(std::string(team_rules), "and lone or", "and game.players or"));
    const Value shared = game.check_json({"--exhaustive", "--players", "3"})["runs"][0]["teams"];
    CHECK(shared["lone"]["win_whole"] == 0.25);
    CHECK(shared["lone"]["win_split"] == 0.125);
}

TEST_CASE("the tags of one group get a table of matchups") {
    const SmallGame game(faction_rules);
    const Value exact = game.check_json({"--exhaustive", "--players", "2"})["runs"][0]["matchups"];
    CHECK(exact["hand"].list().size() == 6);
    CHECK(matchup_of(exact["hand"], "rock", "scissors")["low"].number() == doctest::Approx(0.75));
    CHECK(matchup_of(exact["hand"], "scissors", "rock")["high"].number() == doctest::Approx(0.25));
    CHECK(matchup_of(exact["hand"], "paper", "rock")["value"].number() == doctest::Approx(0.5));
    CHECK_CONTAINS(game.check({"--games", "50"}).out, "Wins of each hand against");

    const Value json = game.run("balance", {"--players", "2", "--games", "900", "--bots", "random",
                                            "--ladder", "none", "--json"})
                           .json();
    const Value& sampled = matchup_of(json["matchups"]["hand"], "rock", "scissors");
    CHECK(sampled["low"].number() < 0.75);
    CHECK(sampled["high"].number() > 0.75);
    CHECK(sampled["high"].number() - sampled["low"].number() < 0.14);
    const std::string page = game.folder.read("out/game/balance.html");
    CHECK_CONTAINS(page, "“rock” beats “scissors”");
    CHECK_CONTAINS(page, "Matchups by hand");
    CHECK_FALSE(contains(page, "against “paper”"));
}

TEST_CASE("compare tells a change in a counter") {
    const SmallGame game(replace_all(std::string(track_rules), "2 + ", "game.options.base + "),
                         "[options]\nbase = 0");
    const Run run =
        game.run("compare", {"base=2", "--players", "2", "--games", "200", "--bots", "random"});
    CHECK(run.exit_code == 0);
    CHECK_CONTAINS(run.out, "“scores” at the end");
    CHECK_CONTAINS(run.err, "warning[off-the-track]");
}

TEST_CASE("all of it is the same at any number of jobs, and from shards") {
    for (const std::string_view rules : {track_rules, faction_rules, team_rules, map_rules}) {
        const SmallGame game(rules, rules == map_rules ? dice_and_map : "");
        const auto with = [&](std::vector<std::string> flags) {
            flags.insert(flags.end(), {"--games", "90", "--players", "3"});
            return flags;
        };
        const Value whole = game.check_json(with({"--jobs", "1"}));
        CHECK(game.check_json(with({"--jobs", "3"})) == whole);
        game.folder.write("1.json", game.check(with({"--shard", "1/2"})).out);
        game.folder.write("2.json", game.check(with({"--shard", "2/2"})).out);
        CHECK(run_playproof({"merge", "1.json", "2.json", "--json"}, game.folder.path()).json() ==
              whole);
    }
}
