#include "rules/script_facts.hpp"
#include "support/sketch.hpp"
#include "table/log.hpp"

using namespace playproof;
using namespace playproof::rules;

TEST_CASE("a runaway script ends as a finding at its line, in a game or at the top level") {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"while true do end", "endless:2: the script is still running after 50,000,000"},
        {"local function f() return 1 + f() end f()", "script-error:2: a function calls itself"},
        {"local function f() game.players:where(f) end f()", "script-error:2: a function calls"},
        {"local s = 'x' while true do s = s .. s end", "script-error:2: the script needs more"},
        {"local t = {} for i = 1, 1e9 do t[i] = { i } end",
         "script-error:2: the script needs more"},
    };
    for (const auto& [body, expected] : cases) {
        CHECK_CONTAINS(test::fault_in("function play()\n" + body + "\nend"), expected);
        CHECK_CONTAINS(test::fault_in("function play() end\n" + body), expected);
    }
    CHECK_CONTAINS(test::fault_in("function play() while game:roll(6) < 7 do end end"),
                   "endless:1: the game is still going after 1,000,000 draws");
}

TEST_CASE("a script stuck inside one call is stopped, and the match plays on afterwards") {
    const Game game = test::sketch(R"(function play()
      if game.players[1]:choose("Stall?", { true, false }) then
        string.find(("a"):rep(60), ("a*"):rep(30) .. "b")
      end
      game:finish { winners = {} }
    end)");
    Match match(game, 2);
    match.start(1);
    match.choose(0);
    CHECK_CONTAINS(test::first_fault(match), "endless:3: the script is still running after 4 sec");
    CHECK(match.faults().front().costly);
    match.start(1);
    match.choose(1);
    CHECK(match.status() == Status::finished);
}

TEST_CASE("the count of instructions alone decides, and a slow game is told only once") {
    const std::string slow = R"(function play()
      for _ = 1, 3 do
        game:log(game:roll(1000), game.players[1]:choose("Go", { 1, 2, 3 }))
        for _ = 1, 12e6 do end
      end
      game:finish { winners = {} }
    end)";
    const auto story = [&](std::string_view limits) {
        const Game game = test::sketch(slow, limits);
        Match match(game, 2);
        Log log;
        match.add_listener(log);
        match.start(5);
        test::play_on(match, Random(5));
        std::string text;
        for (const LogEntry& entry : log.entries()) text += entry.text + "\n";
        return text;
    };
    CHECK(story("") == story("[limits]\ninstructions = 37_000_000"));
    CHECK_CONTAINS(story("[limits]\ninstructions = 35_000_000"), "endless");
}

TEST_CASE("a long game's garbage is collected") {
    CHECK(test::fault_in(R"(function play()
      for i = 1, 2000 do local _ = ("x"):rep(100000) .. i end
      game:finish { winners = {} }
    end)") == "");
}

TEST_CASE("nothing that reaches outside, or hides a fault, is there") {
    for (const std::string name : {"io", "os", "dofile", "loadfile", "load", "package", "debug",
                                   "pcall", "xpcall", "coroutine", "collectgarbage"}) {
        CHECK_CONTAINS(test::fault_in("function play() return " + name + " end"),
                       "\"" + name + "\" is not available to scripts");
    }
    CHECK_CONTAINS(test::fault_in("setmetatable({}, { __gc = print })"), "__gc is not available");
    CHECK_CONTAINS(test::fault_in("assert(getmetatable(game.players[1]), 'sealed')"), "sealed");
    CHECK_CONTAINS(test::fault_in("\x1bLua"), "not valid Lua");
}

TEST_CASE("mistakes of the top level stop every game") {
    CHECK_CONTAINS(test::fault_in("function paly() end"), R"(is "paly" meant to be it?)");
    CHECK_CONTAINS(test::fault_in("local function setup() end function play() end"), "is local");
    CHECK_CONTAINS(test::fault_in("game:roll(6)"), "script-error:1: chance is used before");
    CHECK_CONTAINS(test::fault_in("game.players[1]:may('x', {})"), "a decision comes before");
    CHECK_CONTAINS(test::fault_in("game:zone_each('next')"), "is taken already");
    CHECK_CONTAINS(test::fault_in("game:zone('a', { seen_by = 'owner' })"), "has no owner");
    CHECK_CONTAINS(test::fault_in("game:zone('a', { seenby = 'all' })"), R"(mean "seen_by"?)");
}

TEST_CASE("facts about a script are known without playing it") {
    const std::string rules = R"(-- game:rule("in-a-comment")
function play()
  game:rule("one")
  if #game.players > 2 then
    game:rule "two"
  end
  game:rule("three" .. 3)
end
)";
    const Game game = test::sketch(rules);
    CHECK(code_lines(game) == std::vector{2, 3, 4, 5, 7, 8});
    REQUIRE(cited_rules(game).size() == 2);
    CHECK(cited_rules(game)[1].rule == "two");
    CHECK(cited_rules(game)[1].place.line == 5);
    CHECK(fingerprint(game) == fingerprint(test::sketch(rules)));
    CHECK(fingerprint(game) != fingerprint(test::sketch(rules, "[[aid]]\nid = 'aid'")));
    CHECK(check_syntax(test::sketch("\nif x = 1 then end")).at(0).place.line == 2);

    Match match(game, 2);
    std::vector<std::int64_t> counts;
    match.count_lines(&counts);
    for (int seed = 0; seed < 2; ++seed) match.start(seed);
    CHECK(std::vector{counts[2], counts[3], counts[5]} == std::vector<std::int64_t>{1, 2, 0});
}
