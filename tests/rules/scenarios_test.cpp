#include "rules/scenarios.hpp"

#include "support/sketch.hpp"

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
