#include "base/text.hpp"
#include "game/outline.hpp"
#include "printing/print_fixture.hpp"

#include <algorithm>
#include <regex>

using namespace playproof;
using namespace playproof::test;

namespace {

constexpr unsigned front_colour = 0xFFE0A0, back_colour = 0xC0E0FF;

/// One design called `id`, with the layout that shows its name.
std::string part(const std::string& kind, const std::string& id, const std::string& keys) {
    return fmt::format("[[{0}]]\nid = '{1}'\nname = '{1}'\nlayout = 'front.toml'\n{2}\n", kind, id,
                       keys);
}

Pdf printed(const PrintedGame& game, const std::string& name, std::vector<std::string> flags = {}) {
    flags.insert(flags.end(), {"--only", name});
    game.print(flags);
    return game.pdf(name);
}

/// Its toe points right. The name fits in its leg.
const std::string boot_keys =
    "outline = [[0, 0], [4, 0], [4, 3], [6, 3], [6, 5], [0, 5]]\nsize = '60mm'\n";

Size outline_size(const std::string& keys, const std::string& svg = "") {
    const PrintedGame game(part("token", "t", keys));
    game.folder.write("cut.svg", svg);
    return load_or_fail(game.folder.path()).decks.front().size;
}

bool is_size(Size size, Size wanted) {
    return close_to(size.width, wanted.width, 0.02_mm) &&
           close_to(size.height, wanted.height, 0.02_mm);
}

} // namespace

TEST_CASE("rectangular tiles have ticks in the margin, and no line on their edges") {
    const PrintedGame game(part("token", "t", "shape = 'square'\nsize = '40mm'\ncount = 8"));
    const Raster page = printed(game, "tokens").raster(1, 300);
    const Rect block = page.extent_of(front_colour)->grown(-1.5_mm);
    CHECK(close_to(block.width, 40_mm * 4 + 9_mm));
    const auto darkest_across = [&](const Raster& raster, Length x, Length y) {
        int least = 255;
        for (int step = -3; step <= 3; ++step)
            least = std::min(least, raster.at({x + 0.08_mm * step, y}).red);
        return least;
    };
    for (const Length x : {block.x, block.x + 40_mm, block.x + 43_mm, block.right()}) {
        CHECK(darkest_across(page, x, block.y - 3_mm) < 128);
        for (const Length down : {0.3_mm, 20_mm, 39.7_mm})
            CHECK(darkest_across(page, x, block.y + down) > 250);
    }
    const Raster lined = printed(game, "tokens", {"--marks", "lines"}).raster(1, 300);
    CHECK(darkest_across(lined, block.x, block.y + 20_mm) < 128);
}

TEST_CASE("hexes nest with no paper between them, until a gap is asked for") {
    const PrintedGame game(part("token", "h", "shape = 'hex'\nsize = '40mm'\ncount = 2"));
    const auto step = [&](const std::vector<std::string>& flags) {
        const std::vector<Word> words = printed(game, "tokens", flags).words(1);
        std::vector<Rect> names;
        for (const Word& word : words) {
            if (word.text == "h") names.push_back(word.box);
        }
        REQUIRE(names.size() == 2);
        return 1_mm * std::hypot((names[0].x - names[1].x).mm(), (names[0].y - names[1].y).mm());
    };
    CHECK(close_to(step({}), 34.64_mm, 0.05_mm));
    CHECK(close_to(step({"--gap", "4mm"}), 38.64_mm, 0.05_mm));
}

TEST_CASE("an outline's bleed follows it, and its back is its mirror image in every mode") {
    const PrintedGame game(part("token", "t", boot_keys + with_backs));
    for (const std::string mode : {"long", "short", "fold"}) {
        CAPTURE(mode);
        const Pdf pdf = printed(game, "tokens", {mode == "fold" ? "--sides" : "--flip", mode});
        const Size paper = pdf.page_size(1);
        const Raster front = pdf.raster(1, 100);
        const Raster back = pdf.raster(pdf.page_count(), 100);
        const Rect ink = *front.extent_of(front_colour);
        CHECK((close_to(ink.width, 63_mm, 0.6_mm) && close_to(ink.height, 53_mm, 0.6_mm)));
        // In the leg's bleed, past it, and in the toe.
        for (const auto& [x, y, is_inked] :
             {std::tuple{42.3_mm, 10_mm, true}, {44_mm, 10_mm, false}, {55_mm, 45_mm, true}}) {
            const Point at{ink.x + x, ink.y + y};
            CHECK(front.at(at).is(front_colour) == is_inked);
            const Point behind =
                mode == "long" ? Point{paper.width - at.x, at.y} : Point{at.x, paper.height - at.y};
            CHECK(back.at(behind).is(back_colour) == is_inked);
        }
    }
}

