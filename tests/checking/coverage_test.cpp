#include "checking/small_game.hpp"

using namespace playproof;
using namespace playproof::test;

namespace {

const Value& line_coverage(const Value& json, int line) {
    for (const Value& entry : json["coverage"]["lines"].list()) {
        if (entry["line"] == line) return entry;
    }
    return json["no such line"];
}

constexpr std::string_view dead_branch_rules = R"(
function bonus()
  if #pile > 6 then
    game:rule("big-pile")
    return 1
  end
  return 0
end
function play()
  game:rule("scoring")
  if #pile == 0 then
    game:record("empty", true)
    game:record("sad", true)
  end
  game:finish { score = bonus, ties = "share" }
end)";

} // namespace

TEST_CASE("a dead rule and dead lines are each reported once") {
    const SmallGame game(dead_branch_rules);
    const Run run = game.check({"--json"});
    CHECK(run.exit_code == 0);
    const Value found = run.json()["findings"];
    REQUIRE(found.list().size() == 2);
    CHECK(found[0]["message"] == "no game reached the rule \"big-pile\"");
    CHECK(found[0]["line"] == 5);
    CHECK(found[1]["message"] == "no game reached lines 13-14");
    CHECK(found[1]["rule"] == "scoring");
    CHECK(found[1]["severity"] == "warning");
    CHECK(found[1]["inconclusive"] == false);
    CHECK(game.check({"--strict"}).exit_code == 1);
}

TEST_CASE("a line as rare as 0.2% of games is seen, with its share") {
    const SmallGame game(R"(
function play()
  for _ = 1, 3 do
    game:round()
  end
  if game:roll(500) == 1 then
    game:rule("sudden-end")
  end
  game:finish { winners = {} }
end)");
    const Value json = game.check_json({"--games", "10000"});
    CHECK(codes_of(json) == "");
    CHECK(line_coverage(json, 5)["per_game"] == 3);
    const Value& rule = json["coverage"]["rules"][0];
    CHECK(rule["games"].whole() > 15);
    CHECK(rule["games"].whole() < 65);
    CHECK(line_coverage(json, 8)["share"] == rule["share"]);
    CHECK_CONTAINS(game.check().out, "Rare rules: \"sudden-end\"");
}

TEST_CASE("code that is switched off, or that only raises a fault, is not called dead") {
    const SmallGame game(R"(
game:running_score(function(p)
  return p.seat
end)
function play()
  if game.options.gift then
    game:rule("gift")
    if game:roll(100) == 1 then
      game:log("a rare gift")
    end
  end
  if game.options.order == "reverse" then
    game:log("reverse")
  elseif game.options.laps > 5 then
    game:log("long")
  elseif #game.players == 3 then
    game:log("three")
  end
  if #pile ~= 6 then
    game:undefined("cards are missing")
  end
  game.players[1]:choose("Bow", { "low" })
  game:finish { winners = {} }
end)",
                         R"([options]
gift = false
laps = 1
order = { default = "plain", choices = ["plain", "reverse"] }
[variants.long]
options = { laps = 9 })");
    const Value json = game.check_json({"--players", "2"});
    CHECK(codes_of(json) == "");
    CHECK(json["coverage"]["rules"][0]["setting"] == "--set gift=true");
    CHECK(line_coverage(json, 10)["setting"] == "--set gift=true");
    CHECK(line_coverage(json, 14)["setting"] == "--set order=reverse");
    CHECK(line_coverage(json, 16)["setting"] == "--variant long");
    CHECK(line_coverage(json, 18)["setting"] == "--players 3");
    CHECK(game.check({"--strict", "--variant", "long"}).exit_code == 0);
}

TEST_CASE("what games that were cut short did not reach is inconclusive") {
    const SmallGame game(R"(
function play()
  if #game.players == 3 then
    pile:deal(game.box.cards, 7)
    game:rule("scoring")
    game.tokens.coin:put(pile)
  end
  game:finish { winners = {} }
end)",
                         "[[token]]\nid = 'coin'");
    const Value json = game.check_json();
    CHECK(codes_of(json) == "ran-out unused-component unreached-rule");
    for (const char* code : {"unused-component", "unreached-rule"}) {
        REQUIRE(findings(json, code).size() == 1);
        CHECK_CONTAINS(findings(json, code)[0]["message"].text(),
                       "inconclusive: 2,000 of 4,000 games were cut short");
    }
}

