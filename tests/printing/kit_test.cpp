#include "printing/print_fixture.hpp"

#include <algorithm>

using namespace playproof;
using namespace playproof::test;

namespace {

std::string component(std::string_view kind, std::string_view id, std::string_view keys) {
    return fmt::format("[[{0}]]\nid = '{1}'\nlayout = 'front.toml'\n{2}\n", kind, id, keys);
}

} // namespace

TEST_CASE("the kit is a PDF for each part and one for all, the same on every run") {
    const PrintedGame game(
        "[print]\nscore_pad = { rows = ['Loot'] }\nquestions = ['Too much loot?']\n" +
            numbered_deck("c", 10, with_backs + "\nname = 'Loot'\nprovisional = ['value']") +
            component("token", "coin", "name = 'Coin'\ncount = 5"),
        "rulebook = 'rules.md'\nplayers = '2-4'");
    game.folder.write("rules.md", "# Trial\n## Setup\nShuffle.\n");
    const Value result = game.print();
    std::vector<std::string> names, bytes;
    for (const Value& file : result["files"].list()) {
        names.push_back(file["name"].text());
        bytes.push_back(game.folder.read(file["path"].text()));
        CHECK(Pdf(game.folder / file["path"].text()).page_count() == file["pages"].whole());
    }
    CHECK(names == std::vector<std::string>{"cover.pdf", "cards.pdf", "tokens.pdf", "rulebook.pdf",
                                            "rulebook-booklet.pdf", "tuck-box.pdf", "score-pad.pdf",
                                            "feedback.pdf", "calibration.pdf", "kit.pdf"});
    for (const char* part :
         {"Loot 10 63.5 × 88.9 mm value", "Coin 5", "cards.pdf 4 two-sided", "2–4 players"}) {
        CHECK_CONTAINS(game.pdf("cover").text(), part);
    }
    CHECK_CONTAINS(game.pdf("score-pad").text(), "Player Loot Total");
    CHECK_CONTAINS(game.pdf("feedback").text(), "Too much loot?");

    // Each part starts a sheet, so that the backs stay behind their fronts.
    const Pdf kit = game.pdf("kit");
    CHECK(kit.bookmarks() == std::vector<std::pair<std::string, int>>{{"Cover", 1},
                                                                      {"Cards", 3},
                                                                      {"  Loot", 3},
                                                                      {"Tokens and tiles", 7},
                                                                      {"  Coin", 7},
                                                                      {"Rulebook", 9},
                                                                      {"  Setup", 9},
                                                                      {"Tuck box", 11},
                                                                      {"Score pad", 13},
                                                                      {"Feedback form", 15}});
    CHECK_CONTAINS(kit.text(6), "bc10");
    CHECK_FALSE(kit.fonts().empty());

    game.print({"--jobs", "1"});
    for (std::size_t index = 0; index < names.size(); ++index) {
        CHECK_MESSAGE((game.folder.read("out/" + names[index]) == bytes[index]), names[index]);
    }
}

TEST_CASE("aids come in every language, card-sized or larger") {
    const PrintedGame game(
        component("aid", "small", "name = 'Turn'\ncount = 2") +
            component("aid", "pinned", "cards = [{ name = 'Only', lang = 'en' }]") +
            component("aid", "large", "name = 'Chart'\nsize = '210x297mm'"),
        "languages = ['en', 'fr']");
    game.folder.write("lang/fr.toml",
                      "[cards.small]\nname = 'Tour'\n[cards.large]\nname = 'Tableau'\n");
    game.print();
    CHECK(game.pdf("cards").text().starts_with("Turn Turn Only Trial"));
    const std::string aids = game.pdf("aids").text();
    CHECK(occurrences(aids, "Tour") == 2);
    CHECK((occurrences(aids, "Chart") == 1 && occurrences(aids, "Tableau") == 1));
    CHECK(occurrences(aids, "Only") == 0);
    CHECK(game.cards({"--lang", "FR"}).text().starts_with("Tour Tour Only Trial"));
}