TEST_CASE("the safe zone and the cutter follow an outline") {
    const PrintedGame game(part("token", "t", boot_keys));
    game.print({"--strict", "--only", "tokens"});
    REQUIRE(game.attempt({"--to", "cutter"}, "export").exit_code == 0);
    const std::string cuts = game.folder.read("out/cutter/sheet-1.svg");
    CHECK(occurrences(cuts.substr(cuts.find("id=\"cut\"")), " L") == 5);
    // Both ends of the name are on the arms of a U.
    game.rewrite("[[token]]\nid = 't'\nname = 'A long long name'\nlayout = 'front.toml'\n"
                 "size = '30mm'\noutline = 'M0 0H14V20H16V0H30V30H0Z'");
    CHECK_CONTAINS(only_finding(game.attempt(), 0, "outside-safe-zone")["message"].text(),
                   "runs past the cut");
}

TEST_CASE("an outline keeps its proportions, or takes its size from its SVG") {
    CHECK(is_size(outline_size("outline = 'triangle'\nsize = '40mm'"), {40_mm, 34.64_mm}));
    CHECK(is_size(outline_size("outline = 'triangle'\nsize = '40x20mm'"), {40_mm, 20_mm}));
    CHECK(is_size(outline_size("outline = 'M0 0h1v2z'"), {10_mm, 20_mm}));
    const auto of_svg = [](const std::string& content) {
        return outline_size("outline = 'cut.svg'",
                            "<svg xmlns='http://www.w3.org/2000/svg' width='10cm' height='10cm' "
                            "viewBox='0 0 200 200'>" +
                                content + "</svg>");
    };
    CHECK(is_size(
        of_svg("<circle cx='50' cy='50' r='20'/><rect x='50' y='40' width='60' height='9'/>"),
        {40_mm, 20_mm}));
    CHECK(is_size(of_svg("<g transform='translate(90,0) rotate(90)'><rect width='40' height='20' "
                         "transform='scale(2 1)' style='fill:none'/></g>"),
                  {10_mm, 40_mm}));
    CHECK(is_size(
        of_svg("<rect width='200' height='200'/><text>a</text><defs><circle r='900'/></defs>"
               "<g id='cut' display='none'><polygon points='0,0 60,0 0,30'/></g>"),
        {30_mm, 15_mm}));
}

TEST_CASE("one picture on both sides of an outline is mirrored behind") {
    const PrintedGame game("[[token]]\nid = 't'\nlayout = 'a.svg'\nback = 'a.svg'\n" + boot_keys);
    game.folder.write("a.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 60 50'>"
                               "<rect width='60' height='50' fill='#c0e0ff'/>"
                               "<rect x='10' y='10' width='9' height='9' fill='#ffe0a0'/></svg>");
    const Pdf pdf = printed(game, "tokens");
    const Rect front = *pdf.raster(1, 100).extent_of(front_colour);
    const Rect back = *pdf.raster(2, 100).extent_of(front_colour);
    CHECK(close_to(front.x, pdf.page_size(2).width - back.right(), 0.5_mm));
}

