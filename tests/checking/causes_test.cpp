#include "base/text.hpp"
#include "checking/small_game.hpp"

using namespace playproof;
using namespace playproof::test;

namespace {

const std::vector<std::string> briefly{"--games", "20", "--players", "2"};

/// Each of six monsters takes three wounds and is then discarded. The box has eight wounds.
std::string monster_rules(std::string_view on_defeat) {
    return R"(
local arena, slain = game:zone("arena"), game:zone("slain")
local wounds = game.tokens.wound
function play()
  while #pile > 0 do
    local monster = pile:deal(arena)
    wounds:put(monster, 3)
    )" + std::string(on_defeat) +
           R"(
  end
  game:finish { winners = {} }
end)";
}

constexpr std::string_view eight_wounds = "[[token]]\nid = 'wound'\ncount = 8";

/// The `never-shuffled` notes of a game whose `setup` is that.
Value::List shuffle_notes(const std::string& setup, const std::string& dealt_from = "deck") {
    const SmallGame game("", "[[deck]]\nid = 'coins'\ncards = [{ name = 'Copper', count = 4 }, "
                             "{ name = 'Gold', count = 2 }]");
    game.folder.write("game/rules.lua", R"(local deck = game:zone("deck", { seen_by = "nobody" })
local row, box, p = game:zone("row"), game.box.cards, game.players[1]
game:zone_each("stock", { seen_by = "nobody" })
function play()
  )" + setup + "\n  for _ = 1, 2 do " + dealt_from +
                                            ":deal(row) p:choose('Nod', { 1, 2 }) end\n"
                                            "  game:finish { winners = {} }\nend");
    const Value json = game.check_json(briefly);
    CHECK(json["runs"][0]["finished"] == 20);
    return findings(json, "never-shuffled");
}

} // namespace

TEST_CASE("tokens left on cards that are out of play are named as the cause of a shortage") {
    const SmallGame game(monster_rules("slain:add(monster)"), eight_wounds);
    const Run run = game.check(briefly);
    CHECK_CONTAINS(run.err, "15 of the 18 in use lay on cards in \"slain\"");
    CHECK_CONTAINS(run.err, "game.tokens.wound:take_all(card)");
    const Run replay = game.run("replay", {"out/game/replays/token-shortage-2p.json"});
    CHECK_CONTAINS(replay.err, "15 of the 18 in use");

    game.set_rules(monster_rules("wounds:take_all(monster) slain:add(monster)"));
    CHECK(codes_of(game.check_json(briefly)) == "");
}

TEST_CASE("tokens on cards that are still in play are not") {
    for (const char* on_defeat : {"", "slain:add(monster) wounds:take(monster)"}) {
        const Value json = SmallGame(monster_rules(on_defeat), eight_wounds).check_json(briefly);
        const Value shortage = findings(json, "token-shortage").at(0);
        CHECK(shortage["stranded"].is_nothing());
        CHECK_FALSE(contains(shortage["hint"].text(), "take_all"));
    }
}

TEST_CASE("an endless game says what never changed, and nothing that did") {
    const SmallGame game(R"(
game:counter_each("life", { start = 20 })
game:counter("turns")
game:zone_each("hand")
game:running_score(function(p) return p.life end)
function play()
  local p = game.players[1]
  pile:deal(p.hand, 2)
  while p.life > 0 do
    game:round()
    game.counters.turns = game.counters.turns + 1
    p.hand:add(pile:top())
    pile:add(p:choose("Return", p.hand))
  end
end)",
                         "[[token]]\nid = 'coin'\n[limits]\nrounds = 40");
    const Run run = game.check({"--games", "3", "--players", "2", "--json"});
    CHECK(findings(run.json(), "endless").at(0)["unchanged"] ==
          Value::List{"the score", "each player's \"life\" (20)", "the \"coin\" tokens (0 in use)",
                      "seat 2's \"hand\" (no cards)"});
    CHECK_CONTAINS(run.err, "in the last 20 rounds of the replay, these never changed: the score");
}

TEST_CASE("a higher limit is suggested only where the game is getting somewhere") {
    const auto hint = [](const std::string& turn) {
        const SmallGame game("\nlocal far = 0 game:running_score(function() return far end)\n"
                             "function play() while true do game.players[1]:choose('Go', {1, 2}) " +
                                 turn + " end end",
                             "[limits]\ndecisions = 50");
        return findings(game.check_json(briefly), "endless").at(0)["hint"].text();
    };
    CHECK_FALSE(contains(hint(""), "[limits]"));
    CHECK_CONTAINS(hint("far = far + 1"), "raise decisions in [limits]");
}

