#include "base/text.hpp"
#include "printing/print_fixture.hpp"

#include <algorithm>

using namespace playproof;
using namespace playproof::test;

namespace {

const std::string prizes = numbered_deck("prizes", 7, with_backs);

std::string own_page(const std::string& key) {
    return fmt::format("[print.layouts]\n{} = 'page.toml'\n", key);
}

std::string text_element(const std::string& text, const std::string& keys = "") {
    return fmt::format("[[element]]\ntype = 'text'\ntext = \"{}\"\n{}\n", text, keys);
}

std::string numbered_lines(const std::string& stem, int count) {
    std::string list = "[";
    for (int line = 1; line <= count; ++line) list += fmt::format("'{}{}.',", stem, line);
    return list + ']';
}

const std::string green_square = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>"
                                 "<rect width='9' height='9' fill='#20c040'/></svg>";

} // namespace

TEST_CASE("each page can be extended, and quotes the game as the rulebook does") {
    for (const auto& [key, name, file] : {std::tuple{"cover", "cover", "cover"},
                                          {"score_pad", "score-pad", "score-pad"},
                                          {"feedback", "feedback", "feedback"},
                                          {"sell_sheet", "sell-sheet", "sell-sheet"}}) {
        const PrintedGame game("[options]\nhand = 4\n" + own_page(key) + prizes);
        game.folder.write("page.toml",
                          fmt::format("extends = '{}'\n", name) +
                              text_element("Has {count.prizes}, {count.prizes.value.3}, "
                                           "{prizes/prizes2.name}, {hand}, {count.prizes * 2} "
                                           "and {game.version}",
                                           "parent = 'body'"));
        game.print({"--only", file, "--strict"});
        CHECK_CONTAINS(game.pdf(file).text(), "Has 7, 1, prizes2, 4, 14 and 2.1");
        CHECK_CONTAINS(game.pdf(file).text(), "Trial");
    }
}

TEST_CASE("a page can be replaced, with pictures of cards, or by a picture alone") {
    const PrintedGame game(own_page("cover") + prizes);
    game.folder.write("page.toml", "[[element]]\ntype = 'cards'\nturn = 0\nstep = 1.5\n"
                                   "cards = ['prizes/prizes5', 'back:prizes']\n");
    game.print({"--only", "cover", "--strict"});
    CHECK(game.pdf("cover").text() == "prizes5 bprizes1");
    const Raster page = game.pdf("cover").raster(1, 100);
    CHECK(close_to(page.extent_of(0xFFE0A0)->width, 63.5_mm, 1_mm));
    CHECK(close_to(page.extent_of(0xC0E0FF)->x - page.extent_of(0xFFE0A0)->x, 95.25_mm, 1_mm));

    game.folder.write("art.svg", green_square);
    game.rewrite("[print.layouts]\ncover = 'art.svg'\n" + prizes);
    game.print({"--only", "cover"});
    CHECK(game.pdf("cover").raster(1).at({105_mm, 150_mm}).is(0x20C040));
}

TEST_CASE("[print] art is on the cover, the box and the sell sheet, but not with low ink") {
    const PrintedGame game("[print]\nart = 'art.svg'\nsell_sheet = true\n" + prizes);
    CHECK(only_finding(game.attempt(), 1, "missing-image")["line"] == Value(6));
    game.folder.write("art.svg", green_square);
    for (const bool saves_ink : {false, true}) {
        saves_ink ? game.print({"--low-ink"}) : game.print({"--strict"});
        for (const char* file : {"cover", "tuck-box", "sell-sheet"})
            CHECK(game.pdf(file).raster(1).extent_of(0x20C040).has_value() != saves_ink);
    }
}