TEST_CASE("an outline is read from an SVG as drawing programs save it") {
    const auto outline = [](const std::string& content) {
        const PrintedGame game(part("token", "t", "outline = 'cut.svg'"));
        game.folder.write("cut.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='100mm' "
                                     "height='100mm' viewBox='0 0 100 100'>" +
                                         content + "</svg>");
        return load_or_fail(game.folder.path()).decks.front();
    };
    const std::string body = "<rect x='10' y='10' width='40' height='20' ";
    const std::string eye = "<circle cx='20' cy='20' r='4' ";
    const std::string page = "<rect width='100' height='100' ";
    const std::string styles =
        "<style>.line{fill:none;stroke:red}.off{display:none}.odd{fill-rule:evenodd}</style>";
    const std::vector<std::pair<std::string, std::size_t>> drawings{
        {body + "class='line'/>" + eye + "class='line'/>", 2},
        {"<path class='odd' d='M10 10h40v20h-40z M15 15h9v9h-9z'/>", 2},
        {body + "/>" + page + "class='off'/>", 1},
        {body + "/>" + page + "visibility='hidden'/>" + page + "opacity='0'/><text/>", 1},
        {body + "/>" + page + "fill-opacity='0'/>" + page + "fill='none'/>", 1},
        {body + "class='line'/>" + eye + "/>", 1},
        {"<g id='cut'>" + body + "/>" + eye + "class='line'/></g>", 2},
        {"<g id='cut'>" + body + "class='line'/>" + eye + "/></g>", 2},
        {page + "/>" + body + "id='cut_1_'/>", 1},
        {page + "/>" + body + "id='a' data-name='Cut line'/>", 1},
        {page + "/>" + body + "id='CutContour'/>" + eye + "id='cut2'/>", 1}};
    for (const auto& drawing : drawings) {
        CAPTURE(drawing.first);
        const Deck deck = outline(styles + drawing.first);
        CHECK(is_size(deck.size, {40_mm, 20_mm}));
        CHECK(deck.shape.outline()->path.flattened().size() == drawing.second);
    }
}

TEST_CASE("art in the outline's own SVG meets the cut, and the cut line is not printed") {
    for (const std::string keys : {"layout = 'a.svg'\nback = 'a.svg'",
                                   "standee = true\ncards = [{ name = 'A', art = 'a.svg' }]"}) {
        CAPTURE(keys);
        const PrintedGame game("[[token]]\nid = 't'\noutline = 'a.svg'\nsize = '60mm'\n" + keys);
        game.folder.write("a.svg",
                          "<svg xmlns='http://www.w3.org/2000/svg' width='300' height='100' "
                          "viewBox='-20 0 200 100'>"
                          "<rect x='90' y='30' width='50' height='50' fill='#c0e0ff'/>"
                          "<rect x='105' y='45' width='5' height='5' fill='#ffe0a0'/>"
                          "<path id='cut' d='M100 40h30v20h-30z' fill='none' stroke='#f00' "
                          "stroke-width='2'/></svg>");
        CHECK(game.print({"--only", "tokens"})["findings"].list().empty());
        const Pdf pdf = game.pdf("tokens");
        const Raster page = pdf.raster(1, 150);
        CHECK_FALSE(page.extent_of(0xFF0000));
        // A standee's back lies above its front, so its spot is in the same column.
        const Rect art = *page.extent_of(back_colour), spot = *page.extent_of(front_colour);
        CHECK(close_to(spot.width, 10_mm, 0.4_mm));
        CHECK(close_to(spot.x, art.centre().x - 20_mm, 0.4_mm));
        if (pdf.page_count() == 1) continue;
        CHECK(close_to(spot.y, art.centre().y - 10_mm, 0.4_mm));
        CHECK(close_to(pdf.raster(2, 150).extent_of(front_colour)->right(),
                       pdf.page_size(2).width - spot.x, 0.4_mm));
    }
}

TEST_CASE("the frame of a board follows its cut, and its content stays inside") {
    for (const std::string cut : {"shape = 'round'", "shape = 'hex'", "outline = 'heart'"}) {
        for (const std::string content :
             {"name = 'A long name for a bay'\ntext = 'Ships are safe here.'\n"
              "fields = { cost = 2, icon = 'sword', value = 1 }",
              "grid = { shape = 'hex', radius = 1 }"}) {
            CAPTURE(cut);
            CAPTURE(content);
            const PrintedGame game(
                fmt::format("[[board]]\nid = 'b'\nsize = '150mm'\n{}\n{}", cut, content));
            const Raster page = printed(game, "boards", {"--strict"}).raster(1, 100);
            constexpr unsigned frame = 0x3B4A63;
            const Rect ink = *page.extent_of(frame);
            // Coming in from each corner, the first that is printed is the frame.
            for (const Point corner : {Point{ink.x, ink.y}, Point{ink.right(), ink.bottom()}}) {
                const auto along = [&](double share) {
                    return page.at({corner.x + (ink.centre().x - corner.x) * share,
                                    corner.y + (ink.centre().y - corner.y) * share});
                };
                double share = 0;
                while (share < 1 && along(share).is(0xFFFFFF)) share += 0.002;
                CHECK(along(share + 0.04).is(frame));
            }
        }
    }
}

