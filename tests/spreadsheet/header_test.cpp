#include "read.hpp"

using namespace playproof;
using test::Read;

TEST_CASE("every heading gives a field of its own") {
    const Read read(
        "Card Name,,cost,Cost,cost_2,2024,🔥,名前,\"Two\nlines\"\nHex,a,1,2,3,4,5,b,c\n");
    CHECK(read.cards() == "1 card_name=\"Hex\" column_b=\"a\" cost=1 cost_3=2 cost_2=3 2024=4 🔥=5 "
                          "名前=\"b\" two_lines=\"c\"");
    CHECK(read.field(0, "card_name").label == "Card Name");
    CHECK_CONTAINS(read.finding("repeated-heading"), "cell D1");
    CHECK(Read("Monster,1,2,3\nOrc,5,5,9\nElf,6,2,4\n").field(0, "3").value == 9);
    CHECK(Read("Имя,Цена\nМеч,50\n").field(0, "цена").value == 50);
}

TEST_CASE("dotted headings gather into a map") {
    const Read read("name,risk.3,risk.4,risk.5-6,No. of eyes,Max.HP\nA,5,,8,2,9\n");
    CHECK(read.field(0, "risk").value == Value(Value::Map{{"3", 5}, {"5-6", 8}}));
    CHECK(read.field(0, "no_of_eyes").value == 2);
    CHECK(read.field(0, "max_hp").value == 9);
}

TEST_CASE("a table without a header is asked about, and can be settled") {
    const std::string bare = "Rome;753;a.jpg\nParis;250;b.jpg\n";
    CHECK_CONTAINS(Read(bare).finding("no-header"), "--header false");
    CHECK(Read(bare, {.header = false}).field(0, "column_b").value == 753);
    CHECK(Read(bare, {.header = Value::List{"name", "year"}}).cards() ==
          "1 name=\"Rome\" year=753 column_c=\"a.jpg\"\n1 name=\"Paris\" year=250 "
          "column_c=\"b.jpg\"");
    CHECK(Read(bare, {.header = true}).total() == 1);
    CHECK(Read("x,y\n\nfoo,bar\nA,B\n", {.header = 3}).cards() == "1 foo=\"A\" bar=\"B\"");
    CHECK_CONTAINS(Read(bare, {.header = 9}).said(), "row 9 is empty");
    CHECK_CONTAINS(Read(bare, {.header = "yes"}).said(), "bad-header");
    CHECK_CONTAINS(Read("Orc,foe\nElf,foe\nImp,foe\n").said(), "no-header");
    CHECK_CONTAINS(Read("What is the capital of France?,Paris\nWho?,Me\n").said(), "no-header");
    CHECK_CONTAINS(Read("Orc,Big\nElf,Thin\n").finding("header-row"), "row 1");
}

TEST_CASE("a header that returns with other words is neither a card nor a sign of none") {
    const Read read("Mazo,Nombre del Oficio,Poder\nOficio,Panadero,Gana un pan\n"
                    "Oficio,Herrero,Gana un clavo\nMazo,Nombre del Peligro,Poder\n"
                    "Peligro,Riada,Pierde un pan\n");
    CHECK(read.total() == 3);
    CHECK(read.is_quiet());
    CHECK_CONTAINS(Read("name,cost,text\nA,1,x\nname,text,cost\nB,y,2\n").finding("skipped-row"),
                   "in other columns");
}

TEST_CASE("a lone label above the table is not its header, though it sounds like one") {
    const Read read(",Faction flavour:\n,Plain folk\n\nName,Cost,Text\nMill,1,Grind\nInn,2,Rest\n");
    CHECK(read.field(1, "name").value == "Inn");
    CHECK(read.total() == 2);
}

TEST_CASE("a row of groups labels the columns below it") {
    const Read read(",,Gives,,Needs,,\nName,Cost,Wood,Stone,Wood,Stone,Age\nMill,2,X,,,X,I\n");
    CHECK(read.field(0, "cost").label == "Cost");
    CHECK(read.field(0, "wood").label == "Gives: Wood");
    CHECK(read.field(0, "stone_2").label == "Needs: Stone");
    CHECK(read.field(0, "age").label == "Age");
    CHECK(Read("My game,,\nName,Wood,Stone\nMill,1,2\n").field(0, "wood").label == "Wood");
    CHECK(Read("Name,K💰,K🤝\nMill,1,2\n").field(0, "k_2").label == "K🤝");
}

TEST_CASE("hints name the key for a source, and the flag for a bare table") {
    const Read read("Rome;753\nParis;250\n", {.place = place_of_file("game.toml")});
    CHECK_CONTAINS(read.said(), R"(header = ["name", "cost", "text"])");
    CHECK_FALSE(test::contains(read.said(), "--header"));
}

TEST_CASE("both a wrong encoding and a missing header are named in one run") {
    const Read read("Fran\x87ois;1515\nd\x82j\x85;20\n");
    CHECK(test::codes(read.diagnostics) == std::vector<std::string>{"encoding", "no-header"});
}

TEST_CASE("a table without cards is refused") {
    for (const char* text : {"", " \n", "name,qty\n", "name,qty\nA,0\n", "name,qty\n,,\n"}) {
        CAPTURE(text);
        CHECK_CONTAINS(Read(text).said(), "error[empty-deck]");
    }
}
