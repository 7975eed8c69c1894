#include "rules/scenarios.hpp"

#include "rules/card_sheet.hpp"

using namespace playproof;
using namespace playproof::rules;

namespace {

constexpr std::string_view scenario_rules = R"(local pile = game:zone("pile")
game:zone_each("hand")
function double(n) return 2 * n end
function setup() pile:add(game.box.cards) end
function play()
  for _, p in ipairs(game.players) do
    pile:deal(p.hand)
    p:choose("Nod", { "yes" })
    if #pile > 0 then p.hand:add { p:may("Take", pile) } end
  end
  game:finish { score = function(p) return p.hand:sum("value") end, reason = "all took" }
end)";

/// Why the scenario fails, or "".
std::string verdict_on(const std::string& spec) {
    const Game game = test::sketch(scenario_rules, "", "\nscenario('one', " + spec + ")");
    const ScenarioList list = list_scenarios(game);
    const std::optional<Fault> fault =
        list.fault ? list.fault : run_scenario(game, list.scenarios.at(0)).failure;
    if (!fault) return "";
    return fault->place.source->path().filename().string() + ":" +
           std::to_string(fault->place.line) + ": " + fault->message + " (" + fault->hint + ")";
}

} // namespace

TEST_CASE("scenarios that hold pass") {
    CHECK(verdict_on("function() assert(double(2) == 4 and #game.zones.pile == 0) end") == "");
    CHECK(verdict_on("{ expect = function() return #game.zones.pile == 3 end }") == "");
    CHECK(verdict_on("{ moves = { 'yes', 'ant' }, expect = function(outcome) "
                     "return not outcome and #game.players[1].hand == 2 end }") == "");
    CHECK(verdict_on("{ moves = { 'pass', 'Ant' }, finding = 'tie', expect = function(outcome) "
                     "return outcome.scores[2] == 3 and outcome.reason == 'all took' end }") == "");
    CHECK(verdict_on("{ arrange = function() end, finding = 'ran-out' }") == "");
    CHECK(verdict_on("{ moves = { 'Bee', 'yes' }, seed = 7, expect = function(outcome) "
                     "return #outcome.winners == 1 and outcome.winners[1].seat == 1 end }") == "");
}

TEST_CASE("a scenario that does not hold says why") {
    CHECK_CONTAINS(verdict_on("function() assert(double(2) == 5, 'five') end"),
                   "scenarios.lua:2: five");
    CHECK_CONTAINS(verdict_on("{ expect = function() return false end }"), "returned false");
    CHECK_CONTAINS(verdict_on("function() return nil end"), "returned false or nil");
    CHECK_CONTAINS(
        verdict_on("{ moves = {}, expect = function(outcome) return outcome.reason end }"),
        "the game is not over");
    CHECK_CONTAINS(verdict_on("{ finding = 'ranout' }"), R"(did you mean "ran-out"?)");
    CHECK_CONTAINS(
        verdict_on("{ moves = { 'Dog' } }"),
        R"(move 1, "Dog", is no option when seat 1 is asked "Take" (the options are "Ant")");
    CHECK_CONTAINS(verdict_on("{ moves = { 'Bee', 'Ant' } }"), "ended before move 2");
    CHECK_CONTAINS(verdict_on("{ moves = { 'Bee' }, finding = 'tie' }"), "but met none");
    CHECK_CONTAINS(verdict_on("{ arrange = function() end, moves = {} }"),
                   "rules.lua:7: it met ran-out");
    CHECK_CONTAINS(verdict_on("function() while true do end end"),
                   "scenarios.lua:2: the script is still");
    CHECK_CONTAINS(verdict_on("function() pile:shuffle() end"), "leave out the word local");
    CHECK_CONTAINS(verdict_on("{ mvoes = {} }"), R"(did you mean "moves"?)");
    CHECK_CONTAINS(verdict_on("{ players = 3 }"), "a count that the game allows");
}

TEST_CASE("a scenario picks cards by their fields") {
    CHECK(verdict_on(R"({ arrange = function()
        local first, second, third = put(game.zones.pile, { kind = "bug", count = 2 }, "cat")
        assert(first.name == "Ant" and second == find_card { flies = true } and third.value == 3)
        assert(put(game.players[2].hand, function(card) return card.colour == "blue" end).colour)
      end, moves = { { kind = "bug", value = 2 } }, expect = function(outcome)
        return game.players[1].hand:has("name", "Bee")
      end })") == "");
    CHECK_CONTAINS(verdict_on("function() put(game.zones.pile, { kind = 'bug', count = 3 }) end"),
                   R"(no card that is still in the box has { kind = "bug" })");
    CHECK_CONTAINS(verdict_on("{ moves = { kind = 'bug' } }"), "braces of their own");
}

