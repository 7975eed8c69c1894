#include "base/text.hpp"
#include "checking/small_game.hpp"

using namespace playproof;
using namespace playproof::test;

namespace {

constexpr std::string_view sound_rules = R"(
local shown = game:zone("shown")
function play()
  game:round()
  local score = {}
  for _, p in ipairs(game.players) do score[p.seat] = pile:deal(shown).value end
  game.players[1]:choose("Cheer", { "quietly", "loudly" })
  game.players[2]:choose("Nod", { "once" })
  game:record("best", shown:max("value"))
  game:finish { score = score }
end)";

constexpr std::string_view coin_tie_rules = R"(
function play()
  game:rule("Who wins")
  game:finish { score = function() return game:roll(2) end }
end)";

} // namespace

TEST_CASE("a sound game passes, and says what that proves") {
    const SmallGame game(sound_rules);
    const Run run = game.check({"--strict", "--games", "5000"});
    CHECK(run.exit_code == 0);
    CHECK(run.err == "");
    CHECK_CONTAINS(run.out, "none in 10,000 games: rarer than 0.03%, at 95% confidence");
    CHECK(!fs::exists(game.folder / "out"));
}

TEST_CASE("the JSON has each run's figures") {
    const Value json = SmallGame(sound_rules).check_json();
    CHECK(json["findings"] == Value::List{});
    REQUIRE(json["runs"].list().size() == 2);
    const Value& run = json["runs"][1];
    CHECK(run["players"] == 3);
    CHECK(run["games"] == 2'000);
    CHECK(run["finished"] == 2'000);
    CHECK(run["decisions"] == Value::Map{{"mean", 2}, {"sd", 0}, {"min", 2}, {"max", 2}});
    CHECK(run["forced"]["mean"] == 1);
    CHECK(run["options"]["mean"] == 3);
    CHECK(run["rounds"]["max"] == 1);
    CHECK(run["records"]["best"]["min"] == 3);
    CHECK(run["seats"][2]["win"].number() == doctest::Approx(1 / 3.0).epsilon(0.04));
    CHECK(run["seats"][2]["score"]["mean"].number() == doctest::Approx(3.5).epsilon(0.04));
    CHECK(run["piles"]["pile"]["least_left"]["min"] == 3);
    CHECK(run["components"]["cards"]["most"] == 3);
}

TEST_CASE("the result depends on the seed, and not on the cores") {
    const SmallGame game(coin_tie_rules);
    const Value alone = game.check_json({"--jobs", "1"});
    CHECK(game.check_json({"--jobs", "7"}) == alone);
    CHECK(game.check_json({"--players", "3"})["runs"][0] == alone["runs"][1]);
    CHECK(game.check_json({"--seed", "2"})["runs"] != alone["runs"]);
}

TEST_CASE("each fault is found on its line, and its replay meets it again") {
    struct Case {
        const char *code, *statement;
        bool stops = true;
    };
    for (const Case& each :
         std::vector<Case>{{"ran-out", "pile:deal(game.box.cards, 7)"},
                           {"no-move", "game.players[1]:choose('Pick', {})"},
                           {"no-result", "game:finish {}"},
                           {"broken-claim", "game:require(#pile == 5, 'five are left')"},
                           {"undefined", "game:undefined('the rulebook is silent')"},
                           {"script-error", "local _ = pile[1].vaule"},
                           {"choice-in-callback",
                            "pile:where(function() return game.players[1]:may('A', {1}) end)"},
                           {"endless", "while true do game:round() end"},
                           {"tie", "game:best(game.players, function() return 1 end)", false}}) {
        const std::string code = each.code;
        CAPTURE(code);
        const SmallGame game("\nfunction play()\n  game:round() game:rule('turn')\n" +
                             std::string(each.statement) + "\n  game:finish { winners = {} }\nend");
        const Run run = game.check({"--json", "--games", "10"});
        CHECK(run.exit_code == 1);
        const Value::List found = findings(run.json(), code);
        REQUIRE(found.size() == 2);
        CHECK(found[1]["players"] == 3);
        CHECK(found[1]["games"] == 10);
        CHECK(found[1]["line"] == 5);
        CHECK(found[1]["rule"] == "turn");
        CHECK(found[1]["round"].whole() >= 1);
        CHECK(!found[1]["hint"].text().empty());
        CHECK(run.json()["runs"][1]["finished"] == (each.stops ? 0 : 10));
        const Run replay = game.run("replay", {found[1]["replay"].text(), "--json"});
        CHECK(replay.exit_code == 1);
        CHECK(replay.json()["reproduced"] == true);
        CHECK(codes_of(replay.json()) == code);
    }
}

TEST_CASE("one fault in 5,000 games is one finding") {
    const SmallGame game(R"(
function play()
  game:round()
  game:require(game:roll(5000) > 1, "the sky stays up")
  game:finish { winners = {} }
end)");
    const Run run = game.check({"--games", "40000", "--players", "2", "--json"});
    const Value json = run.json();
    REQUIRE(json["findings"].list().size() == 1);
    const std::int64_t games = json["findings"][0]["games"].whole();
    CHECK(games < 20);
    CHECK(json["runs"][0]["finished"] == 40'000 - games);
    CHECK_CONTAINS(run.err, "in " + std::to_string(games) + " of 40,000 games with 2 players");
    CHECK_CONTAINS(run.err, "replay: playproof replay game out/game/replays/broken-claim-2p.json");
}

TEST_CASE("a script that never stops is found by its first game") {
    const SmallGame game("\nfunction play()\n  while true do end\nend",
                         "[limits]\ninstructions = 200000");
    const Value::List found = findings(game.check_json({"--jobs", "4"}), "endless");
    REQUIRE(found.size() == 2);
    CHECK(found[0]["games"] == 1);
    CHECK(found[0]["line"] == 4);
}

TEST_CASE("a script that never stops is not tried at every player count") {
    const SmallGame game("\nfunction play() while true do end end",
                         "[limits]\ninstructions = 200000");
    game.folder.write("game/game.toml",
                      replace_all(game.folder.read("game/game.toml"), "2-3", "2-6"));
    const Value json = game.check_json();
    CHECK(findings(json, "endless").size() == 2);
    CHECK(json["runs"][4]["games"] == 0);
    CHECK(json["runs"][4]["end"] == "too-many-endless");
    game.folder.write("1.json", game.check({"--shard", "1/2"}).out);
    game.folder.write("2.json", game.check({"--shard", "2/2"}).out);
    CHECK(run_playproof({"merge", "1.json", "2.json", "--json"}, game.folder.path()).json() ==
          json);
}

TEST_CASE("Ctrl-C reports the games so far, and fails the check") {
    const SmallGame game(sound_rules);
    // The signal waits for 60 ticks of processor time, by which the program is playing.
    const char* script = R"sh(
set -m
"$0" check game --games 1000000000 --json &
while [ "$(cut -d' ' -f14 /proc/$!/stat)" -lt 60 ]; do sleep 0.05; done
kill -INT $!
wait $!)sh";
    const Run stopped = run({"bash", "-c", script, program()}, game.folder.path());
    CHECK(stopped.exit_code == 1);
    CHECK(codes_of(stopped.json()) == "interrupted");
    CHECK(stopped.json()["runs"][0]["end"] == "interrupted");
    CHECK(stopped.json()["runs"][0]["games"].whole() > 0);
}

TEST_CASE("a script that does not compile is one finding, and nothing else is claimed") {
    const Run run = SmallGame("\nfunction play(\nend").check({"--json"});
    CHECK(run.exit_code == 1);
    CHECK(codes_of(run.json()) == "script-error");
}

TEST_CASE("a shortage of tokens says how many are needed") {
    const SmallGame game(R"(
function play()
  game.tokens.damage:put(game.players[1], game:roll(27))
  game:finish { winners = {} }
end)",
                         "[[token]]\nid = 'damage'\ncount = 20");
    const Value json = game.check_json({"--games", "3000"});
    CHECK(codes_of(json) == "token-shortage");
    CHECK(json["findings"][0]["message"] ==
          "the box has 20 damage tokens; 27 cover 99.9% of games");
    CHECK(json["findings"][0]["need"] == 27);
    CHECK(json["runs"][0]["tokens"]["damage"]["max"] == 27);
    CHECK(json["runs"][0]["finished"] == 3'000);
    CHECK(game.check({"--set", "damage.count=27", "--strict"}).exit_code == 0);
}

TEST_CASE("a wrong count is reported, and the game is still played") {
    const Value json = SmallGame(sound_rules, "expect = 7").check_json({"--games", "50"});
    CHECK(codes_of(json) == "count-mismatch");
    CHECK(json["runs"][0]["finished"] == 50);
}

TEST_CASE("an accepted finding is a note with its reason") {
    const SmallGame game(coin_tie_rules, "[[accept]]\ncode = 'tie'\nreason = 'We toss a coin.'");
    const Run run = game.check({"--strict"});
    CHECK(run.exit_code == 0);
    CHECK_CONTAINS(run.err, "note[tie]");
    CHECK_CONTAINS(run.err, "We toss a coin.");
    CHECK_CONTAINS(run.out, "Passed, with 1 accepted finding.");
}

TEST_CASE("bots can play a check") {
    const SmallGame game(R"(
function play()
  local first = game.players[1]
  game:finish { winners = first:choose("Name the winner", game.players) }
end)");
    const Value json = game.check_json({"--bots", "search:50,random", "--games", "20"});
    CHECK(json["runs"][1]["seats"][0]["win"] == 1);
    CHECK(game.check({"--bots", "serch"}).exit_code == 2);
}

TEST_CASE("a time limit ends the run with what it has") {
    const Value json =
        SmallGame(sound_rules).check_json({"--games", "1000000000", "--time", "0.2s"});
    CHECK(json["runs"][1]["end"] == "out-of-time");
    CHECK(json["runs"][1]["games"].whole() > 0);
}

TEST_CASE("a game without rules is counted, and not played") {
    const Folder folder;
    const Run run = run_playproof({"check", folder.write("cards.csv", "Name,Count\nAce,2\n")});
    CHECK(run.exit_code == 0);
    CHECK_CONTAINS(run.out, "2 cards");
    CHECK_CONTAINS(run.out, "not played");
}

TEST_CASE("a broken running score is a finding, though random play never asks for it") {
    const SmallGame game(R"(game:running_score(function(p) return pile:sum("vaule") end)
function play() game:finish { winners = game.players[1]:choose("Who?", game.players) } end)");
    const Value json = game.check_json({"--games", "30"});
    CHECK(codes_of(json) == "script-error");
    CHECK(json["findings"][0]["line"] == 3);
}
