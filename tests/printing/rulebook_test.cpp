#include "load/load.hpp"
#include "printing/print_fixture.hpp"

#include <algorithm>

using namespace playproof;
using namespace playproof::test;

namespace {

struct RulebookGame : PrintedGame {
    explicit RulebookGame(const std::string& markdown)
        : PrintedGame(R"([options]
hand_size = 5
distance = { default = 100, by_players = { "5-6" = 80 } }
[variants.lean]
cards."loot/hex" = { count = 0 }
[[deck]]
id = "loot"
layout = "front.toml"
back = "back.toml"
cards = [
  { name = "Purse", kind = "gold", value = 2, count = 4, text = "Worth **{value}**." },
  { name = "Hex", kind = "curse", value = -1 },
]
)",
                      "rulebook = 'rules.md'\nplayers = '2-6'") {
        folder.write("rules.md", markdown);
    }

    Pdf rulebook(std::vector<std::string> flags = {}) const {
        flags.insert(flags.end(), {"--only", "rulebook"});
        print(flags);
        return pdf("rulebook");
    }
};

std::string numbered_words(const std::string& stem, int count, const std::string& between) {
    std::string text;
    for (int word = 1; word <= count; ++word) text += stem + std::to_string(word) + between;
    return text;
}

/// Every word is there once, in order, and clear of the page's edges.
void check_nothing_is_lost(const Pdf& pdf, const std::string& stem, int count) {
    int next = 1;
    for (int page = 1; page <= pdf.page_count(); ++page) {
        int on_page = 0;
        for (const Word& word : pdf.words(page)) {
            REQUIRE(word.box.bottom() < pdf.page_size(page).height - 8_mm);
            REQUIRE(word.box.right() < pdf.page_size(page).width - 8_mm);
            on_page += word.text.starts_with(stem);
        }
        const std::string text = pdf.text(page) + ' ';
        for (std::size_t at = 0; on_page > 0; --on_page) {
            at = text.find(stem + std::to_string(next++) + ' ', at);
            REQUIRE(at != std::string::npos);
        }
    }
    CHECK(next == count + 1);
}

} // namespace

TEST_CASE("the rulebook takes its numbers from the game") {
    const RulebookGame game("A {hand_size} B {distance} C {distance.5} D {count} E {count.loot} "
                            "F {count.loot/hex} G {count.loot.kind.gold} H {loot/purse.text} "
                            "I {game.name} {game.players} J `{hand_size}`");
    CHECK_CONTAINS(game.rulebook().text(),
                   "C 80 D 5 E 5 F 1 G 4 H Worth 2. I Trial 2–6 J {hand_size}");
    CHECK_CONTAINS(game.pdf("rulebook").text(), "A 5 B 100 (5–6");
    const std::string lean = game.rulebook({"--variant", "lean", "--set", "hand_size=3"}).text();
    CHECK_CONTAINS(lean, "A 3 B");
    CHECK_CONTAINS(lean, "D 4 E 4 F 0");
}