TEST_CASE("backs that are printed elsewhere leave the plain sheets one-sided") {
    const std::string disc = part("board", "disc", "size = '170x200mm'");
    const std::string labels =
        "\ntemplate = { paper = 'a4', size = '20mm', columns = 2, rows = 2, sticky = true }";
    const std::vector<std::tuple<std::string, std::string, int>> games{
        {"boards", disc + part("board", "m", with_backs + "\npanels = '2x1'"), 5},
        {"boards", disc + part("board", "m", with_backs + "\nsize = '300x250mm'"), 5},
        {"tokens", part("token", "a", "") + part("token", "b", with_backs + labels), 2}};
    for (const auto& [name, components, pages] : games) {
        const PrintedGame game(components);
        CHECK(printed(game, name).page_count() == pages);
        CHECK(printed(game, name, {"--sides", "fold"}).page_count() == pages);
    }
    // This has no back, and would not fit on half of the sheet.
    const PrintedGame game(part("token", "a", with_backs) + part("token", "b", "size = '170mm'"));
    CHECK(printed(game, "tokens", {"--sides", "fold"}).page_count() == 2);
}

TEST_CASE("the cover does not have two-sided tiles glued to card") {
    const PrintedGame game(part("token", "t", with_backs));
    game.print();
    CHECK_CONTAINS(game.pdf("cover").text(), "Use card stock.");
    CHECK_FALSE(contains(game.pdf("cover").text(), "thick card"));
    game.print({"--sides", "fronts"});
    CHECK_CONTAINS(game.pdf("cover").text(), "thick card");
}

TEST_CASE("a hole in an outline is left white") {
    const PrintedGame game(
        part("token", "t", "outline = 'M0 0H6V6H0Z M2 2H4V4H2Z'\nsize = '60mm'"));
    const Raster page = printed(game, "tokens").raster(1);
    CHECK(page.at(page.extent_of(front_colour)->centre()).is(0xFFFFFF));
}

TEST_CASE("the built-in layouts stay inside every named outline, on both sides") {
    std::string text;
    for (const std::string& name :
         split("triangle diamond pentagon octagon star heart shield meeple", ' ')) {
        text +=
            fmt::format("[[token]]\nid = '{0}'\noutline = '{0}'\nsize = '30mm'\nback = 'plain'\n"
                        "cards = [{{ name = 'Ace', value = 3 }}, {{ icon = 'sword' }}]\n"
                        "[[token]]\nid = 'up-{0}'\noutline = '{0}'\nstandee = true\n"
                        "cards = [{{ name = 'Ace', icon = 'sword' }}]\n",
                        name);
    }
    // This one is too thin to have a safe zone.
    text += "[[token]]\nid = 'bend'\noutline = 'M0 0H40V2H2V40H0Z'\nsize = '40mm'\nback = 'plain'";
    PrintedGame(text).print({"--strict", "--only", "tokens"});
}

TEST_CASE("a mistake in a part's keys is refused at its line") {
    std::string scribble = "M0 0";
    for (int step = 0; step < 500; ++step)
        scribble += fmt::format("L{} {}", step * 37 % 101, step * step % 103);
    const std::string grid = "template = { paper = 'a4', size = '60mm', rows = 2, ";
    const std::vector<std::array<std::string, 3>> mistakes{
        {"outline = 'meple'", "bad-outline", "meeple"},
        {"outline = 'M0 0H9'", "bad-outline", "encloses nothing"},
        {"outline = []", "bad-outline", "encloses nothing"},
        {"outline = 'M0 0H1V1Z M5 5H6V6Z'", "bad-outline", "2 pieces"},
        {"outline = [[0, 0], [1], [1, 1]]", "bad-outline", "two numbers"},
        {"outline = 'ship.png'", "bad-outline", "pixels"},
        {"outline = 'broken.svg'", "bad-outline", "cannot be read as SVG"},
        {"outline = 'words.svg'", "bad-outline", "has text"},
        {"outline = 'lost.svg'", "missing-file", "lost.svg"},
        {"outline = 'star'\nshape = 'hex'", "bad-outline", "not both"},
        {"outline = '" + scribble + "'", "too-large", "5,000"},
        {"outline = 'hexagon'", "bad-outline", "shape = \"hex\""},
        {"shape = 'circle'", "bad-value", "shape = \"round\""},
        {"shape = 'meeple'", "bad-value", "outline = \"meeple\""},
        {"shape = 'ship.svg'", "bad-value", "outline = \"ship.svg\""},
        {"standee = 'yes'", "bad-value", "true, \"flaps\""},
        {"base = '20mm'", "bad-value", "only a standee"},
        {"sides = 'fold'\nstandee = true", "bad-value", "one strip"},
        {"panels = '2x2'", "unknown-key", "only a board"},
        {"template = 'avery-1'", "bad-template", "avery-5371"},
        {grid + "columns = 4 }", "bad-template", "run off the paper"},
        {grid + "columns = 3, left = '40mm' }", "bad-template", "run off the paper"},
        {grid + "columns = 3, skip = 6 }", "bad-template", "leaves nothing"},
        {grid + "columns = 3, top = 4 }", "bad-template", "give a unit"}};
    const PrintedGame game("");
    game.folder.write("broken.svg", "<svg><path");
    game.folder.write("words.svg", "<svg><text>a</text></svg>");
    for (const auto& [keys, code, words] : mistakes) {
        game.rewrite(part("token", "t", keys));
        const Value finding = only_finding(game.attempt(), 2, code);
        CHECK_CONTAINS(finding["message"].text() + finding["hint"].text(), words);
        CHECK(finding["line"] == 9);
    }
}

