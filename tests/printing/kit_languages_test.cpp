#include "base/text.hpp"
#include "printing/print_fixture.hpp"

#include <set>

using namespace playproof;
using namespace playproof::test;

namespace {

const std::string nameless_deck =
    "[[deck]]\nid = 'd'\nlayout = 'front.toml'\ncards = [{ name = '1' }]\n";
const std::string in_french = "languages = ['en', 'fr']\n";
const std::string named = "[game]\nname = 'Essai'\n";

std::set<std::string> long_words(const std::string& text) {
    std::set<std::string> words;
    for (const std::string& word : split(slug(text, ' '), ' ')) {
        if (word.size() > 3 && is_ascii(word) && word.find_first_of("0123456789") == word.npos)
            words.insert(word);
    }
    return words;
}

} // namespace

TEST_CASE("a whole kit has no English in any shipped language") {
    const PrintedGame game("");
    const auto print_in = [&](const std::string& language) {
        game.folder.write(
            "game.toml",
            fmt::format(
                "[game]\nname = '0'\nabout = '1'\nplayers = '2-4'\nlanguages = ['{}']\n"
                "rulebook = 'r.md'\n[print.sell_sheet]\npitch = '2'\nhooks = ['3']\nage = 4\n"
                "minutes = 5\n{}back = 'back.toml'\nprovisional = true\n"
                "[[die]]\nid = 'e'\nfaces = [1, 2, 3, 4, 5, 6]\n",
                language, nameless_deck));
        game.folder.write("r.md", "# 6\n7\n");
        const Value result = game.print({"--strict"});
        CHECK_MESSAGE(findings(result, "missing-translation").empty(), language);
        std::string text;
        for (const char* file : {"kit", "sell-sheet", "calibration"})
            text += game.pdf(file).text() + ' ';
        for (const auto& bookmark : game.pdf("kit").bookmarks()) text += bookmark.first + ' ';
        for (const Value& file : result["files"].list())
            text = replace_all(text, file["name"].text(), "");
        // The calibration sheet shows what to type, and where.
        for (const char* typed : {"[print]", "offset_", "--offset", "game.toml"})
            text = replace_all(text, typed, "");
        return long_words(text);
    };
    const std::set<std::string> english = print_in("en");
    REQUIRE(english.size() > 100);
    for (const std::string language : {"ja", "zh-Hans", "zh-Hant"}) {
        for (const std::string& word : print_in(language))
            CHECK_MESSAGE(!english.contains(word), language, ": ", word);
    }
    for (const std::string language : {"fr", "de", "es"}) {
        const std::set<std::string> words = print_in(language);
        for (const std::string word :
             {"print", "with", "cards", "sheet", "players", "what", "paper", "glue"})
            CHECK_MESSAGE((english.contains(word) && !words.contains(word)), language, ": ", word);
    }
    CHECK_CONTAINS(game.pdf("cover").text(), "63,5 × 88,9 mm");
}

TEST_CASE("a language that is not shipped gets one note, and [words] supplies it") {
    const PrintedGame game(nameless_deck, "languages = ['en', 'it']");
    const std::vector<std::string> flags{"--lang", "it", "--only", "score-pad", "--strict"};
    game.folder.write("lang/it.toml", named);
    const Value note = only_finding(game.attempt(flags), 0, "missing-translation");
    std::string words = "[words]\n";
    for (const Value& phrase : note["phrases"].list())
        words += fmt::format("{} = {}\n", phrase.to_toml(), Value("Q" + phrase.text()).to_toml());
    game.folder.write("lang/it.toml", named + words);
    CHECK(findings(game.print(flags), "missing-translation").empty());
    CHECK_CONTAINS(game.pdf("score-pad").text(), "QTotal");
}

