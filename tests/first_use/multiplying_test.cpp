#include "support/caps.hpp"

#include <fmt/core.h>

// A few lines of a game or layout file can ask for billions of things.

using namespace playproof;
using namespace playproof::test;

namespace {

/// The lines for 1 to `count`, with that number for {0} and the one before for {1}.
std::string numbered(const std::string& line, int count) {
    std::string all;
    for (int at = 1; at <= count; ++at) all += fmt::format(fmt::runtime(line), at, at - 1);
    return all;
}

Run print_under_caps(const Folder& folder, const std::string& part = "cards") {
    return run_under_caps({"print", ".", "--only", part, "--jobs", "1", "--json"}, folder.path());
}

void check_too_large(const std::string& game, const std::string& layout, std::string_view limit) {
    const Folder folder;
    folder.write("game.toml", game);
    folder.write("l.toml", layout);
    const Run run = print_under_caps(folder, game.starts_with("[[board") ? "boards" : "cards");
    REQUIRE_MESSAGE((run.exit_code == 1 || run.exit_code == 2), limit);
    const Value::List found = findings(run.json(), "too-large");
    REQUIRE_MESSAGE(!found.empty(), run.err.substr(0, 2000));
    CHECK_CONTAINS(found[0]["message"].text(), limit);
    CHECK(found[0]["line"].is_whole());
    CHECK(!fs::exists(folder / "out"));
}

const std::string one_card = "[[deck]]\nid = 'd'\nlayout = 'l.toml'\ncards = [{ name = 'A' }]\n";

std::string text_element(const std::string& text) {
    return "[[element]]\ntype = 'text'\ntext = '" + text + "'\n";
}

} // namespace

