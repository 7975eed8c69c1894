#include "base/json.hpp"
#include "base/text.hpp"
#include "printing/print_fixture.hpp"

using namespace playproof;
using namespace playproof::test;

namespace {

std::string deck_of(const std::string& cards) {
    return fmt::format("[[deck]]\nid = 'd'\nlayout = 'front.toml'\ncards = [{}]\n", cards);
}

std::string listed_cards(const Value& cards) {
    std::vector<std::string> names;
    for (const Value& card : cards.list()) {
        names.push_back(card["count"].to_text() + ' ' + card["name"].text());
    }
    return join(names, ", ");
}

/// The text of the sheets, up to the first footer.
std::string names_on(const Pdf& pdf) {
    const std::string text = pdf.text();
    return text.substr(0, text.find(" Trial"));
}

} // namespace

TEST_CASE("--since prints what is new or changed, and lists what to take out") {
    const PrintedGame game(deck_of("{ name = 'Same' }, { name = 'Edited' }, { name = 'Gone' },"
                                   "{ name = 'More', count = 2 }, { name = 'Fewer', count = 3 }"));
    game.print();
    CHECK(parse_json(game.folder.read("out/manifest.json"))["format"] == Value(1));
    game.rewrite(deck_of("{ name = 'New' }, { name = 'Same', id = 'renamed', unseen = 1 },"
                         "{ name = 'Edited', colour = '#ffffff' }, { name = 'More', count = 3 },"
                         "{ name = 'Fewer', count = 1 }"));
    const Value result = game.print({"--since", "out/manifest.json"});
    CHECK(names_on(game.pdf("cards")) == "New Edited More");
    CHECK(listed_cards(result["take_out"]) == "1 Edited, 1 Gone, 2 Fewer");
    CHECK(listed_cards(result["put_in"]) == "1 New, 1 Edited, 1 More");
    CHECK_CONTAINS(game.pdf("changes").text(), "2 Fewer");
    CHECK_FALSE(game.has("kit.pdf"));

    CHECK(game.print({"--since", "out"})["files"].list().empty());
    game.print();
    CHECK(game.print({"--since", "out"})["files"].list().empty());
    CHECK_FALSE(game.has("cards.pdf"));
}

TEST_CASE("a changed back counts unless only fronts are printed") {
    const PrintedGame game(numbered_deck("c", 2, with_backs));
    game.cards();
    game.folder.write("old.json", game.folder.read("out/manifest.json"));
    game.folder.write("back.toml", replace_all(game.folder.read("back.toml"), "c0e0ff", "c0ffe0"));
    CHECK(game.print({"--since", "old.json"})["put_in"].list().size() == 2);
    CHECK(game.print({"--since", "old.json", "--sides", "fronts"})["put_in"].list().empty());
}

TEST_CASE("the stamp is on every card, and neither it nor the way of printing is a change") {
    const PrintedGame game(numbered_deck("c", 3));
    CHECK(occurrences(game.cards({"--stamp"}).text(), "v2.1") == 4);
    game.folder.write("game.toml", replace_all(game.folder.read("game.toml"), "2.1", "2.2"));
    const Value result = game.print({"--since", "out", "--stamp", "--low-ink", "--paper", "a3"});
    CHECK(result["put_in"].list().empty());
    CHECK(result["take_out"].list().empty());
}

TEST_CASE("cards are chosen by deck, id or condition") {
    const PrintedGame game(numbered_deck("a", 3) + numbered_deck("z", 3));
    CHECK(names_on(game.cards({"--deck", "z"})) == "z1 z2 z3");
    CHECK(names_on(game.cards({"--card", "a/a2", "--card", "z1"})) == "a2 z1");
    CHECK(names_on(game.cards({"--where", "value >= 2", "--deck", "a"})) == "a2 a3");
    CHECK_CONTAINS(only_finding(game.attempt({"--card", "a/a22"}), 2, "usage")["hint"].text(),
                   "a/a2");
    only_finding(game.attempt({"--deck", "y"}), 2, "usage");
    only_finding(game.attempt({"--where", "value > 9"}), 2, "usage");
    only_finding(game.attempt({"--where", "vaule > 1"}), 2, "unknown-name");
    only_finding(game.attempt({"--lang", "fr"}), 2, "usage");
    only_finding(game.attempt({"--only", "rulebook"}), 2, "usage");
}

TEST_CASE("a print of one deck keeps the record of the others") {
    const PrintedGame game(numbered_deck("a", 2) + numbered_deck("z", 2));
    game.cards();
    game.rewrite(numbered_deck("a", 3) + numbered_deck("z", 1));
    const Value first = game.print({"--since", "out", "--deck", "a"});
    CHECK(listed_cards(first["put_in"]) == "1 a3");
    CHECK(first["take_out"].list().empty());
    game.cards({"--deck", "a"});
    const Value second = game.print({"--since", "out"});
    CHECK(second["put_in"].list().empty());
    CHECK(listed_cards(second["take_out"]) == "1 z2");
}

