#include "game/select.hpp"
#include "rules/watched_game.hpp"

using namespace playproof;
using namespace playproof::rules;

namespace {

const std::string loot = R"(
[[deck]]
id = "loot"
cards = [
  { name = "Coin", kind = "treasure", tier = "level 1", rank = "2" },
  { name = "Witch", kind = "monster", becomes = "Wytch" },
  { name = "Map", kind = "treasures", count = 0 },
]

[variants.grim]
cards."loot/witch" = { kind = "monsters" }
)";

/// "warning: ..." or "note: ..."; empty without a fault.
std::string doubt_about(const std::string& body, const Selection& selection = {}) {
    Diagnostics diagnostics;
    const Game game = test::sketch(
        test::with_zones(
            body, "local loot, supply = game.box.loot, game:piles('supply', { by = 'kind' })"),
        loot);
    const test::WatchedGame played(select(game, selection, diagnostics));
    CHECK(played.match.status() == Status::finished);
    if (played.match.faults().empty()) return "";
    return (played.match.faults()[0].is_doubtful ? "note: " : "warning: ") +
           test::first_fault(played.match);
}

} // namespace

TEST_CASE("every way to test for a misspelt value is a warning that suggests the right one") {
    for (const char* body :
         {"loot:where('kind', 'tresure')", "loot:count('kind', 'tresure')",
          "a:has('kind', 'tresure')", "loot:find('kind', 'tresure')",
          "loot:except('kind', 'tresure')", "loot:where { name = 'Coin', kind = 'tresure' }",
          "game:list(ant, bee):where('kind', 'tresure')", "supply:pile('tresure')",
          "print(ant.kind == 'tresure')", "if false then print(loot:top().kind ~= 'tresure') end",
          "local function of(kind) return loot:where('kind', kind) end of('tresure')"}) {
        CHECK(
            doubt_about(body) ==
            R"(warning: unknown-value:3: no card has the kind "tresure" (did you mean "treasure"?))");
    }
    for (const char* value : {"Treasure", "traesure", "treasuer", "treasore"}) {
        CHECK_CONTAINS(doubt_about("loot:has('kind', '" + std::string(value) + "')"), "warning: ");
    }
    CHECK_CONTAINS(doubt_about("cards:has('value', '2')"), "write 2, without quotes");
    CHECK_CONTAINS(doubt_about("cards:has('flies', 'true')"), "write true, without quotes");
    CHECK_CONTAINS(doubt_about("loot:has('rank', 2)"), R"(write "2", in quotes)");
}

TEST_CASE("a value that may be meant is only a note") {
    for (const char* body :
         {"cards:has('name', 'Bat')", "loot:has('name', 'Watch')",
          "loot:has('name', loot[2].becomes)",
          "print(loot:has('kind', 'treasure') and loot:has('kind', 'tresure'))"}) {
        CHECK_CONTAINS(doubt_about(body), "note: unknown-value:3:");
    }
}

TEST_CASE("a value that some version of the game has, or that is like none, is no finding") {
    for (const char* body :
         {"loot:has('kind', 'treasures')", "loot:has('kind', 'monsters')",
          "loot:has('kind', 'monster')", "loot:has('kind', 'spell')", "loot:has('tier', 'level 2')",
          "loot:has('kind', 'tre' .. 'sure')", "cards:has('value', 9)", "supply:pile('treasures')",
          "local own = { kind = 'tresure' } print(own.kind == 'tresure')",
          "game:list({ { kind = 'x' } }):has('kind', 'tresure')",
          "print(ant.kind == 'treasur' .. 'e')", "-- ant.kind == 'tresure'"}) {
        INFO(body);
        CHECK(doubt_about(body) == "");
        CHECK(doubt_about(body, {{"grim"}}) == "");
    }
}

TEST_CASE("a zone that is compared with a number is a note") {
    const std::string top = "game:zone_each('stock') local row = game:zone('row') "
                            "local p = game.players[1] ";
    const auto told = [&](const std::string& condition) {
        const test::WatchedGame played(test::sketch(top + "function play() if " + condition +
                                                    " then end game:finish { winners = {} } end"));
        return test::first_fault(played.match);
    };
    for (const char* condition :
         {"p.stock == 0", "row ~= 1", "#row > 0 and game.players[#row + 1].stock == 2"}) {
        CHECK_CONTAINS(told(condition), "never equals a number (write # before");
    }
    for (const char* condition :
         {"#p.stock == 0", "1 + #row == 1", "#game.players[#row + 1].stock ~= 0",
          "#game:players_from(p)[1].stock == 0", "#game.zones.row == 0", "p.state.stock == 0",
          "row == p.stock"}) {
        CHECK(told(condition) == "");
    }
}

TEST_CASE("a misspelt team, and a face that is compared with a value, are told at their line") {
    const auto told = [](const std::string& body) {
        const test::WatchedGame played(test::sketch(
            "local p = game.players[1] game:team('raiders', { p })\nfunction play()\n" + body +
                "\ngame:finish { winners = {} } end",
            "[[die]]\nid = 'd'\nfaces = [1, 2, 'skull']"));
        return test::first_fault(played.match);
    };
    CHECK_CONTAINS(told("print(p.team == 'raider')"), R"(no player has the team "raider")");
    CHECK_CONTAINS(told("local face = game.dice.d:roll() print(face == 'skull')"), "face.value");
    for (const char* body :
         {"print(p.team == 'raiders')", "game:team('a' .. 1, {}) print(p.team == 'raider')",
          "local face = game.dice.d:roll().value print(face == 2)",
          "local face = game.dice.d:roll() print(face.value == 2)",
          "local face = game.dice.d:roll() face = face.value print(face == 2)",
          "local face = game:roll(6) print(face == 2)"}) {
        CHECK_MESSAGE(told(body) == "", body);
    }
}