TEST_CASE("a game's own lines are translated, or fail --strict unless they are one word") {
    for (const auto& [own, key, file, given] :
         {std::tuple{"questions = ['LINE']", "questions", "feedback", "['Voilà {count.d}']"},
          {"score_pad.rows = ['LINE']", "score_rows", "score-pad", "['Voilà {count.d}']"},
          {"sell_sheet.hooks = ['LINE']", "hooks", "sell-sheet", "['Voilà {count.d}']"},
          {"sell_sheet.pitch = 'LINE'", "pitch", "sell-sheet", "'Voilà {count.d}'"}}) {
        const std::vector<std::string> flags{"--lang", "fr", "--only", file, "--strict"};
        const PrintedGame game(nameless_deck + "[print]\n" + replace_all(own, "LINE", "Bonus"),
                               in_french);
        game.folder.write("lang/fr.toml", named);
        CHECK(only_finding(game.attempt(flags), 0, "missing-translation")["severity"] ==
              Value("note"));
        game.rewrite(nameless_deck + "[print]\n" + replace_all(own, "LINE", "Was it fun?"),
                     in_french);
        CHECK(only_finding(game.attempt(flags), 1, "missing-translation")["line"] == Value(11));
        game.print({"--strict"});
        for (const std::string& translation : {fmt::format("[print]\n{} = {}", key, given),
                                               std::string("[words]\n'Was it fun?' = 'Voilà 1'")}) {
            game.folder.write("lang/fr.toml", named + translation);
            CHECK(findings(game.print(flags), "missing-translation").empty());
            CHECK_CONTAINS(game.pdf(file).text(), "Voilà 1");
        }
    }
}

TEST_CASE("what the kit takes from the game file is reported where it stays English") {
    const PrintedGame game(nameless_deck + "name = 'Loot'\n",
                           in_french + "about = 'A small game.'");
    game.folder.write("lang/fr.toml", "");
    std::string messages;
    for (const Value& finding : findings(game.print({"--lang", "fr"}), "missing-translation"))
        messages += finding["severity"].text() + ": " + finding["message"].text() + '\n';
    CHECK_CONTAINS(messages, "warning: the game's \"about\"");
    CHECK_CONTAINS(messages, "note: the kit prints the game's name");
    CHECK_CONTAINS(messages, "note: the kit prints the name of d");
    game.print({"--lang", "fr", "--only", "cards", "--only", "feedback", "--strict"});
}

TEST_CASE("words typed in a layout are translated under [words], or a finding names them") {
    const PrintedGame game(nameless_deck + "[print.layouts]\ncover = 'page.toml'\n", in_french);
    const auto layout = [](const std::string& text) {
        return fmt::format("[define]\nmotto = 'Go on'\n[[element]]\ntype = 'text'\ntext = \"{}\"\n",
                           text);
    };
    const std::string plain = game.folder.read("front.toml");
    for (const auto& [typed, phrase] : {std::pair{"Only {count} left", "Only {count} left"},
                                        {"{motto}", "Go on"},
                                        {"{count > 0 and 'Go on' or ''}", "Go on"}}) {
        for (const bool is_page : {true, false}) {
            const std::string file = is_page ? "cover" : "cards";
            const std::vector<std::string> flags{"--lang", "fr", "--only", file, "--strict"};
            game.folder.write("page.toml", layout(typed));
            game.folder.write("front.toml", is_page ? plain : layout(typed));
            game.folder.write("lang/fr.toml", named);
            const Value found =
                only_finding(game.attempt(flags), is_page ? 1 : 0, "missing-translation");
            CHECK_CONTAINS(found["hint"].text(), phrase);
            game.folder.write("lang/fr.toml",
                              fmt::format("{}[words]\n'{}' = 'Allez'", named, phrase));
            CHECK(findings(game.print(flags), "missing-translation").empty());
            CHECK_CONTAINS(game.pdf(file).text(), "Allez");
        }
    }
}

TEST_CASE("the auto layout's headings are translated too") {
    const PrintedGame game(
        "[[deck]]\nid = 'd'\nlayout = 'auto'\ncards = [{ name = '1', Speed = 3, Range = 2 }]",
        in_french);
    game.folder.write("lang/fr.toml", named + "[words]\nSpeed = 'Vitesse'");
    const Run run = game.attempt({"--lang", "fr", "--only", "cards", "--strict"});
    const Value found = only_finding(run, 0, "missing-translation");
    CHECK_CONTAINS(found["message"].text(), "Range");
    CHECK_CONTAINS(game.pdf("cards").text(), "Vitesse 3");
}

TEST_CASE("a wording that names itself ends in an error") {
    const PrintedGame game(nameless_deck, in_french);
    game.folder.write(
        "front.toml",
        "[define]\nmotto = 'Go {motto}'\n[[element]]\ntype = 'text'\ntext = '{motto}'");
    game.folder.write("lang/fr.toml", named + "[words]\n'Go {motto}' = '{motto} {motto}'");
    only_finding(game.attempt({"--lang", "fr", "--only", "cards"}), 1, "too-large");
}
