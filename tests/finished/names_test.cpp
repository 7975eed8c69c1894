#include "finished/file_names.hpp"
#include "finished/folder_cards.hpp"
#include "support/support.hpp"

#include <fmt/core.h>

#include <algorithm>

using namespace playproof;
using namespace playproof::finished;
using namespace playproof::test;

namespace {

/// "deck: fox x3 / back.png, owl x1 / -; ..." for a folder of empty files.
std::string decks_named(const std::vector<std::string>& files, Diagnostics& diagnostics) {
    const Folder folder;
    for (const std::string& file : files) folder.write("cards/" + file, "");
    std::string text;
    for (const NamedDeck& deck : read_names(folder / "cards", {}, diagnostics).decks) {
        text += (text.empty() ? "" : "; ") + deck.name + ':';
        for (const NamedCard& card : deck.cards) {
            text += fmt::format(" {}*{}", card.name, card.count);
            if (!card.back.empty())
                text += '/' + card.back.lexically_relative(folder / "cards").string();
        }
    }
    return text;
}

std::string decks_named(const std::vector<std::string>& files) {
    Diagnostics diagnostics;
    const std::string text = decks_named(files, diagnostics);
    CHECK(codes(diagnostics).empty());
    return text;
}

} // namespace

TEST_CASE("a count is read in each way that people write one") {
    for (const char* stem :
         {"fox x3",       "fox_x3",        "fox-X3",       "fox ×3",       "fox (x3)",
          "3x fox",       "3x_fox",        "x3 fox",       "fox 3x",       "fox[3]",
          "fox[face,3]",  "fox [face, 3]", "fox x3-front", "fox_front_x3", "fox (3 copies)",
          "fox 3 copies", "fox_qty3",      "fox qty 3",    "Qty-3 fox",    "fox [qty 3]"}) {
        CAPTURE(stem);
        const FileName name = read_file_name(stem);
        CHECK(name.count == 3);
        CHECK(name.card == "fox");
        CHECK(name.side != NamedSide::back);
    }
}

TEST_CASE("other numbers are part of a name") {
    for (const char* stem :
         {"fox3", "box3", "fox 3", "fox (3)", "map 3x3", "fox 750x1050", "fox@2x", "x3",
          "fox [red]", "fox 3 copy", "planet x 3", "fox copy 3"}) {
        CAPTURE(stem);
        CHECK(!read_file_name(stem).count);
        CHECK(read_file_name(stem).title == stem);
    }
}

TEST_CASE("names sort as people count") {
    std::vector<std::string> names{"card 10", "Card 2", "card 02b", "card",
                                   "ace",     "10",     "9",        "card 1"};
    std::ranges::sort(names, in_natural_order);
    CHECK(names == std::vector<std::string>{"9", "10", "ace", "card", "card 1", "Card 2",
                                            "card 02b", "card 10"});
}

TEST_CASE("backs go with their fronts") {
    CHECK(decks_named({"fox x3.png", "owl.jpg", "back.png"}) ==
          "cards: fox*3/back.png owl*1/back.png");
    CHECK(decks_named({"fox.png", "Fox-Back.jpg", "owl.png", "card_back.png"}) ==
          "cards: fox*1/Fox-Back.jpg owl*1/card_back.png");
    CHECK(decks_named({"fox[face,3].png", "fox[back].png", "owl[face].png"}) ==
          "cards: fox*3/fox[back].png owl*1");
    CHECK(decks_named({"front1.png", "back01.png", "front2.png", "back2.png"}) ==
          "cards: 1*1/back01.png 2*1/back2.png");
    CHECK(decks_named({"poker face.png", "feedback.png"}) == "cards: feedback*1 poker face*1");
}

