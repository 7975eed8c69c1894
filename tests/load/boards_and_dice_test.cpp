#include "base/text.hpp"
#include "game/counts.hpp"
#include "game/link_check.hpp"
#include "game/listing.hpp"
#include "load/load.hpp"
#include "support/support.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::test {
namespace {

struct LoadedBoard {
    Folder folder;
    Diagnostics found;
    std::optional<Game> game;

    explicit LoadedBoard(const std::string& toml, const Selection& selection = {},
                         const std::string& csv = "") {
        folder.write("game.toml", toml);
        folder.write("map.csv", csv);
        game = load::load_game(folder.path(), selection, found);
        std::erase_if(found.all(),
                      [](const Diagnostic& each) { return each.code == Code::reading; });
        if (!game || found.refused()) return;
        check_links(*game, found);
        check_counts(*game, found);
    }

    const Deck& deck() const { return game->decks.front(); }

    /// "b c>" for a link to b, and a one-way link to c.
    std::string steps(const std::string& id) const {
        REQUIRE(deck().space(id));
        std::vector<std::string> all;
        for (const Link& link : deck().space(id)->links)
            all.push_back(deck().spaces[link.to].id + (link.one_way ? ">" : ""));
        return join(all, " ");
    }

    std::string said() const {
        std::string text;
        for (const Diagnostic& each : found.all()) {
            text += fmt::format("{} {}: {}; {}\n", severity_name(each.severity), name_of(each.code),
                                each.message, each.hint);
        }
        return text;
    }
};

std::string board_of(const std::string& spaces) {
    return "[[board]]\nid = 'm'\nspaces = [\n" + spaces + "]\n";
}

TEST_CASE("links run both ways unless marked, however often they are written") {
    const LoadedBoard map(board_of("{ id = 'a', links = ['b', 'b'], worth = 3 },"
                                   "{ id = 'b', links = 'a, c' }, { name = 'C', one_way = 'a' }"));
    CHECK(map.said() == "");
    CHECK(map.steps("a") == "b");
    CHECK(map.steps("b") == "a c");
    CHECK(map.steps("c") == "a> b");
    CHECK(map.deck().spaces[0].fields.size() == 1);
}

TEST_CASE("a spreadsheet's spaces link by name, and a slip is reported at its cell") {
    const std::string toml = "[[board]]\nid = 'm'\nspaces = 'map.csv'\n";
    const std::string start = "Name,X,Y,Links\nOld Mill,0,0,\nHarbour,2,1.5,";
    const LoadedBoard sound(toml, {}, start + "Old Mill\n");
    CHECK(sound.steps("old-mill") == "harbour");
    CHECK(sound.deck().spaces[1].y == 1.5);

    const LoadedBoard slip(toml, {}, start + "old-mil\n");
    REQUIRE(codes(slip.found) == std::vector<std::string>{"unknown-space"});
    CHECK(slip.found.all()[0].place.cell() == "D3");
    CHECK(slip.found.all()[0].hint == "did you mean \"old-mill\"?");

    const LoadedBoard numbers(toml, {}, "id,links\n1,\"2,3\"\n2,\"3,100\"\n3,\n100,\n");
    CHECK(numbers.steps("1") == "2 3");
    CHECK(numbers.steps("100") == "2");
}

TEST_CASE("spaces take every setting that the note on their reading offers") {
    const std::string toml = "[[board]]\nid = 'm'\n[board.spaces]\nsource = 'map.csv'\n";
    const std::string csv = "id,code\na,7\nb,12\n";
    const LoadedBoard told(toml + "delimiter = 'comma'\nrange = 'A1:B3'\nheader = 1\n"
                                  "count_column = 'none'\ncolumns = { code = 'text' }",
                           {}, csv);
    REQUIRE(told.said() == "");
    CHECK(told.deck().space("a")->value("code").is_text());
    CHECK(LoadedBoard(toml + "count_column = 'code'", {}, csv).found.refused());
}

TEST_CASE("a grid links exactly the cells that touch") {
    for (const auto& [grid, cells, reach] :
         std::vector<std::tuple<std::string, std::size_t, double>>{
             {"shape = 'square', columns = 28, rows = 3", 84, 1},
             {"shape = 'square', columns = 4, rows = 3, diagonals = true", 12, 1.42},
             {"shape = 'hex', columns = 5, rows = 4", 20, 1},
             {"shape = 'hex', radius = 2", 19, 1},
             {"shape = 'hex', radius = 3", 37, 1}}) {
        CAPTURE(grid);
        const LoadedBoard map("[[board]]\nid = 'm'\ngrid = { " + grid + " }");
        CHECK(map.said() == "");
        const std::vector<Space>& spaces = map.deck().spaces;
        REQUIRE(spaces.size() == cells);
        int wrong = 0;
        for (const Space& from : spaces) {
            for (std::size_t to = 0; to < cells; ++to) {
                const double apart = std::hypot(from.x - spaces[to].x, from.y - spaces[to].y);
                const bool touches = apart > 0 && apart < reach + 0.01;
                wrong += touches != (std::ranges::count(from.links, to, &Link::to) == 1);
            }
        }
        CHECK(wrong == 0);
    }
}

TEST_CASE("spaces beside a grid change its cells") {
    const LoadedBoard map(
        "[[board]]\nid = 'm'\ngrid = { shape = 'square', columns = 3, rows = 2, fields.cost = 1 }\n"
        "spaces = [{ id = 'A1', one_way = 'b1', links = 'c2', cost = 4 }, { id = 'b2', count = 0 "
        "}]");
    CHECK(map.said() == "");
    CHECK(map.steps("a1") == "b1> a2 c2");
    CHECK(map.steps("b1") == "c1");
    CHECK(map.deck().space("a1")->value("cost") == 4);
    CHECK(map.deck().space("c2")->value("cost") == 1);
}

TEST_CASE("wrong spaces, grids and faces are refused at their line") {
    const std::string board = "[[board]]\nid = 'm'\n", die = "[[die]]\nid = 'd'\n";
    for (const auto& [toml, said] : std::vector<std::pair<std::string, std::string>>{
             {board + "spaces = [{ id = 'a', links = 'a' }]", "linked to itself"},
             {board + "spaces = [{ id = 'a' }, { id = 'a' }]", "used twice"},
             {board + "spaces = [{ worth = 2 }]", "neither an id nor a name"},
             {board + "spaces = [{ id = 'a', x = 1, y = 1 }, { id = 'b', x = 2 }]", "has no y"},
             {board + "spaces = [{ id = 'a', x = '3mm', y = 1 }]", "without a unit"},
             {board + "spaces = [{ id = 'a', x = nan, y = 1 }]", "not an ordinary number"},
             {board + "spaces = [{ id = 'a', links = [[1]] }]", "list of spaces' ids"},
             {board + "spaces = [{ id = 'a', links = 'b c' }, { id = 'b' }, { id = 'c' }]", "b, c"},
             {board + "spaces = [{ id = 'a', count = 2 }]", "count cannot be 2"},
             {board + "spaces = ['a']", "should be a table"},
             {board + "spaces = []", "has no spaces"},
             {board + "spaces = 12", "a list of spaces"},
             {board + "grid = { shape = 'hex', columns = 101, rows = 100 }", "limit is 10,000"},
             {board + "grid = { shape = 'square', radius = 2 }", "for a hex grid"},
             {board + "grid = { shape = 'hex', rows = 2 }", "columns"},
             {board + "spaces = [{ id = 'z9' }]\ngrid = { shape = 'hex', radius = 1 }", "no cell"},
             {"[[token]]\nid = 't'\nspaces = [{ id = 'a' }]", "only a board"},
             {die + "faces = [1]", "has 1 side"},
             {die + "faces = 6", "should be a list"},
             {die + "faces = [1, true]", "a face cannot be"},
             {die + "faces = [{ value = 1, count = 1001 }]", "1,001 sides"},
             {die + "net = 20\nfaces = [1, 2]", "length of an edge"}}) {
        CAPTURE(toml);
        const LoadedBoard loaded(toml);
        CHECK(loaded.found.refused());
        CHECK_CONTAINS(loaded.said(), said);
        REQUIRE(loaded.found.all().size() == 1);
        CHECK(loaded.found.all()[0].place.line == 3);
    }
}

TEST_CASE("spaces that cannot be reached, and one-way links that are not meant, are found") {
    const std::string ring = "{ id = 'a', links = 'b' }, { id = 'b', links = 'c' },";
    const std::string end = "{ id = 'y', links = 'a' }, { id = 'z', links = 'a' }";
    for (const auto& [spaces, said] : std::vector<std::pair<std::string, std::string>>{
             {"{ id = 'c' }, { id = 'd', links = 'e' }, { id = 'e' },",
              R"(warning unreachable-space: no link leads to "d" or "e")"},
             {"{ id = 'c' }, { id = 'd', one_way = 'a' },", R"(no link leads to "d" from)"},
             {"{ id = 'c', one_way = 'd' }, { id = 'd' },",
              R"(warning one-way-link: after the one-way link from "c" to "d")"},
             {"{ id = 'c', one_way = 'd', links = 'a' }, { id = 'd', links = 'c, a' },",
              R"(is one-way, but "d" also lists it)"},
             {"{ id = 'c', one_way = 'd' }, { id = 'd', one_way = 'c' },", "runs both ways"},
             {"{ id = 'c', link = 'a' },", R"("link" is an ordinary field)"}}) {
        const LoadedBoard map(board_of(fmt::format("{}{}{}", ring, spaces, end)));
        CHECK_CONTAINS(map.said(), said);
        CHECK_MESSAGE(map.found.all().size() == 1, map.said());
    }
    const LoadedBoard listed_twice(
        board_of("{ id = 'a', links = 'b, c, d' }, { id = 'b', links = "
                 "'a, c' }, { id = 'c', links = 'a, b' }, { id = 'd' }"));
    CHECK_CONTAINS(listed_twice.said(), R"(note one-way-link: "a" lists "d")");
}

TEST_CASE("a race, a start, a finish and a board without links are no faults") {
    for (const char* spaces :
         {"{ id = 'a', one_way = 'b' }, { id = 'b', one_way = 'c' }, { id = 'c' }",
          "{ id = 'start', one_way = 'a' }, { id = 'a', links = 'b' }, { id = 'b', links = 'c' },"
          "{ id = 'c', one_way = 'finish' }, { id = 'finish' }",
          "{ id = 'farm' }, { id = 'mine' }"}) {
        CHECK(LoadedBoard(board_of(spaces)).said() == "");
    }
}

TEST_CASE("plain faces are counted together, and a table's count is its sides") {
    const LoadedBoard die("[[die]]\nid = 'd'\ncount = 3\nexpect = 7\n"
                          "faces = [1, -1, 1, 'skull', '', { name = 'Hit', hits = 2, count = 2 }]");
    CHECK(die.said() == "");
    std::string faces;
    for (const Card& face : die.deck().cards) faces += fmt::format("{}x{} ", face.count, face.id);
    CHECK(faces == "2x1 1xminus-1 1xskull 1xblank 2xhit ");
    CHECK(die.deck().cards[1].fields.size() == 1);
    CHECK(die.deck().cards[1].value("value") == -1);
    CHECK(die.game->total() == 0);
    const Value listed = components_json(*die.game, {})["dice"][0];
    CHECK(listed["total"] == 3);
    CHECK(listed["sides"] == 7);
}

TEST_CASE("variants and settings change spaces, links, faces and the number of dice") {
    const std::string toml =
        board_of("{ id = 'a', links = 'b', worth = 1 }, { id = 'b', links = 'c' },"
                 "{ id = 'c', links = 'd' }, { id = 'd', count = 0 }") +
        "expect = 3\n[[die]]\nid = 'd6'\nfaces = [1, 2, 3]\n[variants.v]\n"
        "spaces.'m/b' = { count = 0 }\nspaces.'m/d' = { count = 1, links = 'a' }\n"
        "dice.d6 = { count = 4 }\ndice.'d6/3' = { count = 2 }\n";
    CHECK(LoadedBoard(toml).steps("c") == "b");
    const LoadedBoard varied(toml, {{"v"}, {{"m/a.worth", 9}}});
    CHECK(varied.said() == "");
    CHECK(varied.steps("d") == "a c");
    CHECK(varied.deck().space("a")->value("worth") == 9);
    CHECK(varied.game->deck("d6")->dice.count == 4);
    CHECK(varied.game->deck("d6")->total() == 4);

    CHECK_CONTAINS(LoadedBoard(toml, {{}, {{"m/b.count", 0}}}).said(), "has 2 spaces, but should");
    CHECK_CONTAINS(LoadedBoard(toml, {{}, {{"m/a.wrth", 0}}}).said(), "did you mean \"worth\"");
    CHECK_CONTAINS(LoadedBoard(toml + "spaces.'m/a' = { links = 'q' }").said(), "unknown-space");
    CHECK_CONTAINS(LoadedBoard(toml, {{}, {{"d6/1.count", 0}, {"d6/2.count", 0}}}).said(),
                   "1 side");
}

} // namespace
} // namespace playproof::test