TEST_CASE("the box's layout draws each panel in its place") {
    const PrintedGame game(own_page("box") + numbered_deck("c", 1, "fields = { count = 50 }"));
    game.folder.write("page.toml", text_element("{panel}", "align = 'centre'\nvalign = 'middle'"));
    game.print({"--only", "tuck-box"});
    const auto words = game.pdf("tuck-box").words(1);
    const auto at = [&](const char* panel) { return place_of_word(words, panel).centre(); };
    CHECK(close_to(at("front").x - at("back").x, 65_mm + 17.5_mm, 0.5_mm));
    CHECK(close_to(at("right").x - at("left").x, 65_mm + 17.5_mm, 0.5_mm));
    CHECK(close_to(at("bottom").y - at("top").y, 90.4_mm + 17.5_mm, 0.5_mm));
}

TEST_CASE("a title band heads the rulebook, and several pages can share one look") {
    const PrintedGame game("[print.layouts]\ntitle_band = 'band.toml'\ncover = 'cover.toml'\n" +
                               prizes,
                           "rulebook = 'rules.md'");
    game.folder.write("rules.md", "# The rules\nShuffle.\n");
    game.folder.write("look.toml", "[[element]]\nid = 'header'\nfill = '#802030'\n");
    game.folder.write("band.toml", "extends = ['title-band', 'look.toml']");
    game.folder.write("cover.toml", "extends = ['cover', 'look.toml']");
    game.print({"--strict"});
    CHECK(game.pdf("cover").raster(1).extent_of(0x802030));
    const Pdf rules = game.pdf("rulebook");
    CHECK_CONTAINS(rules.text(), "The rules");
    const Length gap = place_of_word(rules.words(1), "Shuffle.").y -
                       rules.raster(1).extent_of(0x802030).value().bottom();
    CHECK((gap > 2_mm && gap < 9_mm));
}

TEST_CASE("a page's faults are found by check and by print, at their lines") {
    const PrintedGame game(own_page("feedback") + prizes);
    for (const auto& [layout, exit_code, code, line] :
         {std::tuple{text_element("{count.prises}"), 1, "unknown-reference", 3},
          {"[[element]]\ntype = 'cards'\ncards = 'prizes/nine'", 1, "unknown-reference", 3},
          {text_element("Wide", "size = '400pt'"), 1, "text-overflow", 1},
          {text_element("Faint", "colour = '#fafafa'"), 0, "low-contrast", 1},
          {"extends = 'feedbak'", 2, "unknown-layout", 1},
          {"extends = ['page.toml', 'page.toml']", 2, "extends-cycle", 1}}) {
        game.folder.write("page.toml", layout);
        const Run checked = run_playproof({"check", ".", "--json"}, game.folder.path());
        for (const Run& run : {checked, game.attempt()}) {
            const Value finding = only_finding(run, exit_code, code);
            CHECK_MESSAGE(finding["line"] == Value(line), run.out);
            CHECK_CONTAINS(finding["file"].text(), "page.toml");
        }
    }
}

TEST_CASE("a card cannot show cards, nor have a page's layout") {
    const PrintedGame game(prizes);
    game.folder.write("front.toml", "[[element]]\ntype = 'cards'\ncards = 'prizes'");
    only_finding(game.attempt({"--only", "cards"}), 1, "bad-value");
    game.folder.write("front.toml", "extends = 'cover'");
    only_finding(game.attempt({"--only", "cards"}), 2, "unknown-layout");
}

TEST_CASE("long lists run on over pages, with each item once") {
    std::string decks;
    for (int deck = 1; deck <= 70; ++deck)
        decks += numbered_deck(fmt::format("d{}x", deck), 1, fmt::format("name = 'Deck{}.'", deck));
    const PrintedGame game(
        fmt::format("[print]\nsell_sheet = true\nquestions = {}\nscore_pad.rows = {}\n{}",
                    numbered_lines("Ask", 70), numbered_lines("Row", 70), decks));
    for (const char* paper : {"a4", "a5"}) {
        const Value result = game.print({"--strict", "--paper", paper});
        CHECK(findings(result, "text-overflow").empty());
        for (const auto& [file, stem] :
             {std::pair{"cover", "Deck"}, {"feedback", "Ask"}, {"score-pad", "Row"}}) {
            const Pdf pdf = game.pdf(file);
            CHECK((pdf.page_count() > 1 && pdf.page_count() < 12));
            const std::string text = pdf.text();
            for (int item = 1; item <= 70; ++item)
                CHECK(occurrences(text, fmt::format("{}{}.", stem, item)) >= 1);
            if (stem != std::string("Row")) CHECK(occurrences(text, stem) == 70);
        }
        CHECK(game.pdf("sell-sheet").page_count() == 1);
        CHECK_CONTAINS(game.pdf("sell-sheet").text(), "59 more");
    }
}

