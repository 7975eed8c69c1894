#include "printing/print_fixture.hpp"

using namespace playproof;
using namespace playproof::test;

TEST_CASE("every card is printed once, as real text, on no more pages than it takes") {
    for (const auto& [count, pages] : {std::pair{8, 1}, {9, 1}, {10, 2}, {18, 2}}) {
        const Pdf pdf = PrintedGame(numbered_deck("c", count)).cards();
        CHECK(pdf.page_count() == pages);
        const std::string text = ' ' + pdf.text();
        for (int card = 1; card <= count; ++card) {
            CHECK(occurrences(text, fmt::format(" c{} ", card)) == 1);
        }
        CHECK_FALSE(pdf.fonts().empty());
    }
}

TEST_CASE("a card has its exact size on every paper, and mixed sizes get their own sheets") {
    const PrintedGame game(numbered_deck("a", 1, "size = 'standard'") +
                           numbered_deck("b", 1, "size = '40x101mm'"));
    for (const auto& [paper, width] :
         {std::pair{"letter", 8.5_in}, {"both", 210_mm}, {"A3", 297_mm}, {"120x130mm", 120_mm}}) {
        const Pdf pdf = game.cards(
            {"--paper", paper, "--bleed", "0", "--marks", "none", "--orientation", "portrait"});
        REQUIRE(pdf.page_count() == 2);
        CHECK(close_to(pdf.page_size(1).width, width, 0.001_mm));
        const Rect first = *pdf.raster(1, 150).extent_of(0xFFE0A0);
        const Rect second = *pdf.raster(2, 150).extent_of(0xFFE0A0);
        CHECK((close_to(first.width, 63_mm, 0.35_mm) && close_to(first.height, 88_mm, 0.35_mm)));
        CHECK((close_to(second.width, 40_mm, 0.35_mm) && close_to(second.height, 101_mm, 0.35_mm)));
    }
}

TEST_CASE("each back is behind its own front, for both flips and both orientations") {
    const PrintedGame game(numbered_deck("c", 5, with_backs));
    for (const std::string flip : {"long", "short"}) {
        for (const std::string orientation : {"portrait", "landscape"}) {
            CAPTURE(flip + ' ' + orientation);
            const Pdf pdf = game.cards({"--flip", flip, "--orientation", orientation});
            REQUIRE(pdf.page_count() == 2);
            const Size page = pdf.page_size(1);
            const bool sideways = (flip == "long") == (orientation == "portrait");
            const auto fronts = pdf.words(1), backs = pdf.words(2);
            // Names are at the top of both sides, so they meet only if the back is upright.
            for (int card = 1; card <= 5; ++card) {
                const Point front = place_of_word(fronts, fmt::format("c{}", card)).centre();
                const Point back = place_of_word(backs, fmt::format("bc{}", card)).centre();
                CHECK(close_to(front.x, sideways ? page.width - back.x : back.x));
                CHECK(close_to(front.y, sideways ? back.y : page.height - back.y));
            }
            CHECK_CONTAINS(pdf.text(1), "flip on the " + flip + " edge");
            CHECK(pdf.catalogue()["/ViewerPreferences"]["/Duplex"] ==
                  Value(flip == "long" ? "/DuplexFlipLongEdge" : "/DuplexFlipShortEdge"));
        }
    }
}

TEST_CASE("folded backs face their fronts across the middle of one page") {
    const Pdf pdf = PrintedGame(numbered_deck("c", 5, with_backs)).cards({"--sides", "fold"});
    REQUIRE(pdf.page_count() == 2);
    const Point front = place_of_word(pdf.words(1), "c3").centre();
    const Point back = place_of_word(pdf.words(1), "bc3").centre();
    CHECK(close_to(front.x, back.x));
    CHECK(close_to(front.y, pdf.page_size(1).height - back.y));
}

