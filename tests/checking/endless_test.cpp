#include "base/text.hpp"
#include "checking/small_game.hpp"
#include "support/caps.hpp"

using namespace playproof;
using namespace playproof::test;

namespace {

/// Runs a command on the game, killed past 60 s of processor time and failing past 1 GiB.
Value under_caps(const SmallGame& game, const std::string& line) {
    const Run ran = run_under_caps(split(line + " --json -j 2", ' '), game.folder.path(), 60, 1024);
    REQUIRE_MESSAGE(ran.exit_code <= 1, line, ran.err);
    return ran.json();
}

void check_endless(const std::string& rules, const std::string& line = "check game --players 2") {
    CAPTURE(rules);
    CAPTURE(line);
    const SmallGame game("\n" + rules, "[[token]]\nid = 'coin'\n[options]\nsize = 1");
    CHECK_CONTAINS(codes_of(under_caps(game, line)), "endless");
}

std::string forever(const std::string& body) {
    return "function play() local p = game.players[1] while true do " + body + " end end";
}

} // namespace

TEST_CASE("every kind of endless loop ends the check") {
    for (const char* body :
         {"game:roll(6)", "game:pick({ 1, 2, 3 })", "pile:shuffle() pile:top()",
          "pile:add(pile:bottom())", "game.tokens.coin:put(p) game.tokens.coin:take(p)",
          "game:log('again')", "game:round() for _ = 1, 40000 do end",
          "game:round() for _ = 1, 900 do game:roll(6) end"}) {
        check_endless(forever(body));
    }
    check_endless("local many = {} for i = 1, 5000 do many[i] = i end " +
                  forever("p:choose('Pick', many)"));
    check_endless("local z = game:zone('z', { when_empty = function() while true do end end }) "
                  "function play() z:deal(pile) end");
}

TEST_CASE("every command ends on a script that runs away, however many its player counts") {
    const SmallGame game("\n" + forever("game:roll(6)"), "[options]\nsize = 1");
    game.folder.write("game/game.toml",
                      replace_all(game.folder.read("game/game.toml"), "2-3", "2-32"));
    for (const char* line :
         {"check game", "check game --exhaustive", "check game --bots search", "balance game",
          "compare game size=2", "tune game --vary size=1..9 --target length=3"}) {
        CHECK_CONTAINS(codes_of(under_caps(game, line)), "endless");
    }
}

TEST_CASE("bots do not think their way through an endless game") {
    const std::string dawdling = forever("p:choose('Wait', { 'here', 'there' })");
    const std::string scored = "game:running_score(function() return 0 end) " + dawdling;
    check_endless(dawdling, "check game --players 2 --bots greedy");
    check_endless(scored, "check game --players 2 --bots search:20");
    // Random play ends this one, so a bot that gave up must keep stalling.
    check_endless(R"(local gold = 0
game:running_score(function(p) return p.seat == 1 and gold or 0 end)
function play()
  while game.players[1]:choose("Go on?", { true, false }) do gold = gold + 1 end
  game:finish { winners = game.players[2] }
end)",
                  "check game --players 2 --bots greedy");
}

TEST_CASE("a runaway that a bot only imagines is a finding") {
    check_endless(R"(function play()
  while game.players[1]:choose("Pick", { 1, 2, 3 }) == 1 and game:roll(40) == 1 do
    while true do end
  end
  game:finish { winners = game.players[1] }
end)",
                  "check game --players 2 --bots search:300");
}

TEST_CASE("a running score that runs away ends every command") {
    const std::string rules =
        "game:running_score(function() while true do end end) function play() "
        "game.players[1]:choose('Pick', { 1, 2 }) game:finish { winners = {} } end";
    for (const char* line : {"check game", "balance game", "compare game size=2"}) {
        check_endless(rules, line + std::string(" --players 2"));
    }
}

TEST_CASE("scenarios stop after a few have run away") {
    const SmallGame game("\n" + forever(""), "[limits]\ninstructions = 200000");

    game.folder.write("game/scenarios.lua",
                      "for i = 1, 500 do scenario('s' .. i, { moves = {} }) end");
    const Value json = under_caps(game, "check game");
    CHECK(json["scenarios"].list().size() == 4);
    CHECK_CONTAINS(findings(json, "scenario-failed").front()["message"].text(),
                   "496 scenarios were not run");
    game.folder.write("game/scenarios.lua", "while true do scenario('s', {}) end");
    game.folder.write("game/game.toml",
                      replace_all(game.folder.read("game/game.toml"), "200000", "900000"));
    CHECK_CONTAINS(findings(under_caps(game, "check game"), "script-error").at(0)["message"].text(),
                   "10,000 scenarios");
}

TEST_CASE("what a script can multiply has a limit") {
    const std::string list = "local t = {} for i = 1, 100001 do t[i] = i end ";
    for (const auto& [body, limit] : std::vector<std::pair<std::string, std::string>>{
             {list + "game.players[1]:choose('Pick', t)", "the limit is 100,000"},
             {list + "game.players[1]:choose_many('Pick', t)", "the limit is 100,000"},
             {list + "game:pick(t)", "the limit is 100,000"},
             {"local t = pile for _ = 1, 3 do local u = {} for i = 1, 999 do u[i] = t end t = u "
              "end pile:add(t)",
              "1,000,000 cards"},
             {"game:record(('x'):rep(10001), 1)", "10,000 bytes"},
             {"game:finish { winners = {}, reason = ('x'):rep(10001) }", "10,000 bytes"},
             {"game:roll(1000000001)", "1,000,000,000"}}) {
        const SmallGame game("\nfunction play() " + body + " end");
        const Value json = under_caps(game, "check game --players 2 --games 2");
        CHECK_CONTAINS(findings(json, "script-error").at(0)["message"].text(), limit);
    }
}

TEST_CASE("a short check makes a short search, and what that cannot tell is a note") {
    std::string options = "[options]\n";
    for (int flag = 10; flag < 30; ++flag) options += "flag" + std::to_string(flag) + " = false\n";
    const SmallGame game(R"(
function play()
  if game.options.flag29 then
    game:log("switched on")
  end
  game:finish { winners = {} }
end)",
                         options);
    const Run brief = game.check({"--games", "20", "--strict", "--json"});
    CHECK(brief.exit_code == 0);
    const Value finding = findings(brief.json(), "unreached-rule").at(0);
    CHECK(finding["severity"] == "note");
    CHECK(finding["inconclusive"] == true);
    CHECK(codes_of(game.check_json({"--players", "2"})) == "");
}
