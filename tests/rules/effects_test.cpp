#include "base/text.hpp"
#include "rules/card_sheet.hpp"

using namespace playproof;
using namespace playproof::rules;

namespace {

constexpr std::string_view recording_effects = R"(local calls = {}
local function noting(name)
  return function(card, p, ...)
    assert(card.name == "Sage" and p.seat == 2)
    calls[#calls + 1] = name .. '(' .. table.concat({ ... }, " ") .. ')'
  end
end
local run = game:effects("effect", {
  draw = noting "draw", gain = noting "gain", gain_life = noting "gain_life", swift = true,
  ["+1 card"] = noting "plus", ["Ask, and wait"] = noting "ask", rest = function(_, _) end,
  hand_size = 5,
})
function play()
  run(game.box.cards[1], game.players[2])
  game:finish { winners = {}, reason = table.concat(calls, " ") }
end)";

std::string calls_for_cell(const std::string& cell) {
    return test::how_it_ends(
        test::sheet_game("name,effect\nSage,\"" + cell + "\"\nFool,rest\n", recording_effects));
}

} // namespace

TEST_CASE("a cell is read as designers write it") {
    const std::pair<const char*, const char*> cells[] = {
        {"", ""},
        {"-", ""},
        {"swift", ""},
        {"draw", "draw()"},
        {"Draw 2.", "draw(2)"},
        {"draw: +2; gain -1.5", "draw(2) gain(-1.5)"},
        {"gain(2, wood), draw 1\ndraw 3", "gain(2 wood) draw(1) draw(3)"},
        {"Gain 3 life", "gain_life(3)"},
        {"gain-life 3", "gain_life(3)"},
        {"gain 3 wood, swift,", "gain(3 wood)"},
        {"+1 card, draw", "plus() draw()"},
        {"Ask, and wait", "ask()"},
    };
    for (const auto& [cell, calls] : cells) CHECK(calls_for_cell(cell) == calls);
}

TEST_CASE("a cell that names no function is refused at that cell, before any play") {
    CHECK(
        calls_for_cell("draw 1, drwa 2") ==
        "cards.csv:B2: in the effect of Sage, \"drwa 2\" is no effect (did you mean \"draw\"?)\n");
    CHECK_CONTAINS(calls_for_cell("none"), "leave the cell empty");
    CHECK_CONTAINS(calls_for_cell("-1 card"), "is no effect");
    CHECK_CONTAINS(calls_for_cell("hand size"), "write a function for it");
    CHECK_CONTAINS(calls_for_cell("rest draw 2"), "put a comma between two effects");
    CHECK_CONTAINS(calls_for_cell("swift draw"), "put a comma between two effects");
    CHECK_CONTAINS(calls_for_cell("rest 2"), R"("rest 2" (cards.csv:2, cell B2), but rest has no)");
    CHECK_CONTAINS(calls_for_cell(join(std::vector<std::string>(500, "draw"), ",")),
                   "more than 100 effects");

    const Game game = test::sheet_game("name,effect\nA,drwa\nB,drwa\nC,gian\n", recording_effects);
    const Match match(game, 2);
    REQUIRE(match.load_fault());
    REQUIRE(match.faults().size() == 2);
    CHECK(match.faults()[1].code == Code::unknown_effect);
    CHECK(match.faults()[1].card == "c");
}

TEST_CASE("effects may decide, return values, be asked about, and be written below their binding") {
    const Game game = test::sheet_game("name,effect\nSage,\"pick, armour 2, pick 10\"\nFool,\n", R"(
local effects, total = { armour = true, swift = true }, 0
local run, has = game:effects("effect", effects)
function effects.pick(_, p, times)
  total = total + p:choose("How much?", { 1, 2, 3 }) * (times or 1)
  return total, "done"
end
function play()
  local sage, fool = game.box.cards[1], game.box.cards[2]
  assert(has(sage, "armour") == 2 and has(sage, "pick") == true and has(sage, "swift") == false)
  assert(run(fool) == nil and not has(fool, "armour"))
  game:finish { winners = {}, reason = table.concat({ run(sage, game.players[1]) }, " ") }
end)");
    CHECK(test::how_it_ends(game) == "33 done");
}

TEST_CASE("a column may be bound for one deck only") {
    const std::string other =
        "[[deck]]\nid = 'events'\ncards = [{ name = 'Rain', effect = 'wet' }]";
    const auto ending = [&](const std::string& how, const std::string& deck) {
        return test::how_it_ends(test::sheet_game(
            "name,effect\nSage,draw\n",
            "local run = game:effects('effect', { draw = function() return 'drew' end }, " + how +
                ") function play() game:finish { winners = {}, reason = run(game.box." + deck +
                "[1]) } end",
            other));
    };
    CHECK_CONTAINS(ending("nil", "cards"), "in the effect of Rain, \"wet\" is no effect");
    CHECK(ending("{ deck = 'cards' }", "cards") == "drew");
    CHECK_CONTAINS(ending("{ deck = 'cards' }", "events"), "but Rain is of \"events\"");
    CHECK_CONTAINS(ending("{ deck = 'crads' }", "cards"), "did you mean \"cards\"?");
}

TEST_CASE("a die's faces and a board's spaces have effects as cards do") {
    const auto ending = [](const std::string& cell) {
        return test::how_it_ends(test::sheet_game("name\nSage\n", R"(
local run = game:effects("gives", { wood = function(from, n) return from.id .. n end })
function play()
  local spaces = game.boards.farm.spaces
  assert(run(spaces[2]) == nil)
  game:finish { winners = {}, reason = run(spaces[1]) .. " " .. run(game.dice.luck:roll()) }
end)",
                                                  R"([[die]]
id = "luck"
faces = [{ name = "Log", gives = "wood 1", count = 2 }]
[[board]]
id = "farm"
spaces = [{ id = "forest", links = ["yard"], gives = ")" +
                                                      cell + R"(" }, { id = "yard" }])"));
    };
    CHECK(ending("wood 3") == "forest3 log1");
    CHECK_CONTAINS(ending("wod 3"), "game.toml:12: in the gives of forest");
}