TEST_CASE("a standee's back and front meet at the head, and each has a base") {
    const PrintedGame game(part("token", "Knight", "standee = true\ncount = 2\n" + with_backs));
    for (const char* sides : {"duplex", "fold", "fronts"}) {
        const Pdf pdf = printed(game, "tokens", {"--sides", sides});
        REQUIRE(pdf.page_count() == 1);
        CHECK(occurrences(pdf.text(), "Base:") == 2);
        const Raster page = pdf.raster(1, 100);
        const Rect back = *page.extent_of(back_colour);
        CHECK(close_to(back.height, 40_mm, 0.6_mm));
        // Each flap is half of the base, in the front's colour, and has its bleed.
        const Rect strip = *page.extent_of(front_colour);
        CHECK(close_to(strip.height, 80_mm + 24_mm + 4_mm, 0.6_mm));
        CHECK(close_to(back.bottom(), strip.centre().y, 0.6_mm));
        // The layouts put the name at the head.
        for (const Word& word : pdf.words(1)) {
            if (word.text.ends_with("Knight"))
                CHECK(close_to(word.box.centre().y, back.bottom(), 6_mm));
        }
    }
    CHECK(game.print({"--only", "tokens"})["files"][0]["pieces"] == 2);
    game.rewrite(part("token", "Giant", "standee = 'slot'\nsize = '60x150mm'"));
    CHECK_CONTAINS(only_finding(game.attempt(), 1, "card-too-large")["message"].text(),
                   "60 x 316 mm when it lies flat");
}

TEST_CASE("a token that is a picture among several does not show its component's id") {
    const PrintedGame game("[[token]]\nid = 'dice'\nshape = 'square'\nsize = '14mm'\n"
                           "cards = [{ icon = 'sword' }, { icon = 'skull' }]");
    CHECK_FALSE(contains(printed(game, "tokens").text(), "dice"));
}

TEST_CASE("each component has its own sides, and the flag overrides them") {
    const PrintedGame game("[print]\nsides = 'duplex'\n" + numbered_deck("a", 1, with_backs) +
                           numbered_deck("f", 1, with_backs + "\nsides = 'fold'") +
                           numbered_deck("n", 1, "sides = 'fronts'"));
    game.print();
    const Pdf mixed = game.pdf("cards");
    REQUIRE(mixed.page_count() == 6);
    CHECK(mixed.text(2).starts_with("ba1"));
    CHECK((contains(mixed.text(3), "bf1") && contains(mixed.text(3), "page 3 of 6")));
    CHECK_CONTAINS(mixed.text(4), "left empty");
    CHECK(mixed.text(5).starts_with("n1"));
    CHECK_CONTAINS(game.pdf("cover").text(), "Pages 3–4:");
    CHECK(game.cards({"--sides", "fronts"}).page_count() == 1);
    CHECK(game.cards({"--sides", "duplex"}).page_count() == 2);
    game.rewrite(part("token", "t", "sides = 'fold'"));
    CHECK_CONTAINS(only_finding(game.attempt(), 1, "missing-back")["hint"].text(), "its sides");
}