TEST_CASE("the rulebook and the script are held to each other") {
    const SmallGame game(
        R"(
function play()
  game:rule("drawing")
  game:rule("scorring")
  game:finish { winners = {} }
end)",
        "", "# Small\n## Story <!-- not a rule -->\n## A turn\n### Drawing\n## Scoring\n");
    const Value found = game.check_json()["findings"];
    REQUIRE(found.list().size() == 2);
    CHECK(found[0]["code"] == "uncited-rule");
    CHECK(found[0]["file"] == "game/rulebook.md");
    CHECK(found[0]["line"] == 5);
    CHECK(found[1]["code"] == "unknown-rule");
    CHECK(found[1]["line"] == 5);
    CHECK(found[1]["hint"] == "did you mean \"scoring\"?");
}

TEST_CASE("cards that never leave the box are named, also in part of a deck") {
    const SmallGame game(R"(
local shown = game:zone("shown")
function play()
  game.box.gems:deal(shown, 3)
  shown:add(game.box.roles:where("name", "Thief"))
  if #game.players == 3 then shown:add(game.box.third) end
  game.players[1]:choose("Keep", shown:where("name", "Thief"))
  game:finish { winners = {} }
end)",
                         R"([[deck]]
id = "gems"
cards = [{ name = "Ruby", count = 5 }]
[[deck]]
id = "roles"
cards = [{ name = "Thief" }, { name = "Guard" }]
[[deck]]
id = "third"
cards = [{ name = "Extra" }]
[[aid]]
id = "aid"
text = "Play well.")");
    const Value json = game.check_json({"--players", "2"});
    const Value::List found = findings(json, "unused-component");
    REQUIRE(found.size() == 2);
    CHECK(found[0]["message"] == R"(2 of the 5 copies of "Ruby" in "gems" never left the box)");
    CHECK(found[1]["deck"] == "roles");
    CHECK(found[1]["card"] == "guard");
    CHECK(json["runs"][0]["components"]["cards"]["never_seen"].list().size() == 6);
}

TEST_CASE("reshuffles are counted, and cards that nobody plays are named") {
    const SmallGame game(R"(
local spent = game:zone("spent")
local deck = game:zone("deck", { when_empty = function(z) z:add(spent) z:shuffle() end })
function play()
  deck:add(pile)
  for _ = 1, 14 do deck:deal(spent) end
  game.players[1]:choose("Keep", game:list(deck, spent):except("value", 6))
  game:finish { winners = {} }
end)");
    const Value run = game.check_json()["runs"][0];
    CHECK(run["piles"]["deck"]["reshuffles"]["mean"] == 2);
    CHECK(run["piles"]["deck"]["least_left"]["min"] == 0);
    CHECK(run["components"]["cards"]["never_played"] == Value::List{"six"});
    CHECK_CONTAINS(game.check().out, "Never played in \"cards\": Six.");
}

TEST_CASE("scenarios are run, and what they reach counts as reached") {
    const SmallGame game(R"(
function play()
  if #pile == 0 then
    game:rule("no-cards")
    game:finish { winners = {} }
  end
  game:finish { winners = game.players[1]:choose("Winner", game.players) }
end)");
    CHECK(codes_of(game.check_json()) == "unreached-rule");
    game.folder.write("game/scenarios.lua", R"(
scenario("an empty pile", { arrange = function() end, moves = {} })
scenario("the wrong winner", {
  moves = { "seat 2" },
  expect = function(outcome) assert(outcome.winners[1].seat == 1, "seat 1 wins") end,
})
scenario("a misspelt variant", { variant = "lnog", moves = {} }))");
    const Run run = game.check({"--json"});
    CHECK(run.exit_code == 1);
    const Value json = run.json();
    CHECK(codes_of(json) == "scenario-failed");
    CHECK(json["scenarios"][0]["passed"] == true);
    CHECK(json["findings"][0]["scenario"] == "the wrong winner");
    CHECK(json["findings"][0]["file"] == "game/scenarios.lua");
    CHECK_CONTAINS(json["findings"][1]["message"].text(), "no variant \"lnog\"");
}

TEST_CASE("a scenario can prove a variant's fault that random play does not meet") {
    const SmallGame game(
        R"(
local shown = game:zone("shown")
function play()
  if game.options.careful then pile:deal_up_to(shown, 1) else pile:deal(shown) end
  game:finish { winners = {} }
end)",
        "[options]\ncareful = true\n[variants.rash]\noptions = { careful = false }");
    game.folder.write("game/scenarios.lua", R"(
scenario("no cards", { variant = "rash", arrange = function() end, finding = "ran-out" }))");
    CHECK(codes_of(game.check_json()) == "");
    CHECK(codes_of(game.check_json({"--variant", "rash"})) == "ran-out");
}