TEST_CASE("an offset moves only the backs, and the same way on a landscape sheet") {
    const PrintedGame game(numbered_deck("c", 1, with_backs));
    for (const char* orientation : {"portrait", "landscape"}) {
        const Pdf pdf =
            game.cards({"--offset-x=1.5mm", "--offset-y", "-2mm", "--orientation", orientation});
        REQUIRE(close_to(pdf.page_size(1).width, 210_mm));
        const Point front = place_of_word(pdf.words(1), "c1").centre();
        const Point back = place_of_word(pdf.words(2), "bc1").centre();
        CHECK(close_to(back.x, 210_mm - front.x + 1.5_mm));
        CHECK(close_to(back.y, front.y - 2_mm));
    }
}

TEST_CASE("the calibration sheet reads zero on a perfect printer") {
    const PrintedGame game(numbered_deck("c", 1));
    game.print({"--only", "calibration", "--paper", "letter", "--offset-x", "3mm"});
    const Pdf pdf = game.pdf("calibration");
    const Point middle{4.25_in, 5.5_in};
    CHECK(pdf.raster(1, 200).at({middle.x, middle.y - 28_mm}).red < 100);
    int zeros = 0;
    for (const Word& word : pdf.words(2)) {
        const Point at = word.box.centre();
        zeros += word.text == "0" && (close_to(at.x, middle.x) || close_to(at.y, middle.y, 0.4_mm));
    }
    CHECK(zeros == 2);
    CHECK_CONTAINS(pdf.text(2), "--offset-x");
}

TEST_CASE("asking for backs that a deck lacks names the deck") {
    const PrintedGame game(numbered_deck("dressed", 1, with_backs) + numbered_deck("bare", 2));
    for (const char* sides : {"duplex", "fold"}) {
        CHECK_CONTAINS(
            only_finding(game.attempt({"--sides", sides}), 1, "missing-back")["message"].text(),
            "\"bare\"");
        CHECK_FALSE(game.has("cards.pdf"));
    }
    CHECK(game.cards().page_count() == 2);
    CHECK(game.cards({"--deck", "bare"}).page_count() == 1);
    CHECK(game.cards({"--sides", "fronts"}).page_count() == 1);
}

TEST_CASE("a sheet says what it is, and asks not to be scaled") {
    const Pdf pdf = PrintedGame(numbered_deck("c", 10)).cards({"--paper", "letter"});
    for (const char* part : {"Trial v2.1", "page 2 of 2", "one-sided", "Letter", "2 in"}) {
        CHECK_CONTAINS(pdf.text(2), part);
    }
    CHECK(pdf.catalogue()["/ViewerPreferences"]["/PrintScaling"] == Value("/None"));
    CHECK_FALSE(pdf.box(1, "/TrimBox"));
}

TEST_CASE("a page that is one card has a TrimBox and a BleedBox") {
    const Pdf pdf = PrintedGame(numbered_deck("c", 2, with_backs)).cards({"--paper", "card"});
    REQUIRE(pdf.page_count() == 4);
    CHECK(pdf.box(4, "/TrimBox") == Rect{9_pt, 9_pt, 2.5_in, 3.5_in});
    CHECK(pdf.box(4, "/BleedBox") == Rect{{}, {}, 2.75_in, 3.75_in});
    CHECK(pdf.text(4) == "bc2");
    CHECK(pdf.raster(1).at({1_pt, 1_pt}).is(0xFFE0A0));
}

TEST_CASE("marks are drawn on the cuts, and bleed fills the gaps") {
    const PrintedGame game(numbered_deck("c", 9));
    const auto is_marked = [](const Raster& page, Point at) {
        int darkest = 255;
        for (const Length step : {-0.12_mm, 0_mm, 0.12_mm}) {
            darkest = std::min(darkest, page.at({at.x + step, at.y}).red);
        }
        return darkest < 200;
    };
    const Length cut = 105_mm - 1.25_in, corner = 148.5_mm - 1.75_in;
    const Raster crosses = game.cards().raster(1, 200);
    CHECK(is_marked(crosses, {cut, corner + 1_mm}));
    CHECK(is_marked(crosses, {cut, 12_mm}));
    CHECK_FALSE(is_marked(crosses, {cut, 148_mm}));
    CHECK(is_marked(game.cards({"--marks", "lines"}).raster(1, 200), {cut, 148_mm}));
    const Raster gaps = game.cards({"--bleed", "3mm", "--orientation", "portrait"}).raster(1);
    CHECK(close_to(gaps.extent_of(0xFFE0A0)->width, 5_in + 12_mm, 1.1_mm));
}

