#include "base/files/read_file.hpp"
#include "game/accept.hpp"
#include "game/counts.hpp"
#include "game/select.hpp"
#include "support/support.hpp"

using namespace playproof;

namespace {

struct Auction {
    test::Folder folder;

    explicit Auction(const std::string& more = "") {
        folder.write("data/bids.csv", "Card Name,Qty,Back\nOne,1,Red side\nTwo,2,Blue side\n");
        folder.write("game.toml", R"(format = 1
[game]
name = "Auction"
players = { min = 2, max = 6 }
expect = 11
[options]
hand_size = 5
remove = { default = "risk", choices = ["risk", "gold"] }
distance = { default = 100, by_players = { "5-6" = 80 } }
[variants.short]
options = { hand_size = 3 }
cards."prizes/hex" = { count = 0 }
[variants.rich]
options = { hand_size = 4 }
cards."prizes/crown" = { count = 2 }
cards."bids/two" = { count = 5 }
tokens.damage = { count = 10 }
[[deck]]
id = "prizes"
back = "plain"
expect = { total = 5, by.kind = { gold = 4, curse = 1 } }
provisional = ["value"]
cards = [
  { name = "Purse", kind = "gold", value = 2, count = 4, risk.3 = 7 },
  { name = "Hex", kind = "curse", value = -1, back = "backs/hex.toml", HP = 1, "Side Note" = "x" },
  { name = "Crown", kind = "gold", value = 9, count = 0 },
]
[[deck]]
id = "bids"
source = 'data\bids.csv'
size = "63x88mm"
each = { colour = ["red", "blue"] }
[[token]]
id = "damage"
name = "Damage"
count = 20
)" + more);
    }

    Game load(const Selection& selection = {}) const {
        return test::load_or_fail(folder.path(), selection);
    }
};

std::vector<std::string> ids_of(const Deck& deck) {
    std::vector<std::string> ids;
    for (const Card& card : deck.cards) ids.push_back(card.id);
    return ids;
}

} // namespace

TEST_CASE("cards keep their fields, counts and places") {
    const Auction auction;
    const Game game = auction.load();
    CHECK(game.total() == 11);
    const Deck& prizes = *game.deck("prizes");
    CHECK(ids_of(prizes) == std::vector<std::string>{"purse", "hex"});
    CHECK(prizes.cards[0].value("risk")["3"] == 7);
    CHECK(prizes.cards[0].field("value")->place.line == 24);
    CHECK(prizes.cards[0].back->name == "plain");
    CHECK(prizes.cards[1].back->file == auction.folder / "backs/hex.toml");
    CHECK(prizes.field_names() ==
          std::vector<std::string>{"name", "kind", "value", "risk", "HP", "side_note"});
    CHECK(game.deck("damage")->total() == 20);
    CHECK(game.deck("damage")->cards[0].value("name") == "Damage");
}

TEST_CASE("each makes a set for every value, also of a table's cards") {
    const Game game = Auction().load();
    const Deck& bids = *game.deck("bids");
    CHECK(ids_of(bids) == std::vector<std::string>{"one-red", "two-red", "one-blue", "two-blue"});
    CHECK(bids.total() == 6);
    CHECK(bids.cards[3].value("colour") == "blue");
    CHECK(bids.cards[3].field("card_name")->place.cell() == "A3");
    CHECK_FALSE(bids.cards[0].back);
    CHECK(bids.cards[0].value("back_text") == "Red side");
}

TEST_CASE("made-up ids give way to the designer's own") {
    const Game game = Auction(R"([[deck]]
id = "land"
cards = [{ name = "Plain" }, { name = "Plain" }, { id = "plain-2" }, { km = 5 }])")
                          .load();
    CHECK(ids_of(*game.deck("land")) ==
          std::vector<std::string>{"plain", "plain-3", "plain-2", "card-4"});
}

TEST_CASE("options follow the player count until they are set") {
    const Auction auction;
    CHECK(auction.load().option_values(4)["distance"] == 100);
    CHECK(auction.load().option_values(5)["distance"] == 80);
    CHECK(auction.load({{}, {{"distance", 60}}}).option_values(5)["distance"] == 60);
}

TEST_CASE("variants apply in order, then settings") {
    const Auction auction;
    const Game game = auction.load({{"short", "rich"}, {{"prizes/purse.value", 3}}});
    CHECK(game.option_values(2)["hand_size"] == 4);
    CHECK(ids_of(*game.deck("prizes")) == std::vector<std::string>{"purse", "crown"});
    CHECK(game.deck("prizes")->cards[0].value("value") == 3);
    CHECK(game.deck("bids")->total() == 12);
    CHECK(game.deck("damage")->total() == 10);

    Diagnostics diagnostics;
    const Game again = select(game, {{"rich", "short"}}, diagnostics);
    CHECK(again.option_values(2)["hand_size"] == 3);
    CHECK(again.deck("prizes")->cards[0].value("value") == 2);
}

TEST_CASE("a selection that does not suit is refused whole") {
    Diagnostics diagnostics;
    select(Auction().load(),
           {{"shrot"},
            {{"hand", 3},
             {"hand_size", "many"},
             {"remove", "both"},
             {"prizes/purs.value", 1},
             {"prizes/purse.value", "two"},
             {"prizes/purse.count", -1}}},
           diagnostics);
    CHECK(test::codes(diagnostics) ==
          std::vector<std::string>{"unknown-variant", "unknown-option", "bad-value", "bad-value",
                                   "unknown-card", "wrong-type", "bad-value"});
    CHECK(diagnostics.all()[0].hint == "did you mean \"short\"?");
}

TEST_CASE("counts are held against every expect") {
    const Auction auction;
    Diagnostics diagnostics;
    check_counts(auction.load(), diagnostics);
    CHECK(diagnostics.all().empty());
    check_counts(auction.load({{"short"}}), diagnostics);
    REQUIRE(diagnostics.all().size() == 3);
    CHECK(diagnostics.all()[0].message == "the game has 10 cards, but the box says 11");
    CHECK(diagnostics.all()[2].message ==
          "\"prizes\" has 0 cards with kind \"curse\", but should have 1");
    CHECK(diagnostics.exit_code(false) == ExitCode::game_has_errors);
}

TEST_CASE("an acceptance covers only what it names") {
    const Game game = Auction(R"([[accept]]
code = "tie"
rule = "End of round"
players = "2-3"
reason = "A coin decides.")")
                          .load();
    Diagnostics diagnostics;
    const auto add = [&](const char* code, const char* rule, int players) {
        Diagnostic& finding = diagnostics.error(*find_code(code), "", {}, "");
        finding.details.set("rule", rule);
        finding.occurrences = {Value::Map{{"players", 2}}, Value::Map{{"players", players}}};
    };
    add("tie", "end-of-round", 3);
    add("tie", "end-of-round", 4);
    add("tie", "scoring", 3);
    add("ran-out", "end-of-round", 3);
    apply_acceptances(game, diagnostics);
    CHECK(diagnostics.all()[0].details["accepted"] == "A coin decides.");
    CHECK(diagnostics.count(Severity::note) == 1);
    CHECK(diagnostics.count(Severity::error) == 3);
}

TEST_CASE("the manual's first game file loads, with the counts it states") {
    const std::string page = read_bytes(test::repository() / "docs/game-file.md");
    const auto start = page.find("format = 1");
    const test::Folder folder;
    folder.write("game.toml", page.substr(start, page.find("```", start) - start));
    folder.write("rules.lua", "");
    folder.write("rulebook.md", "");
    const Game game = test::load_or_fail(folder.path());
    CHECK(game.total() == game.expect->count);
}