TEST_CASE("names in [define] cannot multiply without end") {
    const std::string twice = numbered("a{0} = '{{a{1}}}{{a{1}}}'\n", 60);
    check_too_large(one_card, "[define]\na0 = 'xxxxxxxx'\n" + twice + text_element("{a60}"),
                    "4,000,000 bytes");
    check_too_large(one_card,
                    "[define]\na0 = 1\n" + numbered("a{0} = ['{{a{1}}}', '{{a{1}}}']\n", 60) +
                        text_element("{a60}"),
                    "4,000,000 bytes");
    const auto chain = [](int length) {
        return "[define]\na0 = 'x'\n" + numbered("a{0} = '{{a{1}}}'\n", length) +
               text_element(fmt::format("{{a{}}}", length));
    };
    check_too_large(one_card, chain(20'000), "1,000 names");
    check_too_large(one_card, chain(900), "100 deep");

    const Folder folder;
    folder.write("game.toml", one_card);
    folder.write("l.toml",
                 "[define]\na0 = ''\n" + twice + text_element("{i}{a60}") + "repeat = 1\n");
    CHECK(print_under_caps(folder).exit_code == 0);
}

TEST_CASE("one face has a limit on cells, text and work") {
    const std::string table = "[[element]]\ntype = 'table'\nsize = { max = '9pt', min = '1pt' }\n";
    check_too_large(one_card, table + "rows = '1000'\ncells = [" + times("'{i}',", 1'000) + "]\n",
                    "10,000 cells");
    check_too_large(one_card,
                    table + "rows = [[" + times("'a',", 5'000) + "]," + times("['a'],", 5'000) +
                        "]\n",
                    "10,000 cells");
    check_too_large(one_card, text_element(times("word ", 5'000)) + "repeat = 1000\n",
                    "200,000 bytes");
    check_too_large(one_card,
                    "[[element]]\ntype = 'shape'\nrepeat = 1000\nwhen = '(function() for _ = 1, "
                    "900000 do end end)()'\n",
                    "100,000,000 steps");
    check_too_large("[[deck]]\nid = 'd'\nlayout = 'l.toml'\ncards = [{ b = '" +
                        times("big ", 100'000) + "', a = '" + times("{b}", 20'000) + "' }]\n",
                    text_element("{a}"), "1,000,000 bytes");
}

TEST_CASE("each is limited over all decks, and in what it copies") {
    const std::string ten = "[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]";
    const std::string lists = numbered("each.a{0} = " + ten + "\n", 4);
    check_too_large(numbered("[[deck]]\nid = 'd{0}'\ncount = 0\n" + lists, 500), "",
                    "100,000 cards");
    const std::string deck = "[[deck]]\nid = 'd'\n" + lists;
    check_too_large(deck + numbered("each.b{0} = [1]\n", 900), "", "3,000,000 fields");
    check_too_large(deck + "text = '" + std::string(1'000'000, 'x') + "'\n", "", "256 MiB");
    check_too_large(deck + "each.b = ['" + std::string(1'000'000, 'x') + "']\n", "", "256 MiB");
    check_too_large(numbered("[[token]]\nid = 't{0}'\n", 6'000), "", "5,000 components");
}

TEST_CASE("paths, QR codes and layers under text are limited for one face") {
    const std::string shapes = "[[element]]\ntype = 'shape'\nrepeat = 1000\nfill = '#ff000001'\n";
    check_too_large(one_card, shapes + "path = 'M0 0" + times(" L1 1 L9 2", 20'000) + "'\n",
                    "100,000,000 steps");
    check_too_large(one_card,
                    "[[element]]\ntype = 'qr'\nrepeat = 1000\ntext = '" + times("x", 500) + "'\n",
                    "100,000,000 steps");
    check_too_large(one_card, shapes + text_element("x") + "repeat = 1000\n", "100,000 times");
}

TEST_CASE("long lists in a game's files are refused") {
    check_too_large(one_card, "[palette]\n" + numbered("k{0} = 'red'\n", 60'000), "10,000 values");
    check_too_large("[[deck]]\nid = 'd'\n[[deck.cards]]\n" + numbered("k{0} = 1\n", 60'000), "",
                    "1,000 fields");
    check_too_large(one_card + "[print]\nquestions = [" + times("'Why?',", 501) + "]\n",
                    "format = 1", "500 questions");

    const Folder folder;
    folder.write("game.toml", "[game]\nrulebook = 'r.md'\n[[token]]\nid = 't'\n");
    folder.write("r.md", times("Many words.\n\n", 200'000));
    CHECK_CONTAINS(print_under_caps(folder, "rulebook").err, "larger than 2 MiB");
    folder.write("r.md",
                 times("|a", 100) + "|\n" + times("|-", 100) + "|\n" + times("|x|\n", 400'000));
    CHECK_CONTAINS(print_under_caps(folder, "rulebook").err, "50,000 cells");
}

TEST_CASE("boards are limited in pages, copies included") {
    check_too_large("[[board]]\nid = 'b'\nsize = '600x600in'\n", "", "the limit is 1,000");
    check_too_large("[[board]]\nid = 'b'\nsize = '60x60cm'\ncount = 9000\n", "",
                    "the limit is 1,000");
    const Folder folder;
    folder.write("game.toml", "[[board]]\nid = 'b'\nsize = '400x400cm'\n");
    const Run run = print_under_caps(folder, "boards");
    REQUIRE(run.exit_code == 0);
    CHECK(run.json()["files"][0]["pages"].whole() > 300);
}

TEST_CASE("thousands of misnamed pictures each get their own hint") {
    constexpr int cards = 2'000;
    const Folder folder;
    folder.write("game.toml", "[[deck]]\nid = 'd'\nsource = 'c.csv'\nlayout = 'l.toml'\n");
    folder.write("l.toml", "[[element]]\ntype = 'image'\nfile = '{art}'\n");
    folder.write("c.csv", "name,art\n" + numbered("C{0},art/picture-of-card-{0}.png\n", cards));
    for (int card = 1; card <= cards; ++card)
        folder.write(fmt::format("art/picture_of_card_{}.jpg", card), "");
    const Value::List found = findings(print_under_caps(folder).json(), "missing-image");
    REQUIRE(found.size() == cards);
    for (int card = 1; card <= cards; ++card) {
        REQUIRE(found[card - 1]["hint"] ==
                fmt::format("did you mean \"picture_of_card_{}.jpg\"?", card));
    }
}

TEST_CASE("a translation of thousands of renamed cards is refused card by card") {
    constexpr int cards = 5'000;
    const Folder folder;
    folder.write("game.toml",
                 "[game]\nlanguages = ['en', 'fr']\n[[deck]]\nid = 'd'\nsource = 'c.csv'\n");
    folder.write("c.csv", "name,cost\n" + numbered("Old Wolf {0},1\n", cards));
    folder.write("lang/fr.toml", numbered("[cards.'d/odl-wolf-{0}']\nname = 'Loup'\n", cards));
    const Value::List found =
        findings(run_under_caps({"cards", ".", "--json"}, folder.path()).json(), "unknown-card");
    REQUIRE(found.size() == cards);
    CHECK(found[4'320]["hint"] == "did you mean \"old-wolf-4321\"?");
}