TEST_CASE("a board is split on its folds, with glue strips only inside a panel") {
    const PrintedGame game(part("board", "Map", "size = '360x500mm'\npanels = '2x2'"));
    const Run run = game.attempt({"--only", "boards"});
    CHECK_CONTAINS(only_finding(run, 0, "across-fold")["message"].text(), "\"Map\"");
    const Pdf pdf = game.pdf("boards");
    REQUIRE(pdf.page_count() == 4);
    CHECK_FALSE(contains(pdf.text(), "Glue"));
    for (int page = 1; page <= 4; ++page) {
        const Rect ink = *pdf.raster(page, 100).extent_of(front_colour);
        CHECK((close_to(ink.width, 182_mm, 0.6_mm) && close_to(ink.height, 252_mm, 0.6_mm)));
    }
    game.rewrite(part("board", "Map", "size = '600x250mm'\npanels = '2x1'"));
    const Pdf wide = printed(game, "boards");
    REQUIRE(wide.page_count() == 4);
    CHECK(occurrences(wide.text(), "Glue") == 2);
    CHECK_FALSE(contains(wide.text(2), "Glue"));
    game.rewrite(part("board", "Map", "panels = 4"));
    CHECK_CONTAINS(only_finding(game.attempt(), 2, "bad-value")["hint"].text(), "\"2x2\"");
}

TEST_CASE("pieces land on the labels of a stated template, and backs behind them") {
    const PrintedGame game(numbered_deck("c", 1, with_backs + "\nsize = '40x60mm'") +
                           numbered_deck("p", 1));
    game.folder.write("sheet.toml", "paper = 'letter'\nsize = '60x40mm'\ncolumns = 3\nrows = 5\n"
                                    "left = '10mm'\ntop = '20mm'\ncolumn_gap = '2mm'\nskip = 4");
    const Pdf pdf = game.cards({"--template", "sheet.toml"});
    REQUIRE(pdf.page_count() == 4);
    CHECK(close_to(pdf.page_size(1).width, 8.5_in));
    CHECK(close_to(pdf.page_size(3).width, 210_mm));
    const Rect front = *pdf.raster(1, 150).extent_of(front_colour);
    CHECK((close_to(front.x, 71_mm) && close_to(front.y, 60_mm) &&
           close_to(front.height, 40_mm, 0.4_mm)));
    CHECK(close_to(pdf.raster(2, 150).extent_of(back_colour)->right(), 8.5_in - 71_mm, 0.3_mm));
    CHECK_CONTAINS(pdf.text(1), "Letter at 100%");
    only_finding(game.attempt({"--template", "sheet.toml", "--sides", "fold"}), 1,
                 "template-misfit");
    only_finding(game.attempt({"--template", "avery-5371"}), 1, "template-misfit");
    only_finding(game.attempt({"--template", "sheet.toml", "--deck", "p"}), 0, "template-misfit");
}

TEST_CASE("stickers give each back a label, and a piece must fit its label") {
    const PrintedGame game(
        part("token", "t", with_backs + "\nsize = '45mm'\ntemplate = 'Avery 5163'"));
    CHECK(only_finding(game.attempt({"--only", "tokens"}), 0, "template-misfit")["severity"] ==
          "note");
    const Pdf pdf = game.pdf("tokens");
    REQUIRE(pdf.page_count() == 1);
    const auto words = pdf.words(1);
    CHECK(close_to(place_of_word(words, "bt").centre().x - place_of_word(words, "t").centre().x,
                   4.1875_in));
    game.rewrite(part("token", "t", "size = '60mm'\ntemplate = { like = 'avery-5163', skip = 1 }"));
    only_finding(game.attempt(), 1, "template-misfit");
}

TEST_CASE("sheets of components and the calibration sheet leave no English") {
    const PrintedGame game(
        numbered_deck("1", 1, with_backs) + numbered_deck("2", 1, with_backs + "\nsides = 'fold'") +
            part("token", "3", "standee = true") +
            part("token", "4",
                 "template = { paper = 'a4', size = '20mm', columns = 2, rows = 2 }") +
            part("board", "5", "size = '600x250mm'\npanels = '2x1'\n" + with_backs) +
            "[[die]]\nid = '6'\nfaces = [1, 2]",
        "languages = ['ja']");
    game.print({"--paper", "both"});
    for (const char* name : {"cards", "tokens", "boards", "stickers", "nets", "calibration"}) {
        const std::string text = std::regex_replace(
            game.pdf(name).text(), std::regex("Trial|offset|print|game\\.toml"), "");
        CHECK_MESSAGE(!std::regex_search(text, std::regex("[A-Za-z]{3}")), text);
    }
}
