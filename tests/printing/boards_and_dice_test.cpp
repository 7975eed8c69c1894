#include "base/text.hpp"
#include "layout/layouts.hpp"
#include "printing/print_fixture.hpp"

#include <algorithm>
#include <set>

namespace playproof::test {
namespace {

const std::string with_rules = "players = '2-3'\nrules = 'rules.lua'";

void declare(const PrintedGame& game, const std::string& counters) {
    game.folder.write("rules.lua",
                      counters + "\nfunction play() game:finish { winners = {} } end\n");
}

/// A board of 120 by 100 mm whose x and y are millimetres, with red links.
std::string plotted_board(const std::string& spaces) {
    return "[[board]]\nid = 'm'\nsize = '120x100mm'\nlayout = 'plot.toml'\nspaces = [" + spaces +
           "]\n";
}

void write_plot(const PrintedGame& game) {
    game.folder.write("plot.toml",
                      "[[element]]\ntype = 'map'\nbox = 'trim'\narea = [0, 0, 120, 100]\n"
                      "space_size = '20mm'\nlink_colour = '#ff0000'\nlink_width = '1mm'\n"
                      "space_fill = \"{card.colour or 'white'}\"\n");
}

TEST_CASE("the built-in die prints a short word on a small sticker, and a face's numbers") {
    const PrintedGame game("");
    game.rewrite("[[die]]\nid = 'omen'\nfaces = [{ name = 'Good', count = 4 }, { name = 'Ill', "
                 "count = 4 }]\n"
                 "[[die]]\nid = 'wind'\nfaces = [{ name = 'Calm', steps = 1 }, { name = 'Gale', "
                 "steps = 7 }]");
    game.print({"--only", "stickers", "--strict"});
    const std::string text = game.pdf("stickers").text(1);
    CHECK_CONTAINS(text, "Good");
    CHECK_CONTAINS(text, "steps 7");
}

TEST_CASE("no two sorts of space share a colour on the built-in map") {
    Deck board;
    for (const char* sort : {"town", "ruin", "camp", "mine", "well", "fort", "water"})
        board.spaces.emplace_back().fields.push_back({"terrain", "terrain", sort});
    const std::string layout = layout::map_layout_toml(board);
    const std::size_t start = layout.find("[palette.other]\n");
    std::set<std::string> colours;
    for (const std::string& line :
         split(layout.substr(start, layout.find("\n\n", start) - start), '\n')) {
        if (line.find('#') != std::string::npos) colours.insert(line.substr(line.find('#')));
    }
    CHECK(colours.size() == 6);
}

TEST_CASE("a map puts each space where it is said to be, and draws its links with their arrows") {
    const PrintedGame game("");
    write_plot(game);
    const auto print_with = [&](const std::string& key) {
        game.rewrite(plotted_board("{ name = 'Bay', x = 20, y = 30, " + key +
                                   " = 'hill' },"
                                   "{ name = 'Hill', x = 100, y = 30, colour = '#00ff00' }"));
        game.print({"--only", "boards", "--strict"});
        return game.pdf("boards");
    };
    const Pdf both_ways = print_with("links");
    const Point bay = place_of_word(both_ways.words(1), "Bay").centre();
    const Raster page = both_ways.raster(1, 100);
    const Rect hill = page.extent_of(0x00FF00).value(), link = page.extent_of(0xFF0000).value();
    CHECK(close_to(hill.centre().x - bay.x, 80_mm, 0.6_mm));
    CHECK(close_to(link.x - bay.x, 10_mm, 0.6_mm));
    CHECK(close_to(link.width, 60_mm, 0.8_mm));
    CHECK(link.height < 1.3_mm);

    const Raster arrow = print_with("one_way").raster(1, 100);
    CHECK(arrow.at({link.right() - 3_mm, link.centre().y + 1_mm}).is(0xFF0000));
    CHECK_FALSE(arrow.at({link.x + 3_mm, link.centre().y + 1_mm}).is(0xFF0000));
}

TEST_CASE("a link bends round a space, and what cannot be drawn clearly is reported") {
    const PrintedGame game(
        plotted_board("{ id = 'a', x = 20, y = 50, links = 'b, c' },"
                      "{ id = 'b', x = 60, y = 50 }, { id = 'c', x = 100, y = 50 }"));
    write_plot(game);
    game.print({"--only", "boards", "--strict"});
    CHECK(game.pdf("boards").raster(1, 100).extent_of(0xFF0000).value().height > 11_mm);

    std::string wall = "{ id = 'a', x = 20, y = 50, links = 'b, w0, w1, w2, w3, w4' }, { id = 'b', "
                       "x = 100, y = 50 }";
    for (int at = 0; at < 5; ++at)
        wall += fmt::format(",{{ id = 'w{}', x = 60, y = {} }}", at, 10 + at * 20);
    for (const auto& [spaces, said] : std::vector<std::pair<std::string, std::string>>{
             {wall, R"(from "a" to "b" runs through "w2")"},
             {"{ id = 'a', x = 20, y = 50 }, { id = 'b', x = 32, y = 62 }",
              R"("a" and "b" overlap)"},
             {"{ id = 'a', x = 20, y = 50 }, { id = 'b', x = 113, y = 50 }",
              "outside the map's box"}}) {
        game.rewrite(plotted_board(spaces));
        CHECK_CONTAINS(
            only_finding(game.attempt({"--only", "boards"}), 0, "crowded-spaces")["message"].text(),
            said);
    }
}

TEST_CASE("the built-in map is clean for any arrangement, and translates its spaces") {
    const PrintedGame game(
        "[[board]]\nid = 'one'\nspaces = [{ name = 'Mill', worth = 7, terrain = 'hill' }]\n"
        "[[board]]\nid = 'row'\nspaces = [{ id = 'a', x = 0, y = 5 }, { id = 'b', x = 900, y = 5 "
        "}]\n"
        "[[board]]\nid = 'hexes'\ngrid = { shape = 'hex', radius = 4 }\n"
        "[[board]]\nid = 'squares'\ngrid = { shape = 'square', columns = 12, rows = 1 }\n",
        "languages = ['en', 'fr']");
    game.folder.write("lang/fr.toml",
                      "[cards.'one/mill']\nname = 'Moulin'\n[values.terrain]\nhill = 'colline'\n"
                      "[game]\nname = 'Essai'\n[decks]\none = 'Un'\nrow = 'Rang'\n"
                      "hexes = 'Hexagones'\nsquares = 'Cases'\n");
    CHECK(game.print({"--only", "boards", "--strict", "--lang", "fr"})["findings"].list().empty());
    const std::string text = game.pdf("boards").text();
    for (const char* part : {"Moulin", "colline", "worth 7", "e5", "l1"})
        CHECK_CONTAINS(text, part);
}

TEST_CASE("a track runs as far as the rules' counter does, at the player count that needs most") {
    const PrintedGame game("[[board]]\nid = 'life'\ntrack = 'life'\n", with_rules);
    for (const std::string route : {"snake", "rows", "border"}) {
        CAPTURE(route);
        declare(
            game,
            "game:counter_each('life', { min = 101, start = 105, max = 100 + 7 * #game.players })");
        game.folder.write("own.toml",
                          "extends = 'track'\n[[element]]\nid = 'track'\nroute = '" + route + "'");
        game.rewrite("[[board]]\nid = 'life'\ntrack = 'life'\nlayout = 'own.toml'\n", with_rules);
        game.print({"--only", "boards", "--strict"});
        const std::vector<Word> words = game.pdf("boards").words(1);
        CHECK(std::ranges::count(words, "122", &Word::text) == 0);
        int jumps = 0;
        for (int step = 101; step < 121; ++step) {
            const Point from = place_of_word(words, std::to_string(step)).centre();
            const Point to = place_of_word(words, std::to_string(step + 1)).centre();
            jumps += !close_to(from.x, to.x, 1_mm) && !close_to(from.y, to.y, 1_mm);
        }
        CHECK((jumps > 0) == (route == "rows"));
    }
}

TEST_CASE("a track that is not a rectangle keeps its steps inside the cut") {
    for (const std::string cut : {"shape = 'round'", "outline = 'shield'"}) {
        const PrintedGame game("[[board]]\nid = 'life'\ntrack = 'life'\nsize = '150mm'\n" + cut,
                               with_rules);
        declare(game, "game:counter_each('life', { max = 29 })");
        CHECK(game.print({"--only", "boards", "--strict"})["findings"].list().empty());
    }
}

TEST_CASE("a track for a counter that cannot have one is refused where it is named") {
    const PrintedGame game("[[board]]\nid = 'b'\ntrack = 'score'\n", with_rules);
    for (const auto& [counters, said] : std::vector<std::pair<std::string, std::string>>{
             {"game:counter('scores', { max = 9 })", "declare no such counter"},
             {"game:counter('score')", "has no max"},
             {"game:counter('score', { start = false })", "true or false"},
             {"game:counter('score', { max = 1000 })", "at most 1,000 steps"}}) {
        declare(game, counters);
        const Value finding = only_finding(game.attempt({}, "check"), 2, "unknown-counter");
        CHECK_CONTAINS(finding["message"].text(), said);
        CHECK(finding["line"] == 8);
    }
    declare(game, "error('broken')");
    CHECK_CONTAINS(only_finding(game.attempt(), 1, "unknown-counter")["message"].text(),
                   "rules fail");
    for (const char* command : {"check", "build"}) {
        const Value told = game.attempt({}, command).json();
        CHECK_FALSE(test::findings(told, "script-error").empty());
        CHECK(test::findings(told, "unknown-counter").empty());
    }
    // The components that have no track are still checked.
    game.folder.write("game.toml", game.folder.read("game.toml") +
                                       "\n[[deck]]\nid = 'd'\ncards = [{ text = ':swrod:' }]");
    for (const char* command : {"check", "build"}) {
        const Value told = game.attempt({}, command).json();
        CHECK(test::findings(told, "unknown-icon").size() == 1);
        CHECK(test::findings(told, "unknown-counter").empty());
    }
    game.rewrite("[[board]]\nid = 'b'\n", with_rules);
    game.print({"--only", "boards"});
}

std::string dice_of(const std::string& last_face) {
    return "[[die]]\nid = 'd'\nname = 'Fate'\ncount = 2\nfaces = ['Aa', 'Aa', 'Bb', 'Cc', 'Dd', '" +
           last_face + "']\n";
}

TEST_CASE("dice print as stickers and nets, and only what changed is printed again") {
    const PrintedGame game(dice_of("Ee"));
    game.print({"--strict"});
    for (const char* part : {"stickers", "nets"}) {
        CHECK(occurrences(game.pdf(part).text(), "Aa") == 4);
        CHECK(occurrences(game.pdf(part).text(), "Ee") == 2);
    }
    CHECK_CONTAINS(game.pdf("cover").text(), "Fate 2 6 sides");
    CHECK(game.print({"--since", "out"})["put_in"].list().empty());

    game.rewrite(dice_of("Ff"));
    const Value changes = game.print({"--since", "out"});
    REQUIRE(changes["put_in"].list().size() == 2);
    CHECK(changes["put_in"][1]["id"] == "net");
    CHECK(occurrences(game.pdf("stickers").text(), "Aa") == 0);
    CHECK(occurrences(game.pdf("nets").text(), "Ff") == 2);
}

TEST_CASE("every usual net fits A4 and Letter, and a die without one says so") {
    std::string dice;
    for (const int sides : {2, 3, 4, 5, 6, 7, 8, 10, 12, 20}) {
        dice += fmt::format("[[die]]\nid = 'd{}'\nfaces = [", sides);
        for (int face = 1; face <= sides; ++face) dice += fmt::format("{},", face);
        dice += "]\n";
    }
    const PrintedGame game(dice);
    for (const char* paper : {"a4", "letter"}) {
        const Run run = game.attempt({"--only", "nets", "--strict", "--paper", paper});
        CHECK(only_finding(run, 0, "no-net")["deck"] == "d7");
        CHECK(run.json()["files"][0]["pieces"] == 9);
    }
    game.rewrite(dice_of("Ee") + "net = '90mm'\n");
    CHECK_CONTAINS(only_finding(game.attempt(), 1, "card-too-large")["message"].text(),
                   "the net of");
}

TEST_CASE("an export names the dice that it leaves out") {
    const PrintedGame game(numbered_deck("c", 1, with_backs) + dice_of("Ee"));
    const auto left_out = [&](const char* target) {
        return only_finding(game.attempt({"--to", target, "--dpi", "30"}, "export"), 0,
                            "not-exported")["message"]
            .text();
    };
    CHECK_CONTAINS(left_out("screentop"), "the die \"d\"");
    CHECK_CONTAINS(left_out("png"), "the net of \"d\"");
    CHECK_CONTAINS(game.folder.read("out/png/index.csv"), "d,ee");
}

TEST_CASE("the rulebook counts and quotes spaces and faces") {
    const PrintedGame game(
        "[[board]]\nid = 'm'\nspaces = [{ id = 'a', kind = 'hill', worth = 41 }, { id = 'b' }, "
        "{ id = 'c', kind = 'hill' }]\n" +
            dice_of("Ee"),
        "rulebook = 'rules.md'");
    game.folder.write("rules.md", "Has {count.m} {count.m.spaces} {count.m.kind.hill} {m/a.worth} "
                                  "{count.d} {count.d.sides} {count.d/aa} {d/bb.value}.\n");
    game.print({"--only", "rulebook", "--strict"});
    CHECK_CONTAINS(game.pdf("rulebook").text(), "Has 1 3 2 41 2 6 2 Bb.");
}

} // namespace
} // namespace playproof::test
