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
                      "[cards.'loot/purse']\nname = 'Bourse'\n[cards.'loot/hex']\nname = 'Sort'");
    CHECK_CONTAINS(
        only_finding(game.attempt({"--lang", "fr"}), 0, "missing-translation")["message"].text(),
        "rulebook");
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