TEST_CASE("tokens of every shape share a sheet, each cut to its shape") {
    const PrintedGame game(
        component("token", "o", "size = '30mm'\nfields = { colour = '#ffd0d0' }") +
        component("token", "h",
                  "size = '26x30mm'\nshape = 'hex'\nfields = { colour = '#d0ffd0' }") +
        component("token", "s",
                  "size = '20mm'\nshape = 'square'\nfields = { colour = '#d0d0ff' }") +
        component("token", "l",
                  "size = '40x20mm'\nshape = 'oblong'\nfields = { colour = '#ffff80' }"));
    game.print({"--only", "tokens"});
    const Pdf pdf = game.pdf("tokens");
    REQUIRE(pdf.page_count() == 1);
    const Raster page = pdf.raster(1, 100);
    for (const auto& [colour, width, has_corners] : {std::tuple{0xFFD0D0U, 30_mm, false},
                                                     {0xD0FFD0U, 26_mm, false},
                                                     {0xD0D0FFU, 20_mm, true},
                                                     {0xFFFF80U, 40_mm, true}}) {
        const Rect box = *page.extent_of(colour);
        CHECK(close_to(box.width, width + 3_mm, 0.6_mm));
        CHECK(page.at({box.x + 3_mm, box.bottom() - 3_mm}).is(colour) == has_corners);
    }
}

TEST_CASE("a large board is tiled at full size, and says how the pages join") {
    const PrintedGame game(component("board", "map", "name = 'Map'\nsize = '380x500mm'"));
    game.print({"--only", "boards"});
    const Pdf pdf = game.pdf("boards");
    REQUIRE(pdf.page_count() == 4);
    CHECK_CONTAINS(pdf.text(1), "Glue B1 here");
    CHECK_CONTAINS(pdf.text(1), "Glue A2 here");
    CHECK_CONTAINS(pdf.text(4), "part B2");
    const Rect last = *pdf.raster(4).extent_of(0xFFE0A0);
    CHECK((close_to(last.width, 192_mm, 1.1_mm) && close_to(last.height, 252_mm, 1.1_mm)));
}

TEST_CASE("the tuck box grows with the stock, and is split when it outgrows the paper") {
    const PrintedGame game("[print]\naccent = '#204080'\n" +
                           numbered_deck("c", 1, "fields = { count = 50 }"));
    const auto width = [&](const std::string& thickness) {
        game.print({"--only", "tuck-box", "--thickness", thickness});
        return game.pdf("tuck-box").raster(1).extent_of(0x204080)->width;
    };
    CHECK(close_to(width("0.6mm") - width("0.3mm"), 30_mm, 1.1_mm));
    width("1.2mm");
    CHECK_CONTAINS(game.pdf("tuck-box").text(2), "Tuck box 2 of 2, for 25 cards");
    only_finding(game.attempt({"--paper", "a5", "--thickness", "5mm"}), 0, "no-tuck-box");
}

TEST_CASE("[print] leaves parts out, and chooses the cover's cards") {
    const PrintedGame game(
        "[print]\ntuck_box = false\nscore_pad = false\nfeedback = false\ncover = ['c/c9']\n" +
        numbered_deck("c", 9));
    CHECK(game.print()["files"].list().size() == 3);
    CHECK_CONTAINS(game.pdf("cover").text(), "c9");
    CHECK_FALSE(contains(game.pdf("cover").text(), "c1"));
    game.rewrite("[print]\ncover = ['c/c99']\n" + numbered_deck("c", 9));
    CHECK(game.attempt().exit_code == 2);
    game.rewrite("[print]\nheading_font = 'No Such Face'\n" + numbered_deck("c", 1));
    CHECK(only_finding(game.attempt(), 1, "missing-font")["line"] == Value(6));
}

TEST_CASE("Carry Me Plz! has its 102 cards and their backs, with the right Han forms") {
    const Folder folder;
    const Run result = run_playproof({"print", repository() / "cards/carry-me-plz", "--only",
                                      "cards", "--json", "-o", folder.path()});
    REQUIRE_MESSAGE(result.exit_code == 0, result.err);
    CHECK(result.json()["files"][0]["pieces"] == Value(102));
    const Pdf pdf(folder / "cards.pdf");
    CHECK(pdf.page_count() == 24);
    for (const char* font : {"CJKjp", "CJKtc"}) {
        CHECK(std::ranges::any_of(pdf.fonts(), [&](auto& name) { return contains(name, font); }));
    }
}