TEST_CASE("low ink keeps the geometry, and guides show the trim") {
    const PrintedGame game(numbered_deck("c", 9));
    const Pdf usual = game.cards();
    const Rect place = place_of_word(usual.words(1), "c5");
    const double ink = usual.raster(1).ink();
    const Pdf light = game.cards({"--low-ink"});
    CHECK(place_of_word(light.words(1), "c5") == place);
    CHECK(light.raster(1).ink() < ink / 5);
    const Raster guided = game.cards({"--guides", "--card", "c1"}).raster(1, 200);
    CHECK(close_to(guided.extent_of(0xE0202A)->width, 2.5_in, 0.5_mm));
    CHECK(close_to(guided.extent_of(0x1E6FE0)->width, 2.75_in, 0.5_mm));
}

TEST_CASE("a card larger than the paper is an error that leaves earlier output alone") {
    const PrintedGame game(numbered_deck("c", 1));
    game.cards();
    const std::string before = game.folder.read("out/cards.pdf");
    game.rewrite(numbered_deck("c", 1, "size = '250x300mm'"));
    const Value finding = only_finding(game.attempt(), 1, "card-too-large");
    CHECK_CONTAINS(finding["message"].text(), "250 x 300 mm");
    CHECK(finding["line"] == Value(8));
    CHECK(game.folder.read("out/cards.pdf") == before);
    CHECK(game.cards({"--paper", "a3"}).page_count() == 1);
}

TEST_CASE("flags override [print], whose mistakes are all reported with their lines") {
    const PrintedGame game("[print]\npaper = 'letter'\n" + numbered_deck("c", 1));
    CHECK(close_to(game.cards().page_size(1).width, 8.5_in));
    CHECK(close_to(game.cards({"--paper", "a4"}).page_size(1).width, 210_mm));
    only_finding(game.attempt({"--margin", "5"}), 2, "bad-value");
    only_finding(game.attempt({"--paper", "card", "--sides", "fold"}), 2, "bad-value");
    game.rewrite("[print]\npaper = 'a44'\nside = 'fold'\n" + numbered_deck("c", 1));
    const Run result = game.attempt();
    CHECK(only_finding(result, 2, "bad-value")["line"] == Value(6));
    CHECK_CONTAINS(only_finding(result, 2, "unknown-key")["hint"].text(), "sides");
}

TEST_CASE("a bare table prints its cards and nothing else") {
    const Folder folder;
    folder.write("loot.csv", "name,count\nRusty Key,2\nLantern,1\n");
    REQUIRE(run_playproof({"print", "loot.csv"}, folder.path()).exit_code == 0);
    CHECK(folder.files() == std::vector<std::string>{"loot.csv", "out/loot/.playproof-written.json",
                                                     "out/loot/cards.pdf",
                                                     "out/loot/manifest.json"});
    CHECK(occurrences(Pdf(folder / "out/loot/cards.pdf").text(), "Rusty Key") == 2);
}

TEST_CASE("check notes what would stop a print, and still passes") {
    const PrintedGame game(numbered_deck("a", 3, "size = '300x400mm'\n" + with_backs) +
                           numbered_deck("b", 3) + "[print]\nsides = 'duplex'\n");
    const Run checked = game.attempt({"--strict"}, "check");
    const Run printed = game.attempt();
    for (const char* code : {"card-too-large", "missing-back"}) {
        const Value note = only_finding(checked, 0, code);
        CHECK(note["severity"] == Value("note"));
        CHECK(note["message"] == only_finding(printed, 1, code)["message"]);
    }
    game.rewrite(numbered_deck("b", 3) + "[[board]]\nid = 'map'\nsize = '300x400mm'\n");
    CHECK(game.attempt({}, "check").json()["findings"] == Value(Value::List{}));
}
