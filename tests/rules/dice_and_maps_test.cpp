#include "rules/watched_game.hpp"

#include "game/select.hpp"
#include "table/routes.hpp"

#include <cmath>

using namespace playproof;
using namespace playproof::rules;
using test::fault_of_declaring, test::sketch, test::WatchedGame, test::with_zones;

namespace {

const std::string dice_and_maps = R"(
[[die]]
id = "battle"
count = 3
faces = [{ name = "Hit", hits = 1, count = 3 }, { hits = 2, crit = true }, "miss", "miss"]

[[board]]
id = "isle"
spaces = [
  { id = "bay", name = "Gull Bay", x = 0, y = 0, links = ["hill", "wood"], terrain = "shore" },
  { id = "hill", x = 1, y = 0, links = ["peak"], terrain = "grassland", path = true },
  { id = "wood", x = 0, y = 1, links = ["peak"], terrain = "forest" },
  { id = "peak", x = 1, y = 1, one_way = ["cave"] },
  { id = "cave", x = 2, y = 1, depth = 4 },
]

[[board]]
id = "field"
grid = { shape = "square", columns = 7, rows = 5 }

[variants.small]
spaces."isle/cave" = { count = 0 }
)";

const std::string pieces_by_name =
    "local battle, isle = game.dice.battle, game.boards.isle "
    "local bay, hill, wood, peak, cave = table.unpack(isle.spaces) "
    "local function ids(list) return table.concat(list:map('id'), ' ') end";

Game game_with_pieces(std::string_view body) {
    return sketch(with_zones(body, pieces_by_name), dice_and_maps);
}

std::string fault_with_pieces(std::string_view body) {
    return test::fault_in(with_zones(body, pieces_by_name), dice_and_maps);
}

/// Gives each roll its next side, and notes what it was asked.
struct TurningChance : Chance {
    std::uint32_t draw(const Draw& draw) override {
        CHECK(draw.kind == Draw::Kind::roll);
        CHECK(draw.outcomes == 6);
        CHECK(draw.die->id == "battle");
        return next++ % 6;
    }
    std::uint32_t next = 0;
};

} // namespace

