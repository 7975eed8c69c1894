#include "exported.hpp"

#include <algorithm>

using namespace playproof;
using namespace playproof::test;

namespace {

Value ordered(const Numbered& game, const std::string& target = "gamecrafter",
              const std::vector<std::string>& flags = {}) {
    const Run done = game.run(target, flags);
    REQUIRE_MESSAGE(done.exit_code == 0, done.out);
    return done.json();
}

Value line_for(const Value& lines, const std::string& what, const char* key = "what") {
    for (const Value& line : lines.list()) {
        if (line[key] == what) return line;
    }
    return {};
}

std::string pixels_in(const fs::path& file) {
    return run({"identify", "-ping", "-format", "%wx%h", "-"}, {}, read_bytes(file)).out;
}

constexpr const char* with_rules = "[game]\nname = 'Harbour'\nrulebook = 'rules.md'\n";

} // namespace

TEST_CASE("each component becomes the product of its kind, shape and size") {
    struct Case {
        const char *kind, *size, *shape, *product, *pixels;
    };
    const Case cases[] = {
        {"deck", "1.25x1.75in", "card", "MicroDeck", "450x600"},
        {"deck", "2.5x1.75in", "card", "MiniDeck", "600x825"},
        {"deck", "2.2x3.43in", "card", "USGameDeck", "750x1125"},
        {"deck", "70mm", "card", "EuroSquareDeck", "900x900"},
        {"deck", "2.5in", "card", "SmallSquareDeck", "825x825"},
        {"deck", "3.5in", "round", "CircleDeck", "1125x1125"},
        {"deck", "3.75in", "hex", "HexDeck", "1200x1050"},
        {"deck", "3.25x3.75in", "hex", "HexDeck", "1200x1050"},
        {"token", "3.75in", "hex", "LargeHexTile", "1200x1050"},
        {"token", "1.25in", "hex", "MiniHexTile", "450x450"},
        {"token", "2.5in", "square", "MediumSquareTile", "825x825"},
        {"token", "19mm", "round", "MediumCircleChit", "300x300"},
        {"token", "2x1in", "oblong", "DominoChit", "375x675"},
        {"board", "8x4in", "oblong", "DominoBoard", "1275x2475"},
        {"aid", "8x4in", "card", "DominoMat", "1275x2475"},
    };
    std::string more;
    for (const Case& each : cases) {
        const std::string cards =
            each.kind == std::string("deck") ? "\ncards = [{ id = 'a' }]" : "";
        more += tinted(each.kind, fmt::format("c{}", &each - cases), each.size,
                       fmt::format("shape = '{}'{}", each.shape, cards));
    }
    const Numbered game(1, "poker", more);
    const Value index = ordered(game);
    for (const Case& each : cases) {
        CAPTURE(each.product);
        const std::string id = fmt::format("c{}", &each - cases);
        CHECK(line_for(index["order"], id)["product"] == each.product);
        const Value line = line_for(index["cards"], id, "deck");
        const Image front(game.file("gamecrafter", line["front"]));
        CHECK(fmt::format("{}x{}", front.width, front.height) == each.pixels);
        // A hex's points are at the left and right, and every shape has its bleed there.
        CHECK(front.at(0.02, 0.5) == front_of(1));
        const bool is_token = each.kind == std::string("token");
        CHECK(Image(game.file("gamecrafter", line["back"])).at(0.5, 0.5) ==
              (is_token ? front_of(1) : std::vector{255, 255, 255, 255}));
    }
    CHECK(index["left_out"].list().empty());
    CHECK(line_for(index["order"], "box")["product"] == "MediumStoutBox");
    CHECK(pixels_in(game.folder / "gamecrafter/box-top.png") == "3675x4575");
}

TEST_CASE("what the vendor cannot make is named, with the nearest size, and stops nothing") {
    const Numbered game(1, "poker",
                        tinted("token", "gem", "24mm") + tinted("board", "map", "200x210mm") +
                            "[[die]]\nid = 'd8'\nfaces = [1, 2, 3, 4, 5, 6, 7, 8]\n"
                            "[[die]]\nid = 'd3'\ncount = 2\nfaces = [1, 2, 3]\n");
    const Value index = ordered(game, "gamecrafter", {"--strict"});
    CHECK(index["left_out"].list().size() == 3);
    const Value::List notes = findings(index, "not-exported");
    REQUIRE(notes.size() == 3);
    CHECK_CONTAINS(notes[0]["hint"].text(), "size = \"1in\"");
    CHECK_CONTAINS(notes[1]["hint"].text(), "size = \"8x8in\"");
    for (const char* part :
         {"PokerDeck,1,d,", "CustomColorD6,2,d3,", ",0,gem,", ",0,map,", ",0,d8,"})
        CHECK_CONTAINS(game.folder.read("gamecrafter/order.csv"), part);
    const auto side = [&](int n) {
        return game.folder.read(fmt::format("gamecrafter/d3/side-{}.png", n));
    };
    CHECK(side(1) == side(4));
    CHECK(side(1) != side(2));
    CHECK(pixels_in(game.folder / "gamecrafter/d3/side-6.png") == "180x180");
}