TEST_CASE("the game's names stay text, and no length of them fails a built-in page") {
    const PrintedGame game("");
    const std::string name = "*A* <b>:coin: {rows}";
    game.folder.write("game.toml",
                      fmt::format("[game]\nname = '{0}'\nabout = '{0}'\n"
                                  "[options]\nrows = 1\naccent = 2\ntitle_size = 3\n{1}",
                                  name, numbered_deck("c", 1, "name = '" + name + "'")));
    game.print({"--strict"});
    CHECK(occurrences(game.pdf("cover").text(), name) == 4);
    CHECK_CONTAINS(game.pdf("score-pad").text(), name);
    std::string long_text;
    while (long_text.size() < 900) long_text += "A very long story. ";
    game.folder.write("game.toml",
                      fmt::format("[game]\nname = '{0}'\nabout = '{0}'\ncredit = '{0}'\n{1}",
                                  long_text, numbered_deck("c", 1)));
    game.print({"--strict", "--paper", "a5"});
}

TEST_CASE("the sell sheet is one page, for a game that has something to say") {
    const PrintedGame game(prizes);
    game.print();
    CHECK_FALSE(game.has("sell-sheet.pdf"));
    game.rewrite(prizes, "about = 'Small bids.'");
    game.print();
    CHECK_CONTAINS(game.pdf("sell-sheet").text(), "Small bids.");
    CHECK_FALSE(contains(game.pdf("kit").text(), "In the box"));

    const std::string facts = "[print.sell_sheet]\npitch = 'Win {count.prizes} prizes.'\nage = 8\n"
                              "minutes = '15-20'\nlink = 'https://example.org/a'\nhooks = ";
    game.rewrite(facts + "['Quick']\n" + prizes, "players = '2-4'");
    game.print({"--strict"});
    for (const char* part : {"Win 7 prizes.", "Quick", "2–4 players", "15–20 minutes",
                             "Ages 8 and up", "https://example.org/a"})
        CHECK_CONTAINS(game.pdf("sell-sheet").text(), part);
    game.rewrite(facts + numbered_lines("Hook", 90) + '\n' + prizes);
    CHECK(game.attempt().exit_code == 1);
    game.rewrite("[print.sell_sheet]\nminutes = 'soon'\n" + prizes);
    CHECK(game.attempt().exit_code == 2);
}

TEST_CASE("the three shipped kits are faultless in each language, and each has its own look") {
    for (const auto& [name, language, colour] : {std::tuple{"adventure-caddie", "en", 0xF0B53FU},
                                                 {"carry-me-plz", "ja", 0xFFD766U},
                                                 {"carry-me-plz", "zh-Hant", 0xFFD766U},
                                                 {"laventure", "fr", 0x121C30U}}) {
        const Folder folder;
        const Run result = run_playproof({"print", repository() / "cards" / name, "--lang",
                                          language, "--strict", "--json", "-o", folder.path()});
        REQUIRE_MESSAGE(result.exit_code == 0, result.out);
        CHECK_MESSAGE(findings(result.json(), "missing-translation").empty(), result.out);
        for (const std::string file : {"cover", "tuck-box", "feedback", "sell-sheet"}) {
            const Pdf pdf(folder / (file + ".pdf"));
            CHECK_MESSAGE(pdf.raster(1).extent_of(colour), name, ' ', file);
            if (file != "tuck-box") CHECK_MESSAGE(pdf.page_count() == 1, name, ' ', file);
        }
    }
}
