#include "base/json.hpp"
#include "base/text.hpp"
#include "printing/print_fixture.hpp"

using namespace playproof;
using namespace playproof::test;

namespace {

std::string town(const std::string& cards, const std::string& keys = "") {
    return fmt::format("[[deck]]\nid = 'd'\nlayout = 'front.toml'\n{}\ncards = [{}]\n", keys,
                       cards);
}

/// Its cards print "Baker=2" on their colour.
struct Town : PrintedGame {
    explicit Town(const std::string& components, const std::string& about = "")
        : PrintedGame(components, about) {
        edit("front.toml", "{name}", "{name}={card.cost} {card.text}");
    }

    void edit(const std::string& file, const std::string& from, const std::string& to) const {
        folder.write(file, replace_all(folder.read(file), from, to));
    }

    /// Keeps the manifest alone, without the PDFs.
    void print_and_keep(const std::vector<std::string>& flags = {}) const {
        cards(flags);
        folder.write("old.json", folder.read("out/manifest.json"));
        fs::remove_all(folder / "out");
    }

    std::string notes(std::vector<std::string> flags = {"--since", "old.json"}) const {
        const Value result = print(std::move(flags));
        std::vector<std::string> lines;
        for (const Value& note : result["changed_cards"].list())
            lines.push_back(note["text"].text());
        return join(lines, "\n");
    }
};

} // namespace

TEST_CASE("the notes say what changed, with the old card beside the new") {
    const Town game("[options]\nhand_size = 5\n" +
                    town("{ name = 'Baker', cost = 2 }, { name = 'Same', cost = 1, memo = 'a' },"
                         "{ name = 'Gone', cost = 7 }, { name = 'Few', count = 3 }"));
    game.print_and_keep();
    game.rewrite("[options]\nhand_size = 6\n" +
                 town("{ name = 'Baker', cost = 3 }, { name = 'Same', cost = 1, memo = 'b' },"
                      "{ name = 'Smith', cost = 4 }, { name = 'Few', count = 2 }"));
    CHECK(game.notes() ==
          "Baker: cost 2 to 3\nSmith: new\nFew: copies 3 to 2\nGone: removed from the game");
    const Pdf pdf = game.pdf("changes");
    for (const char* part : {"Baker: cost 2 to 3", "hand size 5 to 6", "Gone=7", "Smith=4"})
        CHECK_CONTAINS(pdf.text(), part);
    CHECK_FALSE(contains(pdf.text(), "today"));
    const Rect was = place_of_word(pdf.words(1), "Baker=2"),
               now = place_of_word(pdf.words(1), "Baker=3");
    CHECK((close_to(was.y, now.y) && was.right() < now.x));
    const Run told =
        run_playproof({"print", ".", "-o", "out", "--since", "old.json"}, game.folder.path());
    CHECK_CONTAINS(told.out, "What changed:\n  hand size 5 to 6\n  Baker: cost 2 to 3\n");
}

TEST_CASE("a renamed card is one note, and of a long text only the change is quoted") {
    const std::string story =
        "When you play this card, and only if it is your turn, gain N gold from "
        "the bank and then draw a card.";
    const auto cards = [&](const std::string& name, const std::string& gold) {
        return town(fmt::format(
            "{{ name = '{}', cost = 2, text = 'Bake.' }}, {{ name = 'Long', text = '{}' }}", name,
            replace_all(story, "N", gold)));
    };
    const Town game(cards("Baker", "1"));
    game.print_and_keep();
    game.rewrite(cards("Cook", "2"));
    CHECK(game.notes() ==
          "Cook: name “Baker” to “Cook”\n"
          "Long: text “…your turn, gain 1 gold from the…” to “…your turn, gain 2 gold from the…”");
    CHECK_CONTAINS(game.pdf("changes").text(), "Baker=2");
}

TEST_CASE("an old card that cannot be shown as it was is never passed off as that") {
    const Town game(town("{ name = 'Baker', cost = 2 }, { name = 'Cook', cost = 1 }"));
    game.print_and_keep();
    game.edit("front.toml", "ffe0a0", "a0e0ff");
    game.edit("game.toml", "cost = 2", "cost = 3");
    CHECK(game.notes() == "Baker: cost 2 to 3\nCook: looks different");
    const std::string text = game.pdf("changes").text();
    CHECK(occurrences(text, "with today’s layout") == 1);
    CHECK(occurrences(text, "No picture was kept") == 1);
    CHECK(occurrences(text, "Cook=1") == 1);
}

