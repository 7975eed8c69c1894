// What a print must not leave out, or leave in English, without a word.

#include "base/json.hpp"
#include "base/text.hpp"
#include "printing/print_fixture.hpp"

using namespace playproof;
using namespace playproof::test;

namespace {

const std::string two_languages = "languages = ['en', 'fr']\n";

std::string untranslated_in(const Value& result) {
    std::string messages;
    for (const Value& finding : findings(result, "missing-translation"))
        messages += finding["message"].text() + '\n';
    return messages;
}

} // namespace

TEST_CASE("the cover's lists run on rather than push its cards off") {
    const PrintedGame game("");
    for (int decks = 14; decks <= 34; decks += 4) {
        std::string components = "[print]\ncover = ['d0/d01']\n";
        for (int deck = 0; deck < decks; ++deck)
            components += numbered_deck(fmt::format("d{}", deck), 1);
        game.rewrite(components);
        game.print({"--only", "cover", "--only", "cards"});
        CHECK_MESSAGE(contains(game.pdf("cover").text(), "d01"), decks);
    }
}

TEST_CASE("what a page has to leave off gets a note") {
    const PrintedGame game("[print.layouts]\ncover = 'c.toml'\n" + numbered_deck("d", 1));
    game.folder.write(
        "c.toml", "extends = 'cover'\n[[element]]\nid = 'showcase'\nbox = { height = '400mm' }");
    const Value note =
        only_finding(game.attempt({"--only", "cover", "--strict"}), 0, "columns-left-off");
    CHECK(note["message"].text() == "the cover has no room for its art and cards");
    CHECK_CONTAINS(game.pdf("cover").text(), "Parts list");
}

TEST_CASE("--since names a value by players, a rulebook, a size and an aid's language") {
    const PrintedGame game("");
    const auto write = [&](const std::string& by_players, const std::string& size) {
        game.rewrite(fmt::format("[options]\ngoal = {{ default = 20, by_players = {{ {} }} }}\n"
                                 "[[aid]]\nid = 'a'\nname = 'Turn'\ntext = '1'\nsize = '{}'\n",
                                 by_players, size),
                     two_languages + "players = '2-5'\nrulebook = 'r.md'");
    };
    const auto told = [&] {
        return run_playproof({"print", ".", "-o", "new", "--since", "out"}, game.folder.path()).out;
    };
    game.folder.write("lang/fr.toml", "[decks]\na = 'Tour'");
    game.folder.write("r.md", "# Rules\nReach {goal}.\n");
    write("'4-5' = 15", "60x80mm");
    game.print();
    CHECK_CONTAINS(told(), "No card has changed");
    game.folder.write("r.md", "# Rules\nPass {goal}.\n");
    CHECK_CONTAINS(told(), "What changed:\n  Rulebook: has changed");
    game.folder.write("r.md", "# Rules\nReach {goal}.\n");
    write("'3-5' = 12", "60x90mm");
    const std::string notes = told();
    for (const char* line :
         {"goal (3 players) 20 to 12", "goal (4–5 players) 15 to 12", "Rulebook: has changed",
          "Turn: size 60 × 80 mm to 60 × 90 mm", "Turn (fr)"})
        CHECK_CONTAINS(notes, line);
    CHECK_CONTAINS(Pdf(game.folder / "new/changes.pdf").text(), "Rulebook: has changed");
}

TEST_CASE("an option's text is translated wherever it prints, or gets a note") {
    const PrintedGame game("[options]\nsky = { default = 'calm', choices = ['calm', 'wild'] }\n"
                           "sea = { default = 'low', by_players = { '3' = 'high' } }\n"
                           "[[deck]]\nid = 'd'\nlayout = 'front.toml'\n"
                           "cards = [{ name = '1', text = '1{sky}' }]\n",
                           two_languages + "players = '2-3'\nrulebook = 'r.md'");
    game.folder.write("front.toml", "[[element]]\ntype = 'text'\nwhen = \"sky == 'calm'\"\n"
                                    "text = \"{text} 2{sky} 3{options.sky} {'4' .. sky}\"");
    game.folder.write("r.md", "# 1\n{sky} {sea}\n");
    const std::string start = "[game]\nrulebook = '../r.md'\n[cards.d]\ntext = '1{sky}'\n";
    const std::vector<std::string> flags{"--lang", "fr",       "--only",  "cards",
                                         "--only", "rulebook", "--strict"};
    game.folder.write("lang/fr.toml", start);
    const std::string notes = untranslated_in(game.print(flags));
    CHECK_CONTAINS(notes, R"("calm" of the option "sky")");
    CHECK_CONTAINS(notes, R"("high" of the option "sea")");
    game.folder.write("lang/fr.toml",
                      start + "[values]\nsky.calm = 'doux'\nsea = { low = 'bas', high = 'haut' }");
    CHECK_FALSE(contains(untranslated_in(game.print(flags)), "option"));
    CHECK_CONTAINS(game.pdf("cards").text(), "1doux 2doux 3doux 4doux");
    for (const char* word : {"doux bas", "haut"})
        CHECK_CONTAINS(game.pdf("rulebook-fr").text(), word);
    game.folder.write("lang/fr.toml", start + "[values.sky]\nclam = 'doux'");
    CHECK_CONTAINS(game.attempt(flags).out, "the option sky is never");
}

TEST_CASE("a piece takes its component's translated name, and a space is named as itself") {
    const PrintedGame game("[[board]]\nid = 'bay'\nname = 'The bay'\nsize = '150x150mm'\n"
                           "spaces = [{ id = 'j', name = 'Jetty', x = 0, y = 0 },"
                           "{ id = 'isle', x = 1, y = 1 }]\n",
                           two_languages + "rulebook = 'r.md'");
    game.folder.write("r.md", "# Rules\nSail.\n");
    const std::string start = "[decks]\nbay = 'La baie'\n";
    const std::vector<std::string> flags{"--lang", "fr", "--only", "boards", "--only", "rulebook"};
    game.folder.write("lang/fr.toml", start);
    const std::string notes = untranslated_in(game.print(flags));
    CHECK_MESSAGE(notes.starts_with("the rulebook has no translation"), notes);
    CHECK_CONTAINS(notes, R"(of the space "Jetty")");
    CHECK_CONTAINS(notes, R"(the space "isle" prints its id)");
    CHECK_FALSE(contains(notes, R"(field "name" has no)"));
    game.folder.write("lang/fr.toml", start + "[cards.'bay/isle']\nname = 'Ilot'");
    CHECK_FALSE(contains(untranslated_in(game.print(flags)), "isle"));
    CHECK_CONTAINS(game.pdf("boards").text(), "Ilot");
    CHECK_FALSE(contains(game.pdf("boards").text(), "The bay"));
}