TEST_CASE("stale files of the kit are removed, and nothing else") {
    const PrintedGame game(numbered_deck("c", 1, with_backs));
    game.print();
    game.folder.write("out/notes.pdf", "mine");
    game.folder.write("out/feedback.pdf", "filled in");
    CHECK(game.print({"--only", "cards"})["removed"].list().empty());
    CHECK(game.print({"--deck", "c"})["removed"].list().empty());
    game.rewrite(numbered_deck("c", 2, with_backs));
    const Value result = game.print({"--only", "cards"});
    CHECK(game.folder.files() == std::vector<std::string>{"back.toml", "front.toml", "game.toml",
                                                          "out/.playproof-written.json",
                                                          "out/cards.pdf", "out/feedback.pdf",
                                                          "out/manifest.json", "out/notes.pdf"});
    CHECK_CONTAINS(result["removed"].to_text(), "kit.pdf");
}

TEST_CASE("a manifest cannot have a file outside its folder removed") {
    const PrintedGame game(numbered_deck("c", 1));
    game.cards();
    game.folder.write("kept.pdf", game.folder.read("out/cards.pdf"));
    game.folder.write("out/manifest.json", replace_all(game.folder.read("out/manifest.json"),
                                                       "cards.pdf", "../kept.pdf"));
    only_finding(game.attempt(), 2, "cannot-write");
    // Without a record, the manifest is believed.
    fs::remove(game.folder / "out/.playproof-written.json");
    fs::remove(game.folder / "out/cards.pdf");
    game.cards();
    CHECK(fs::exists(game.folder / "kept.pdf"));
}

TEST_CASE("a manifest that is missing, damaged, newer or something else is refused") {
    const PrintedGame game(numbered_deck("c", 1));
    game.cards();
    const std::string manifest = game.folder.read("out/manifest.json");
    CHECK(game.attempt({"--since", "nowhere.json"}).exit_code == 2);
    game.folder.write("old.json", manifest.substr(0, manifest.size() / 2));
    CHECK(game.attempt({"--since", "old.json"}).exit_code == 2);
    game.folder.write("old.json", "{\"format\": 2}");
    only_finding(game.attempt({"--since", "old.json"}), 2, "newer-format");
    game.folder.write("old.json", "[1]");
    only_finding(game.attempt({"--since", "old.json"}), 2, "bad-manifest");
    game.folder.write("out/manifest.json", "{\"name\": \"a web app\"}");
    only_finding(game.attempt(), 2, "cannot-write");
    game.folder.write("out/manifest.json", manifest.substr(0, 20));
    game.cards();
    CHECK(game.folder.read("out/manifest.json") == manifest);
}

TEST_CASE("a preflight error stops the print unless it is forced") {
    const PrintedGame game(deck_of("{ name = 'Fine' }"));
    game.cards();
    const std::string before = game.folder.read("out/cards.pdf");
    game.rewrite(
        deck_of(fmt::format("{{ name = 'Fine' }}, {{ name = '{}' }}", std::string(90, 'W'))));
    const Run stopped = game.attempt();
    only_finding(stopped, 1, "text-overflow");
    CHECK(stopped.json()["printed"] == Value(false));
    CHECK(game.folder.read("out/cards.pdf") == before);
    game.print({"--card", "fine"});
    CHECK(game.attempt({"--force"}).exit_code == 1);
    CHECK_CONTAINS(game.pdf("cards").text(), "WWWW");
}

TEST_CASE("--since twice keeps its first answer, and doubts another game's manifest") {
    const PrintedGame game(deck_of("{ name = 'Old' }"));
    game.print();
    game.rewrite(deck_of("{ name = 'New' }"));
    game.print({"--since", "out"});
    game.print({"--since", "out"});
    CHECK(names_on(game.pdf("cards")) == "New");
    CHECK(game.has("changes.pdf"));
    game.folder.write("other.json",
                      replace_all(game.folder.read("out/manifest.json"), "Trial", "Rival"));
    only_finding(game.attempt({"--since", "other.json"}), 0, "other-game");
}

TEST_CASE("--since ignores small numbering, but not a number that is the card's value") {
    const auto reprinted = [](const std::string& size) {
        const PrintedGame game(deck_of("{ name = 'Ant' }, { name = 'Bee' }"));
        game.folder.write("front.toml",
                          "[[element]]\ntype = 'text'\ntext = '{name} {card_number}/{deck_total}'\n"
                          "align = 'centre'\nsize = '" +
                              size + "'");
        game.print();
        game.rewrite(deck_of("{ name = 'Asp' }, { name = 'Ant' }, { name = 'Bee' }"));
        return listed_cards(game.print({"--since", "out"})["put_in"]);
    };
    CHECK(reprinted("7pt") == "1 Asp");
    CHECK(reprinted("20pt") == "1 Asp, 1 Ant, 1 Bee");
}