TEST_CASE("a scenario that names a missing card says which, and the nearest") {
    const char* const specs[] = {
        "function() put(game.zones.pile, 'Beee') end",
        "function() find_card { name = 'Beee' } end",
        "{ arrange = function() game.zones.pile:add(game.box.cards:find('name', 'Beee')) end }",
        "function() game.zones.pile:add { game.box.cards:find { name = 'Beee' } } return false end",
        "{ expect = function() assert(game.zones.pile:has('name', 'Beee')) end }",
        "{ moves = { 'Beee' } }",
        "{ moves = { { name = 'Beee' } } }",
    };
    for (const char* spec : specs) {
        const std::string verdict = verdict_on(spec);
        CHECK_CONTAINS(verdict, "no card ");
        CHECK_CONTAINS(verdict, R"("Beee")");
        CHECK_CONTAINS(verdict, R"(did you mean "Bee"?)");
    }
}

TEST_CASE("scenarios know counters, piles, teams, dice and spaces") {
    const auto verdict = [](const std::string& spec) {
        const Game game = test::sheet_game("name,cost,count\nOre,1,3\nGem,2,1\n", R"(
game:counter_each("coins", { max = 20 })
local supply, isle = game:piles("supply", { by = "name" }), game.boards.isle
game:zone_each("hand")
function setup() supply:add(game.box.cards) end
function play()
  local p = game.players[1]
  game:list { 1, 2, 3 }:shuffle()
  p.coins = p.coins + game:roll(6, { seen_by = "nobody" }) + game.dice.fight:roll(2):sum("hits")
  local move = p:choose("Move", { { to = isle:space("port"), by = 1 }, { to = isle:space("hill"), by = 2 } })
  move.to:add(p:choose("Take", game:list(supply:pile("Ore"), supply:pile("Gem")), { distinct = true }))
  game:finish { winners = game:team("crew", { p }) }
end)",
                                           R"([[die]]
id = "fight"
count = 2
faces = [{ name = "Sword", hits = 1 }, { name = "Axe", hits = 5 }, { name = "Blank" }]
[[board]]
id = "isle"
spaces = [{ id = "port", x = 0, y = 0, links = ["hill"] }, { id = "hill", x = 1, y = 0, high = true }]
)",
                                           "scenario('one', " + spec + ")");
        const ScenarioList list = list_scenarios(game);
        const auto fault =
            list.fault ? list.fault : run_scenario(game, list.scenarios.at(0)).failure;
        return fault ? test::with_file(*fault) : "";
    };
    CHECK(verdict(R"({ arrange = function() setup() game.players[1].coins = 10 end,
        rolls = { 3, "sword", { hits = 5 } }, moves = { { "hill", 2 }, { cost = 2 } },
        expect = function(outcome)
          assert(game.players[1].coins == 19 and game.zones.supply:empty_piles() == 1)
          assert(game.boards.isle:space("hill"):top().name == "Gem")
          assert(outcome.winners[1].team == "crew")
        end })") == "");
    CHECK(verdict(R"({ arrange = function() setup() game.players[1].coins = 10 end,
        rolls = { 1, "Axe", "Axe" }, moves = { { high = true }, "Ore" },
        finding = "off-the-track" })") == "");
    CHECK(verdict(R"({ arrange = function()
          put(game.boards.isle:space("hill"), { cost = 2 })
          put(game.zones.supply, { name = "Ore", count = 2 })
        end, moves = { "hill" }, expect = function()
          return #game.boards.isle:space("hill") == 2 and #game.zones.supply:pile("Ore") == 1
        end })") == "");
    CHECK_CONTAINS(verdict("{ rolls = { 7 }, moves = {} }"),
                   "roll 1, 7, cannot come up on a die of 6");
    CHECK_CONTAINS(verdict("{ rolls = { 1, 'Swrod' }, moves = {} }"), R"(did you mean "Sword"?)");
    CHECK_CONTAINS(verdict("{ rolls = { 1, 'Axe', 'Axe', 2 }, moves = {} }"),
                   "no die was rolled for roll 4");
}