TEST_CASE("a side may be anywhere in a name, or be a letter") {
    CHECK(decks_named({"Card_Front_01.png", "Card_Back_01.png"}) ==
          "cards: Card_01*1/Card_Back_01.png");
    CHECK(decks_named({"Card_01.png", "Card_Back_01.png"}) == "cards: Card_01*1/Card_Back_01.png");
    CHECK(decks_named({"foxFront.png", "foxBack.png"}) == "cards: fox*1/foxBack.png");
    CHECK(decks_named({"my_front_fox.png", "my_rear_fox.png"}) ==
          "cards: my_fox*1/my_rear_fox.png");
    CHECK(decks_named({"c1_F x2.png", "c1_B.png", "c2_F.png", "c2_B.png"}) ==
          "cards: c1*2/c1_B.png c2*1/c2_B.png");
    CHECK(decks_named({"1a.png", "1b.png", "1c.png"}) == "cards: 1a*1 1b*1 1c*1");
    CHECK(decks_named({"1a.png", "1b[face].png"}) == "cards: 1a*1 1b*1");
    Diagnostics most, few;
    CHECK(decks_named({"01a.png", "01b.png", "02a.png", "02b.png"}, most) ==
          "cards: 01*1/01b.png 02*1/02b.png");
    CHECK(decks_named({"1a.png", "1b.png", "2.png", "3.png"}, few) == "cards: 1a*1 1b*1 2*1 3*1");
    CHECK(codes(most) == std::vector<std::string>{"doubtful-cards"});
    CHECK(codes(few) == std::vector<std::string>{"doubtful-cards"});
}

TEST_CASE("the backs of two decks in one folder are sent to subfolders") {
    Diagnostics found;
    decks_named({"hero_1.png", "hero_back.png", "item_1.png", "item_back.png"}, found);
    REQUIRE(found.all().size() == 1);
    CHECK_CONTAINS(found.all().front().message, "are the backs");
    CHECK_CONTAINS(found.all().front().hint, "subfolder");
}

TEST_CASE("fronts and backs may have folders of their own") {
    CHECK(decks_named({"fronts/a x2.png", "fronts/b.png", "backs/b.png", "backs/a.png"}) ==
          "cards: a*2/backs/a.png b*1/backs/b.png");
    CHECK(decks_named({"Fronts/a.png", "Fronts/b.png", "Backs/blue.png"}) ==
          "cards: a*1/Backs/blue.png b*1/Backs/blue.png");
    CHECK(decks_named({"front/f2.png", "front/f10.png", "back/r2.png", "back/r10.png"}) ==
          "cards: f2*1/back/r2.png f10*1/back/r10.png");
    CHECK(decks_named({"fronts/heroes/a.png", "backs/heroes/a.png", "fronts/items/b.png",
                       "backs/items.png"}) ==
          "heroes: a*1/backs/heroes/a.png; items: b*1/backs/items.png");
}

TEST_CASE("a subfolder is a deck, and takes the nearest back") {
    CHECK(decks_named({"back.png", "act 10/a.png", "act 2/b.png", "act 2/back.png", "loot/c.png",
                       "loot-back.png"}) ==
          "act 2: b*1/act 2/back.png; act 10: a*1/back.png; loot: c*1/loot-back.png");
}

TEST_CASE("what computers leave in a folder is no card") {
    CHECK(decks_named({"a.png", "._a.png", ".DS_Store", "Thumbs.db", "__MACOSX/a.png",
                       "out/cards/png/a.png", "README.txt"}) == "cards: a*1");
}

TEST_CASE("a name in doubt loses no card in silence") {
    Diagnostics found;
    CHECK(decks_named({"fight back.png", "owl.png"}, found) == "cards: fight back*1 owl*1");
    CHECK(decks_named({"a.png", "a.jpg"}, found) == "cards: a*1 a*1");
    CHECK(decks_named({"a.png", "b.psd"}, found) == "cards: a*1");
    CHECK(decks_named({"a.png", "a[back].png", "b[back].png"}, found) == "cards: a*1/a[back].png");
    CHECK(codes(found) == std::vector<std::string>{"doubtful-cards", "doubtful-cards",
                                                   "skipped-file", "skipped-file"});
    CHECK_THROWS_AS(decks_named({"a.png", "back.png", "card back.png"}), Failure);
    CHECK_THROWS_AS(decks_named({"a x1050.png"}), Failure);
}