TEST_CASE("a folding board has no back, and says so") {
    const Numbered game(1, "poker", tinted("board", "map", "18x9in", "back = 'back.toml'"));
    const Value index = ordered(game, "gamecrafter", {"--deck", "map"});
    CHECK(index["order"].list().size() == 1);
    CHECK(index["cards"][0]["back"].is_nothing());
    CHECK(pixels_in(game.file("gamecrafter", index["cards"][0]["front"])) == "2775x5475");
    CHECK_CONTAINS(index["left_out"][0]["why"].text(), "the back of \"map\"");
}

TEST_CASE("no picture has more than 99 copies, and none is lost") {
    for (const int count : {99, 100, 198, 250}) {
        const Numbered game(1, "poker",
                            tinted("token", "gem", "0.5in", fmt::format("count = {}", count)));
        const Value index = ordered(game, "gamecrafter", {"--deck", "gem", "--strict"});
        std::int64_t copies = 0;
        for (const Value& line : index["cards"].list()) {
            CHECK(line["count"].whole() <= 99);
            CHECK(line["front"].text().ends_with("[face," + line["count"].to_text() + "].png"));
            copies += line["count"].whole();
        }
        CHECK(copies == count);
        CHECK(index["order"][0]["pieces"] == count);
        CHECK(std::ssize(index["files"].map()) == 2 * ((count + 98) / 99) + 2);
        CHECK(findings(index, "split-order").size() == (count > 99 ? 1 : 0));
    }
}

TEST_CASE("no project has more than 612 cards, and one that fits keeps its folder") {
    const auto deck_of = [](int gems) {
        return tinted("deck", "big", "poker",
                      fmt::format("back = 'back.toml'\ncards = [{{ id = 'a', count = 600 }}, "
                                  "{{ id = 'b', count = {} }}]",
                                  gems));
    };
    const Numbered game(1, "poker", deck_of(12));
    CHECK(ordered(game, "makeplayingcards")["files"].find("big/fronts/612-b.png"));
    game.write(1, "poker", deck_of(20));
    const Value index = ordered(game, "makeplayingcards", {"--deck", "big", "--strict"});
    const auto files_in = [&](const char* folder) {
        return std::ranges::count_if(game.folder.files(), [&](const std::string& name) {
            return name.starts_with(std::string("makeplayingcards/big/") + folder);
        });
    };
    CHECK(files_in("project-1/fronts/") == 612);
    CHECK(files_in("project-2/backs/") == 8);
    CHECK(files_in("") == 2 * 620);
    CHECK(index["cards"][2]["front"] == "big/project-2/fronts/001-b.png");
    CHECK(index["order"][1]["pieces"] == 8);
    CHECK(findings(index, "split-order").size() == 1);
}

TEST_CASE("the box is the smallest that holds the cards and the booklet") {
    struct Case {
        int cards;
        const char *size, *rules, *box, *pixels;
    };
    for (const Case& each : {Case{36, "poker", "", "PokerTuckBox36", "2100x1800"},
                             Case{36, "poker", with_rules, "PokerTuckBox54", "2325x1950"},
                             Case{50, "bridge", "", "BridgeTuckBox54", "2175x1800"},
                             Case{41, "tarot", "", "TarotTuckBox90", "3000x2475"}}) {
        const Numbered game(1);
        game.folder.write("rules.md", "# Harbour\n\nDraw a card.\n");
        game.folder.write(
            "game.toml",
            each.rules + tinted("deck", "d", each.size,
                                fmt::format("cards = [{{ id = 'a', count = {} }}]", each.cards)));
        const Value index = ordered(game);
        CHECK(line_for(index["order"], "box")["product"] == each.box);
        CHECK(pixels_in(game.folder / "gamecrafter/box.png") == each.pixels);
        const Value booklet = line_for(index["order"], "rulebook");
        CHECK(booklet["product"] == (*each.rules ? Value("SmallBooklet") : Value()));
        if (booklet.is_nothing()) continue;
        const auto page = [&](int n) {
            return game.folder / fmt::format("gamecrafter/booklet_pages/page-{:02}.png", n);
        };
        CHECK(pixels_in(page(4)) == "825x1125");
        CHECK(read_bytes(page(1)) != read_bytes(page(4)));
        CHECK_FALSE(fs::exists(page(5)));
    }
}

TEST_CASE("a shipped game's order has its booklet and its box") {
    const Folder out;
    const Value index = run_playproof({"export", repository() / "cards/adventure-caddie", "--to",
                                       "gamecrafter", "--strict", "--json", "-o", out.path()})
                            .json();
    CHECK(line_for(index["order"], "rulebook")["product"].to_text().ends_with("Booklet"));
    CHECK_FALSE(line_for(index["order"], "box").is_nothing());
    CHECK(index["remarks"].is_nothing());
}

TEST_CASE("a broken rulebook, or a game too large for any box, leaves the rest of the order") {
    const Numbered game(1);
    game.folder.write("rules.md", "There are {count.nothing} of them.\n");
    game.folder.write("game.toml", with_rules + tinted("deck", "d", "jumbo",
                                                       "cards = [{ id = 'a', count = 1500 }]"));
    const Value index = ordered(game);
    CHECK(index["order"].list().size() == 1);
    CHECK_CONTAINS(line_for(index["left_out"], "rulebook")["why"].to_text(), "nothing");
    CHECK_FALSE(line_for(index["left_out"], "box").is_nothing());
}