TEST_CASE("a manifest without fields, or with damaged ones, still serves") {
    const Town game(town("{ name = 'Baker', cost = 2 }"));
    game.print_and_keep();
    const std::string manifest = game.folder.read("old.json");
    game.edit("game.toml", "cost = 2", "cost = 3");
    for (const char* fields : {R"("unknown")", R"("fields": 7, "unknown")"}) {
        game.folder.write("old.json", replace_all(manifest, R"("fields")", fields));
        CHECK(game.notes() == "Baker: looks different");
    }
    game.folder.write("old.json",
                      replace_all(manifest, R"("cost": 2)", R"("cost": [{"a": null}], "": 1)"));
    CHECK(game.notes().starts_with("Baker: cost"));
}

TEST_CASE("the notes are in the language that is printed") {
    const Town game(town("{ name = 'Baker', cost = 2 }"), "languages = ['en', 'fr']");
    game.folder.write("lang/fr.toml",
                      "[game]\nname = 'Essai'\n[cards.'d/baker']\nname = 'Boulanger'");
    game.print_and_keep({"--lang", "fr"});
    game.edit("game.toml", "cost = 2", "cost = 3");
    game.edit("lang/fr.toml", "Boulanger", "Mitron");
    const Value result = game.print({"--since", "old.json", "--lang", "fr"});
    CHECK(findings(result, "missing-translation").empty());
    const std::string text = game.pdf("changes").text();
    for (const char* part : {"coût de 2 à 3", "Boulanger=2", "Mitron=3", "Avant"})
        CHECK_CONTAINS(text, part);
    CHECK_FALSE(contains(text, "Baker"));
}

TEST_CASE("a new look for a whole deck is shown on a few cards, and a new back as the back") {
    const Town game(numbered_deck("c", 30, with_backs));
    game.print_and_keep();
    game.edit("back.toml", "c0e0ff", "c0ffe0");
    CHECK(game.notes().starts_with("c1: has a new back\n"));
    const Pdf pdf = game.pdf("changes");
    CHECK_CONTAINS(pdf.text(), "c: 27 more with a new look");
    CHECK(pdf.raster(1).extent_of(0xC0FFE0));
}

TEST_CASE("one new trading card is one note, though every card shows the total") {
    const PrintedGame game("[[deck]]\nid = 'd'\nsource = 'cards.csv'\nlayout = 'trading-card'");
    const std::string cards = "name,count,text\nAnt,1,Dig.\nBee,2,Fly.\n";
    game.folder.write("cards.csv", cards);
    game.cards();
    game.folder.write("cards.csv", cards + "Dog,1,Sit.\n");
    const Value result = game.print({"--since", "out"});
    REQUIRE(result["changed_cards"].list().size() == 1);
    CHECK(result["changed_cards"][0]["text"] == Value("Dog: new"));
    CHECK(result["put_in"].list().size() == 1);
}

TEST_CASE("a card whose layout has changed is taken from the earlier sheets, upright") {
    for (const char* flag :
         {"--orientation=portrait", "--orientation=landscape", "--stamp", "--sides=fold"}) {
        const Town game(town("{ name = 'Baker', cost = 2 }", with_backs));
        game.cards({flag});
        game.edit("front.toml", "ffe0a0", "a0e0ff");
        game.edit("front.toml", "{name}=", "{name}:");
        CHECK(game.notes({"--since", "out"}) == "Baker: looks different");
        const Pdf pdf = game.pdf("changes");
        const Raster page = pdf.raster(1);
        const auto was = page.extent_of(0xFFE0A0), now = page.extent_of(0xA0E0FF);
        REQUIRE_MESSAGE((was && now), flag);
        CHECK((close_to(was->y, now->y, 1_mm) && close_to(was->width, now->width, 1.1_mm)));
        CHECK(close_to(place_of_word(pdf.words(1), "Baker=2").y,
                       place_of_word(pdf.words(1), "Baker:2").y, 0.5_mm));
    }
}