TEST_CASE("Markdown is set, comments are dropped, and other text stays text") {
    const RulebookGame game(R"(# Rules
<!-- secret

## Hidden -->
## Setup <!-- not a rule -->
3. Third
4. Fourth
   - Inner

| Left | Right |
|---|--:|
| a < b & c | <kbd> &times; |

> Example of **bold** :coin: [site](https://example.com)

を**{hand_size}枚**めくり、**「終」**と
言う
)");
    const Pdf pdf = game.rulebook();
    const std::string text = pdf.text();
    for (const char* part :
         {"Third", "4.", "Inner", "a < b & c <kbd> ×", "site (https://example.com)", "と言う"}) {
        CHECK_CONTAINS(text, part);
    }
    for (const char* part : {"secret", "Hidden", "not a rule", "*", ":coin:", "|"}) {
        CHECK_MESSAGE(!contains(text, part), std::string(part));
    }
    CHECK(pdf.bookmarks() == std::vector<std::pair<std::string, int>>{{"Setup", 1}});
    const auto words = pdf.words(1);
    CHECK(place_of_word(words, "Inner").x > place_of_word(words, "Fourth").x + 3_mm);
}

TEST_CASE("a heading is cited by its words as typed, whatever is printed for it") {
    const RulebookGame game("<!-- two\nlines -->\n## See [the site](https://example.org)\n"
                            "## Cut &amp; <b>deal</b> &ndash; twice\n\n<br>\n## Under HTML\n"
                            "## 先**「手」**番 <!-- Not a rule -->\n");
    Diagnostics diagnostics;
    const auto loaded = load::load_game(game.folder.path(), {}, diagnostics, {});
    REQUIRE(loaded.has_value());
    std::string outline;
    for (const Heading& heading : loaded->rulebook->headings) {
        outline += std::to_string(heading.place.line) + ' ' + heading.id +
                   (heading.is_rule ? " rule; " : "; ");
    }
    CHECK(outline ==
          "3 see-the-site rule; 4 cut-deal-ndash-twice rule; 7 under-html; 8 先-手-番; ");
    CHECK_CONTAINS(game.rulebook().text(), "(https://example.org)");
}

TEST_CASE("pictures of named cards stand in a row, over their captions") {
    const RulebookGame game("![One](card:loot/hex) ![Two](back:loot)\n");
    const auto words = game.rulebook().words(1);
    const Rect front = place_of_word(words, "Hex"), back = place_of_word(words, "bPurse");
    CHECK((close_to(front.y, back.y) && front.x < back.x));
    CHECK(close_to(place_of_word(words, "Two").centre().x, back.centre().x));
    only_finding(game.attempt({"--only", "rulebook", "--variant", "lean"}), 0, "left-out");
}

TEST_CASE("what the rulebook names and the game lacks is an error at its line") {
    const RulebookGame game("<!-- a\nb -->\n{count.lot}\n{loot/hex.vaule}\n\n![](card:loot/hax)\n"
                            "{count.loot.kind.gould}\n\n![](none.png) \U0010FFF0\n");
    const Run result = game.attempt();
    CHECK(result.exit_code == 1);
    std::vector<std::int64_t> lines;
    for (const Value& each : findings(result.json(), "unknown-reference")) {
        lines.push_back(each["line"].whole());
        CHECK_CONTAINS(each["hint"].text(), "did you mean");
    }
    CHECK(lines == std::vector<std::int64_t>{3, 4, 6, 7});
    CHECK(only_finding(result, 1, "missing-image")["line"] == Value(9));
    CHECK(only_finding(result, 1, "missing-glyph")["line"] == Value(9));
    CHECK_FALSE(game.has("rulebook.pdf"));
}

TEST_CASE("nothing is lost when text, boxes or tables run over pages") {
    const std::string words = numbered_words("w", 1500, " ");
    for (const std::string& markdown :
         {words, "> " + words, "| A | B |\n|-|-|\n| x | " + words + "|"}) {
        const Pdf pdf = RulebookGame(markdown).rulebook();
        CHECK(pdf.page_count() > 1);
        check_nothing_is_lost(pdf, "w", 1500);
    }
    const Pdf table =
        RulebookGame("| Heading |\n|-|\n" + numbered_words("| r", 120, " |\n")).rulebook();
    check_nothing_is_lost(table, "r", 120);
    CHECK(occurrences(table.text(2), "Heading") == 2);
}

TEST_CASE("the booklet's first sheet has the last page beside the first") {
    const RulebookGame game(numbered_words("w", 1600, " "));
    game.print({"--only", "booklet", "--flip", "short"});
    const Pdf pdf = game.pdf("rulebook-booklet");
    REQUIRE(pdf.page_count() == 2);
    CHECK(close_to(pdf.page_size(1).width, 297_mm));
    CHECK(place_of_word(pdf.words(1), "w1").x > 148.5_mm);
    CHECK(place_of_word(pdf.words(1), "w1600").x < 148.5_mm);
    CHECK(place_of_word(pdf.words(2), "w600").x < 148.5_mm);
}

TEST_CASE("each translated rulebook is a file, with that language's cards") {
    const RulebookGame game("{loot/purse.name}");
    const std::string file = game.folder.read("game.toml");
    game.folder.write("game.toml", "[game]\nlanguages = ['en', 'fr']" + file.substr(6));
    game.folder.write("lang/fr.md", "La {loot/purse.name}\n\n![](card:loot)");
    game.folder.write("lang/fr.toml",
                      "[game]\nrulebook = 'fr.md'\n[cards.'loot/purse']\nname = 'Bourse'");
    CHECK_CONTAINS(game.rulebook().text(), "Purse");
    CHECK(occurrences(game.pdf("rulebook-fr").text(), "Bourse") == 2);
}

TEST_CASE("check finds the rulebook's faults, and a print says that it is untranslated") {
    only_finding(RulebookGame("{count.gems}").attempt({}, "check"), 1, "unknown-reference");
    const RulebookGame game("Words.");
    game.folder.write("game.toml",
                      "[game]\nlanguages = ['en', 'fr']" + game.folder.read("game.toml").substr(6));
    game.folder.write("lang/fr.toml",
                      "game.name = 'Essai'\ndecks.loot = 'Butin'\n"
                      "[cards.'loot/purse']\nname = 'Bourse'\n[cards.'loot/hex']\nname = 'Sort'");
    const Value found = only_finding(game.attempt({"--lang", "fr"}), 0, "missing-translation");
    CHECK_CONTAINS(found["message"].text(), "rulebook");
}

TEST_CASE("a rulebook in Hebrew runs from the right") {
    const RulebookGame game("| a1 | b1 |\n|---|---|\n| a2 | b2 |\n");
    game.folder.write("game.toml",
                      "[game]\nlanguages = ['he']" + game.folder.read("game.toml").substr(6));
    const std::vector<Word> words = game.rulebook().words(1);
    CHECK(place_of_word(words, "a1").x > place_of_word(words, "b1").x);
    CHECK(place_of_word(words, "b1").x > 105_mm);
}

TEST_CASE("a wide table shrinks before it splits a word") {
    const RulebookGame game(numbered_words("| Players", 10, " ") + "|\n" +
                            "|-|-|-|-|-|-|-|-|-|-|\n" + numbered_words("| ", 10, " ") + "|\n");
    game.print({"--only", "booklet"});
    CHECK(occurrences(game.pdf("rulebook-booklet").text(), "Players") == 10);
}

TEST_CASE("a rulebook has every named entity, and a glossary of the game's keywords") {
    const RulebookGame game("Caf&eacute; &frac12; &le; &amp;lt; &nosuch;\n\n{glossary}\n");
    game.folder.write("game.toml", game.folder.read("game.toml") +
                                       "[keywords]\nswift = { reminder = 'Acts at once.' }\n"
                                       "armour = { reminder = 'Takes {n} less.' }");
    const std::string text = game.rulebook().text();
    CHECK_CONTAINS(text, "Café ½ ≤ &lt; &nosuch;");
    CHECK_CONTAINS(text, "Takes X less.");
    CHECK(text.find("Takes X less.") < text.find("Acts at once."));
}

TEST_CASE("a list of contents has the right pages, and links lead where they say") {
    const RulebookGame game("# Rules\n\n{contents}\n\n## Setup\n\nSee [the end](#the-end), "
                            "[us](https://example.org/é) and "
                            "[nothing](#ending).\n\n" +
                            numbered_words("Line", 90, "\n\n") + "## The end\n\nStop.");
    CHECK(only_finding(game.attempt({"--only", "rulebook", "--strict"}), 0,
                       "unknown-reference")["line"] == Value(7));
    const Pdf pdf = game.pdf("rulebook");
    REQUIRE(pdf.page_count() == 2);
    const auto words = pdf.words(1);
    CHECK(close_to(place_of_word(words, "2").y, place_of_word(words, "The").y, 1_mm));
    const Run links = run({"pdftohtml", "-xml", "-stdout", "out/rulebook.pdf"}, game.folder.path());
    CHECK_CONTAINS(links.out, "#2\">the end");
    CHECK_CONTAINS(links.out, "https://example.org/%C3%A9");
}

TEST_CASE("a link may lead to the title, and one that leads nowhere is plain text") {
    const RulebookGame game("# Rules\n\n## 1.2 Règles\n\n" + numbered_words("Line", 90, "\n\n") +
                            "[alpha](#rules) x [beta](#top) x [gamma](#12-r%C3%A8gles) x "
                            "[delta](#gone) x");
    only_finding(game.attempt({"--only", "rulebook"}), 0, "unknown-reference");
    const Run links = run({"pdftohtml", "-xml", "-stdout", "out/rulebook.pdf"}, game.folder.path());
    for (const char* word : {"alpha", "beta", "gamma"})
        CHECK_CONTAINS(links.out, fmt::format("#1\">{}", word));
    // poppler joins words of one colour into one element.
    CHECK_CONTAINS(links.out, "x delta x");
}

TEST_CASE("pieces are shown to one scale") {
    const auto ratio = [](const std::string& scheme) {
        const RulebookGame game(fmt::format("![]({0}:loot) ![]({0}:coin)", scheme));
        game.folder.write("game.toml",
                          game.folder.read("game.toml") +
                              "[[token]]\nid = 'coin'\nsize = '20mm'\nshape = 'square'\n"
                              "layout = 'front.toml'\nfields = { colour = '#40c040' }");
        const Raster page = game.rulebook().raster(1, 150);
        return page.extent_of(0x40C040).value().width / page.extent_of(0xFFE0A0).value().width;
    };
    CHECK(ratio("piece") == doctest::Approx(20 / 63.5).epsilon(0.03));
    CHECK(ratio("card") > 0.5);
}

TEST_CASE("an example stays with its pictures wherever the page ends") {
    for (int lines = 52; lines <= 64; lines += 4) {
        const RulebookGame game(numbered_words("Line", lines, "\n\n") +
                                "> Example\n\n![](card:loot/hex)\n\n" +
                                numbered_words("More", 40, "\n\n"));
        const Pdf pdf = game.rulebook();
        const int page = contains(pdf.text(1), "Example") ? 1 : 2;
        CHECK_CONTAINS(pdf.text(page), "Hex");
    }
}
