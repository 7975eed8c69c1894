#include "rules/card_sheet.hpp"

#include <set>

using namespace playproof;
using namespace playproof::rules;

namespace {

Game with_triggers(const std::string& top, const std::string& body) {
    return test::sketch(R"(local told = {}
local function tell(word) told[#told + 1] = tostring(word) end
local row, fields = game:zone("row"), game:zone_each("field")
local p, q, cards = game.players[1], game.players[2], game.box.cards
local ant, bee, cat = cards[1], cards[2], cards[3]
)" + top + "\nfunction play() " +
                        body +
                        " game:finish { winners = {}, reason = table.concat(told, ' ') } end");
}

std::string told_by(const std::string& top, const std::string& body) {
    return test::how_it_ends(with_triggers(top, body));
}

} // namespace

TEST_CASE("handlers run oldest first, and an event inside one is finished first") {
    CHECK(told_by(R"(game:on("a", function(x, y) tell(x + y) game:announce("b") tell "back" end)
                     game:on("b", function() tell "b" end)
                     game:on("a", tell))",
                  "game:announce('a', 1, 2) game:announce('unheard')") == "3 b back 1");
}

TEST_CASE("a handler can be stopped, and one added during an event waits for the next") {
    CHECK(told_by("game:on('a', tell, { once = true })",
                  "game:announce('a', 1) game:announce('a', 2)") == "1");
    CHECK(told_by(R"(local stop
                     game:on("a", function() stop() game:on("a", tell) end, { once = true })
                     stop = game:on("a", function() tell "stopped" end))",
                  "game:announce('a', 1) game:announce('a', 2)") == "2");
    CHECK(told_by("", "for n = 1, 3000 do game:on('a', tell)() end game:announce('a', 1)") == "");
    CHECK_CONTAINS(told_by("", "for n = 1, 3000 do game:on('a', tell) end"), "1,000 handlers");
}

TEST_CASE("cards listen while they are in a zone, from the announced player round the table") {
    const std::string deal = "p.field:add { bee, ant } q.field:add(cat) ";
    const auto heard = [&](const std::string& how, const std::string& values) {
        return told_by("game:on('a', tell, { " + how + " })",
                       deal + "game:announce('a'" + values + ")");
    };
    CHECK(heard("while_in = 'field'", "") == "Bee Ant Cat");
    CHECK(heard("while_in = 'field'", ", q") == "Cat Bee Ant");
    CHECK(heard("while_in = fields", ", q") == "Cat Bee Ant");
    CHECK(heard("while_in = 'field', own = true", ", q") == "Cat");
    CHECK(heard("while_in = { q.field, row, p.field }", ", p") == "Cat Bee Ant");
    CHECK(heard("while_in = row", "") == "");
    CHECK(heard("while_in = 'field', cards = ant", "") == "Ant");
    CHECK(heard("while_in = 'field', cards = { kind = 'bug' }", "") == "Bee Ant");
    CHECK(heard("while_in = 'field', cards = function(c) return c.value > 1 end", "") == "Bee Cat");
    CHECK_CONTAINS(heard("while_in = 'feild'", ""), R"(did you mean "field"?)");
    CHECK_CONTAINS(heard("while_in = 'field', own = true", ", ant"), "no player is announced");
    CHECK_CONTAINS(heard("cards = ant", ""), "no zone is given");
}

TEST_CASE("a card that leaves during an event, or arrives, does not hear it") {
    CHECK(
        told_by("game:on('a', function(card, n) tell(card.name .. n) game:to_box(bee) row:add(cat) "
                "end, { while_in = row })",
                "row:add { ant, bee } game:announce('a', 1) game:announce('a', 2)") ==
        "Ant1 Ant2 Cat2");
}

TEST_CASE("the piles of a zone listen as one") {
    CHECK(told_by("local supply = game:piles('supply', { by = 'kind' }) "
                  "game:on('a', tell, { while_in = supply }) "
                  "game:on('a', tell, { while_in = 'supply', cards = cat })",
                  "supply:add(cards) game:announce('a')") == "Ant Bee Cat Cat");
}

TEST_CASE("a chain that never ends is told as its circle") {
    const std::string circle = "game:on('heal', function() p:choose('?', { 1, 2 }) "
                               "game:announce('drain') end)\n"
                               "game:on('drain', function() game:announce('heal') end)";
    const Game game = with_triggers(circle, "game:announce('heal')");
    CHECK_CONTAINS(test::how_it_ends(game),
                   R"(rules.lua:7: events set each other off more than 50 deep: "drain" leads to )"
                   R"("heal" leads to "drain")");
    CHECK(told_by("game:on('a', function(n) if n < 50 then game:announce('a', n + 1) else tell(n) "
                  "end end)",
                  "game:announce('a', 1) game:announce('a', 1)") == "50 50");
}

TEST_CASE("a snapshot taken inside a chain of handlers goes on alike, and games share none") {
    const Game game = with_triggers(R"(
game:on("a", function(card)
  if p:choose("Echo?", { true, false }) then game:on("b", tell, { once = true }) end
  game:announce("b", card)
end, { while_in = row })
game:on("b", function() tell(q:choose("Which?", { 1, 2 })) end))",
                                    "row:add(cards) game:announce('a') game:on('b', error)");
    Match match(game, 2);
    std::set<std::string> endings;
    const auto walk = [&](const auto& self) -> void {
        if (match.over()) {
            CHECK(test::first_fault(match) == "");
            endings.insert(match.result().reason);
            return;
        }
        Snapshot here;
        match.save(here);
        for (const std::size_t option : {0, 1}) {
            match.restore(here);
            match.choose(option);
            self(self);
        }
    };
    for (int game_number = 0; game_number < 2; ++game_number) {
        match.start(1);
        walk(walk);
    }
    CHECK(endings.size() == 64);
    CHECK(endings.contains("2 Ant 1 2 Cat"));
}