TEST_CASE("each side of a die is one outcome of chance, and its face reads like a card") {
    WatchedGame played(
        game_with_pieces(R"(local faces = game:list(battle:roll(3), battle:roll(2), battle:roll())
        game:log(faces:sum("hits"), faces:count("value", "miss"), faces[4], faces[1] == faces[2], faces[1] == faces[4],
                 #faces:except(faces[1]), #battle:roll(0), faces[1].crit)
        p:choose("Keep", faces, { distinct = true }))"));
    TurningChance chance;
    played.match.set_chance(&chance);
    played.match.start(1);
    CHECK_CONTAINS(played.told(1), "battle shows miss\n5 2 hits 2, crit true false 5 0 nil\n");
    CHECK(played.offered() == "Hit; hits 2, crit; miss");
    CHECK(played.match.usage().dice[0].rolled == 6);
    CHECK(played.match.usage().dice[0].most_at_once == 3);
}

TEST_CASE("a secret roll is told and shown to its viewer alone") {
    const WatchedGame played(game_with_pieces("battle:roll(2, { seen_by = p })"));
    CHECK_CONTAINS(played.told(1), "battle shows ");
    CHECK(played.told(2) == "nobody wins\n");
    CHECK(played.seen(2) == "battle, last rolled: hidden; hidden");
    CHECK(played.seen(1) == played.seen(0));
}

TEST_CASE("a walk follows the links, in their direction") {
    CHECK(fault_with_pieces(
              R"(assert(ids(peak:neighbours()) == "hill wood cave" and #cave:neighbours() == 0)
        assert(bay:distance(cave) == 3 and cave:distance(bay) == nil and cave:path(bay) == nil)
        assert(ids(bay:path(cave)) == "hill peak cave" and ids(bay:within(2)) == "hill wood peak")
        local level = { through = function(space) return space ~= hill and bay:distance(space) end }
        assert(ids(bay:path(cave, level)) == "wood peak cave" and ids(bay:path(cave)) == "hill peak cave")
        assert(ids(isle.spaces:where("path")) == "hill" and hill.fields.path and isle.spaces:sum("depth") == 4)
        assert(bay.name == "Gull Bay" and hill.name == "hill" and isle.spaces:find("name", "hill") == hill)
        assert(isle.spaces:has(bay) and ids(isle.spaces:except(bay:within(9))) == "bay"))") == "");
}

TEST_CASE("distances on a square grid are those of its streets") {
    const Game game = game_with_pieces("");
    const Catalogue catalogue = make_catalogue(game, 2);
    const MapSpec& map = catalogue.maps.at(1);
    Routes routes;
    for (int again = 0; again < 2; ++again) {
        for (std::size_t from = 0; from < map.spaces.size(); ++from) {
            const Reach& reach = routes.from(catalogue, map.zone(from));
            for (std::size_t to = 0; to < map.spaces.size(); ++to) {
                const SpaceSpec &one = map.spaces[from], &other = map.spaces[to];
                REQUIRE(reach.steps[to] == std::abs(one.x - other.x) + std::abs(one.y - other.y));
            }
        }
    }
}

TEST_CASE("everyone sees what stands on a space") {
    const WatchedGame played(
        game_with_pieces("bay:add(ant) game.tokens.coin:put(wood, 2) assert(game:zone_of(ant) == "
                         "bay and bay[1] == ant and #bay == 1) "
                         "p:choose('Go', wood:neighbours())"));
    CHECK(played.seen(2) == "Gull Bay: Ant\nwood: [2 coin]");
    CHECK(played.told(2) == "Ant: the box -> Gull Bay\nwood: +2 coin, now 2\n");
    CHECK(played.offered() == "Gull Bay; peak");
}

TEST_CASE("a space that a variant leaves out is nil, and its fields are still known") {
    Diagnostics diagnostics;
    const Game whole = game_with_pieces("assert(not isle:space('cave') and not bay.depth)");
    CHECK(test::first_fault(WatchedGame(select(whole, {{"small"}}, diagnostics)).match) == "");
}

TEST_CASE("a slip with dice or a map says what to write") {
    const std::pair<std::string, std::string> slips[] = {
        {"battle:roll(4)",
         R"(token-shortage:3: 4 "battle" dice are rolled at once, but the box has 3)"},
        {"battle:roll(1001)", "at most 1,000 dice"},
        {"battle.roll(2)", "write game.dice.NAME:roll(...)"},
        {"print(battle:roll().hit)",
         R"(no face of "battle" has a field named "hit" (did you mean "hits"?))"},
        {"print(battle:roll() > 3)", "is used as a number"},
        {"battle:roll(2):sum()", "is used as a number"},
        {"battle:roll(2):count(6)", R"(faces:count("value", 6))"},
        {"bay:within(battle:roll())", "read one of its fields"},
        {"battle:roll().hits = 2", "cannot be changed"},
        {"print(game.box.battle)", R"(there is no component named "battle")"},
        {"print(bay.terain)", R"(did you mean "terrain"?)"},
        {"print(bay.fields.terain)", R"(did you mean "terrain"?)"},
        {"print(bay.links)", "space:neighbours()"},
        {"bay.owner = p", "put tokens or pawns on it"},
        {"bay.fields.owner = p", "is as it was printed"},
        {"isle.space('bay')", "write board:space(...)"},
        {"bay:distance(game.boards.field.spaces[1])", "no link leads from one board to another"},
        {"isle.spaces:where('terrain', 'forrest')",
         R"(no space has the terrain "forrest" (did you mean "forest"?))"},
    };
    for (const auto& [body, message] : slips) CHECK_CONTAINS(fault_with_pieces(body), message);
    CHECK_CONTAINS(fault_of_declaring("local d = game.dice.batle", dice_and_maps),
                   R"(:2: there is no die named "batle")");
    CHECK_CONTAINS(fault_of_declaring("game.boards.isle:space('bey')", dice_and_maps),
                   R"(did you mean "bay"?)");
    CHECK_CONTAINS(fault_of_declaring("game.dice.battle:roll()", dice_and_maps),
                   "before any game has begun");
}