TEST_CASE("a face-down pile that is dealt from unshuffled gets a note") {
    const Value note = shuffle_notes("deck:add(box)").at(0);
    CHECK(note["severity"] == "note");
    CHECK(note["line"] == 1);
    CHECK_CONTAINS(note["message"].text(), "\"deck\" and it is never shuffled");
    CHECK_CONTAINS(note["hint"].text(), "game.zones.deck:shuffle()");
    CHECK(shuffle_notes("", "box").at(0)["deck"] == "cards");
    CHECK_CONTAINS(
        shuffle_notes("deck:add(box) deck:deal(row) deck:shuffle()").at(0)["message"].text(),
        "before it is first shuffled");
    const std::string starting_deck =
        "p.stock:add(game.box.coins:where('name', 'Gold')) p.stock:add(game.box.coins)";
    CHECK(shuffle_notes(starting_deck, "p.stock").at(0)["zone"] == "stock");
}

TEST_CASE("a pile that is in order on purpose, or by chance, gets none") {
    for (const char* setup : {
             "deck:add(box) deck:shuffle()",
             "box:shuffle() deck:add(box)",
             "box:shuffle() box:deal(deck, 2)",
             "box:deal(deck, 3) deck:shuffle()",
             "deck:add(box:sorted(function(card) return -card.value end))",
             "deck:add(p:choose_order('Stack', box))",
             "deck:add(game.box.coins:where('name', 'Copper'))",
         }) {
        CAPTURE(setup);
        CHECK(shuffle_notes(setup).empty());
    }
}

TEST_CASE("a fault that stops every game is not buried under what follows from it") {
    const std::string rest = R"(
  game:rule("scoring")
  game.tokens.coin:put(pile)
  game.counters.threat = 1
  game:finish { winners = {} }
end)";
    const std::string start = "\ngame:counter('threat')\nfunction play()\n";
    const SmallGame game(start + "pile:deal(game.box.cards, 7)" + rest, "[[token]]\nid = 'coin'");
    game.folder.write("game/scenarios.lua",
                      "scenario('one', { moves = {} }) scenario('two', { moves = {} })\n"
                      "scenario('sum', function() assert(#game.box.cards == 99) end)");
    const Run run = game.check({"--games", "50", "--json"});
    CHECK(codes_of(run.json()) == "ran-out scenario-failed");
    CHECK(findings(run.json(), "ran-out").size() == 2);
    CHECK_CONTAINS(run.err, "it stops 2 scenarios too");
    CHECK_CONTAINS(run.err, "no game finished, so unreached rules and unused components are not");

    game.folder.write("game/scenarios.lua", "");
    game.set_rules(start + "if game:roll(30) == 1 then game:finish { winners = {} } end\n" +
                   "pile:deal(game.box.cards, 7)" + rest);
    CHECK(codes_of(game.check_json({"--games", "200"})) == "ran-out");
}

TEST_CASE("a line that fails in play and in the running score is one finding") {
    const SmallGame game(R"(
local function worth(p) return p.state.gold + 1 end
game:running_score(worth)
function play()
  game.players[1]:choose("Nod", { 1, 2 })
  game:finish { score = worth }
end)");
    CHECK(findings(game.check_json(briefly), "script-error").size() == 1);
}

TEST_CASE("a strategy that looks for the rules' own values is told to declare them") {
    const SmallGame game(" function play() game.players[1]:choose('Nod', { 'yes', 'no' }) "
                         "game:finish { winners = {} } end");
    game.folder.write("game/bot.lua", "function choose(_, view) return view.me.state.life end");
    CHECK_CONTAINS(game.check({"--games", "2", "--bots", "game/bot.lua"}).err, "game:counter_each");
}

TEST_CASE("pawns that move as tiles are not said to stand unused") {
    const SmallGame game(R"(
local here, there = game:zone("here"), game:zone("there")
function play()
  local pawn = game.box.pawn:top()
  while true do game:round() here:add(pawn) there:add(pawn) end
end)",
                         "[[token]]\nid = 'pawn'\n[limits]\nrounds = 40");
    const Value json = game.check_json({"--games", "3", "--players", "2"});
    CHECK(findings(json, "endless").at(0)["unchanged"] == Value::List{"\"pile\" (6 cards)"});
}

TEST_CASE("a field that one design spells otherwise than its peers is a note") {
    const auto notes = [](const std::string& third) {
        const SmallGame game("function play() game:finish { winners = {} } end",
                             "[[die]]\nid = 'wind'\nfaces = [{ steps = 1 }, { steps = 2 }, " +
                                 third + "]");
        return findings(game.run("cards", {"--json", "--strict"}).json(), "unknown-field");
    };
    const Value::List misspelt = notes("{ step = 3 }");
    REQUIRE(misspelt.size() == 1);
    CHECK(misspelt[0]["severity"] == "note");
    CHECK(misspelt[0]["hint"] == "did you mean \"steps\"?");
    CHECK(notes("{ step = 3, steps = 1 }").empty());
    CHECK(notes("{ skull = true }").empty());
}
