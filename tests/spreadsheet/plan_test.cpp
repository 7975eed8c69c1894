#include "base/random.hpp"
#include "base/text.hpp"
#include "read.hpp"
#include "support/workbook.hpp"

using namespace playproof;
using test::Read;

namespace {

const std::string three_animals = "Name,Suit,Cost,Text\nFox,Wood,1,Draw one.\n"
                                  "Owl,Wood,2,Draw two.\nEel,Sea,2,Discard one.\n";

/// Each line of `side` goes beside the same line of `list`, after an empty column.
std::string beside(const std::string& list, const std::vector<std::string>& side) {
    std::vector<std::string> lines = split(trim(list), '\n');
    lines.resize(std::max(lines.size(), side.size()), ",,,");
    for (std::size_t at = 0; at < side.size(); ++at) lines[at] += ",," + side[at];
    return join(lines, "\n");
}

Read book_of(const test::Parts& sheets, const spreadsheet::ReadOptions& settings = {}) {
    test::Parts parts;
    for (const auto& [name, lines] : sheets) parts.emplace_back(name, test::xlsx_rows(lines));
    return Read(test::xlsx_of(parts), settings, "cards.xlsx");
}

/// What the block shows, as settings.
spreadsheet::ReadOptions settings_of(const Reading& reading) {
    spreadsheet::ReadOptions settings;
    for (const ReadingChoice& choice : reading.choices) {
        if (choice.key == "delimiter") settings.delimiter = choice.value.text();
        if (choice.key == "range") settings.range = choice.value.text();
        if (choice.key == "header") settings.header = choice.value;
        if (choice.key == "count_column") settings.count_column = choice.value.text();
        if (choice.key == "columns") settings.columns = choice.value;
    }
    return settings;
}

} // namespace

TEST_CASE("a tally or a list beside the cards is not read") {
    for (const std::vector<std::string>& side : std::vector<std::vector<std::string>>{
             {"Suit count,", "Wood,2", "Sea,1"},
             {"Suit,Count", "Wood,2", "Sea,1"},
             {"Suits", "Wood", "Sea"},
             {"Rarity,Odds", "Common,70", "Uncommon,20", "Rare,8", "Epic,1", "Mythic,1"},
             {"Name,Cost", "Yak,1", "Emu,2", "Bat,3"},
             {"", "Total,3"}}) {
        const Read read(beside(three_animals, side));
        CAPTURE(side.back());
        CHECK(read.cards() == Read(three_animals).cards());
        CHECK_CONTAINS(read.finding("skipped-column"), "--range A:E to confirm");
        CHECK(Read(beside(three_animals, side), {.range = "A:E"}).is_quiet());
    }
    CHECK(Read("Suits,,,Name,Suit,Text\nWood,2,,Fox,Wood,a\nSea,1,,Owl,Wood,b\n,,,Eel,Sea,c\n")
              .tables.at(0)
              .reading.columns.size() == 3);
}

TEST_CASE("an empty column between the cards' own columns changes nothing") {
    for (const std::vector<std::string>& side :
         std::vector<std::vector<std::string>>{{"Attack,Health", "1,2"},
                                               {"Beats", "Sea", "Wood", "Air"},
                                               {"Notes", "", "Too strong"}}) {
        const Read read(beside(three_animals, side));
        CHECK(read.tables.at(0).reading.columns.size() > 4);
        CHECK_MESSAGE(read.is_quiet(), read.said());
    }
}

TEST_CASE("a table below the cards is not read, and a range settles the doubt") {
    for (const char* below : {"\nSuit,Total\nWood,2\nSea,1\n", "\nSummary\nWood,2\nAverage,1.7\n",
                              "Type,Description\nWood,Lives on land\n",
                              "\nFlying,,Is never blocked\nSwift,,Moves first\n"}) {
        CAPTURE(below);
        const Read read(three_animals + below);
        CHECK(read.cards() == Read(three_animals).cards());
        CHECK_CONTAINS(read.finding("doubtful-table"), "--range 1:4 to confirm");
        CHECK(Read(three_animals + below, {.range = "1:4"}).is_quiet());
    }
    CHECK(Read(three_animals + "\nSuit,Qty\nWood,2\nSea,1\n", {.range = "A6:B"}).total() == 3);
    for (const char* more : {"\nYak,Wood,X,Rest.\nEmu,Air,X,Run.\n", "\nYak,Wood,1\nEmu,Air,2\n",
                             "\nName,Suit,Cost,Text\nYak,Wood,1,Rest.\nEmu,Air,2,Run.\n"}) {
        CHECK(Read(three_animals + more).total() == 5);
    }
}

TEST_CASE("notes that end the sheet are not cards, but a title or a total is not such a note") {
    for (const char* notes :
         {"\n,,,Fix the Eel\n", "\n,,,Add a Yak\n\n,,,And an Emu\n", "\n,,,,Birds,Key\n,,,,1\n"}) {
        CAPTURE(notes);
        const Read read(three_animals + notes);
        CHECK(read.cards() == Read(three_animals).cards());
        CHECK_CONTAINS(read.finding("doubtful-table"), "--range 1:4 to confirm");
    }
    const std::string counted = "Name,Qty,Text\nFox,1,Run\nOwl,2,Fly\n";
    CHECK(Read(counted + "\n,3\n").is_quiet());
    CHECK(Read(counted + "\n,,BIRDS\n\nEmu,1,Run\n").is_quiet());
}

TEST_CASE("a row whose count adds up its own column is a total, if it is called one") {
    const auto with_row = [](const std::string& name, const std::string& formula) {
        return book_of({{"Cards", "Name|Qty|Set\nFox|1|Base\nOwl|2|Base\nElk|4|Base\n" + name +
                                      "|<c><f>" + formula + "</f><v>6</v></c>|Base\nYak|1|More"}});
    };
    for (const char* formula : {"SUM(B3:B4)", "SUBTOTAL(9,$B$3:$B$4)"}) {
        CHECK(with_row("Forest total", formula).total() == 8);
        CHECK(with_row("Forest total", formula).is_quiet());
    }
    CHECK(with_row("Blank", "13-SUM(B2:B4)").total() == 14);
    CHECK(with_row("Total War", "SUM(D5:BA5)").total() == 14);
}

TEST_CASE("unfilled slots are not cards, but cards without a name are") {
    const Read slots(three_animals + ",Wood,,\n,Sea,,\n");
    CHECK(slots.total() == 3);
    CHECK_CONTAINS(slots.finding("skipped-row"), "warning[skipped-row]: rows 5 and 6");
    CHECK(Read(three_animals + ",Wood,,\n,Sea,,\n", {.range = "A1:D6"}).total() == 5);
    CHECK(Read("id,name,type,text\n1,Fox,Beast,Run\n2,,Beast,\n3,Owl,Bird,Fly\n4,,,\n").total() ==
          2);
    CHECK(Read(three_animals + ",Wood,7,\n,,,Skip a turn.\n").total() == 5);
    CHECK(Read("name,qty,text\nFox,1,Run\n,6,\n").total() == 7);
}

TEST_CASE("the range that is shown leaves out the slots between the cards too") {
    const std::string table = three_animals + ",Wood,,\nYak,Wood,1,Rest.\n";
    const Read found(table);
    CHECK(found.total() == 4);
    CHECK(Read(table, settings_of(found.tables.at(0).reading)).cards() == found.cards());
}

TEST_CASE("the block stays narrow when the headings are long") {
    const Read read("name,cannonballs_needed,parchments_needed,bottles_needed\nA,1,2,3\n");
    CHECK_CONTAINS(read.finding("reading"), "--columns cannonballs_needed=number and 2 more  the");
}

TEST_CASE("a sheet that only serves the cards is not a deck") {
    const std::string cards = "id|Name|Type\n1|Fox|Beast\n2|Oak|Tree\n3|Elk|Beast";
    const Read picks =
        book_of({{"Cards", cards}, {"Data", "Type|Rarity\nBeast|Rare\nTree|Common"}});
    CHECK(picks.total() == 3);
    CHECK_CONTAINS(picks.finding("skipped-sheet"), "lists the choices");
    for (const test::Parts::value_type& helper :
         test::Parts{{"Data", "Type|Speed\nBeast|3\nTree|0"},
                     {"Data", "id|resource|amount\n1|wood|3\n1|stone|2"},
                     {"effets", "id|ressource|nombre\n1|bois|3\n2|pierre|-1"}}) {
        const Read read = book_of({{"Cards", cards}, helper});
        CHECK(read.total() == 3);
        CHECK_CONTAINS(read.finding("doubtful-table"), "--sheet Cards");
    }
    CHECK(book_of({{"Cards", "NAME|WOOD|GOLD\nMill|1|2"}, {"Rates", "Of|Rate\nWood|1\nGold|3"}})
              .total() == 1);
    CHECK(book_of({{"Cards", cards}, {"Places", "id|Place|Mood\n1|Cave|dark\n2|Hill|windy"}})
              .total() == 5);
    CHECK(book_of({{"Cards", cards}, {"Kinds", "Name|Text\nBeast|Runs\nTree|Grows"}}).total() == 5);
}

TEST_CASE("a sheet of broken formulas is skipped with a warning, unless its name rules it out") {
    const std::string cards = "Name|Type\nFox|Beast\nOak|Tree";
    const auto counted_as = [](const std::string& shown) {
        const std::string cell = "<c t=\"e\"><f>COUNTIF(Cards!A:A,A2)</f><v>" + shown + "</v></c>";
        return "Title|Stock\nYak|" + cell + "\nEmu|" + cell;
    };
    const Read read = book_of({{"Cards", cards}, {"More", counted_as("#REF!")}});
    CHECK(read.total() == 2);
    CHECK_CONTAINS(read.finding("doubtful-table"), "as far as its broken formulas show");
    CHECK_CONTAINS(read.finding("doubtful-table"), "if it holds cards, add --sheet More");
    CHECK(book_of({{"Cards", cards}, {"More", counted_as("3")}}).is_quiet());
    CHECK(book_of({{"Cards", cards}, {"Stats", counted_as("#REF!")}}).is_quiet());
}

TEST_CASE("range takes the forms that spreadsheets use") {
    const std::string sheet = "x,y,z\n,name,qty\nnote,A,2\n,B,3\n";
    for (const char* range : {"B2:C4", "b2:c", "$B$2:$C$9", "B2:4"})
        CHECK(Read(sheet, {.range = range}).cards() == "2 name=\"A\"\n3 name=\"B\"");
    CHECK(Read(sheet, {.header = Value::List{"title", "count"}, .range = "B3:C"}).total() == 5);
    for (const char* range : {"", "B2", "C4:B2", "B0:C4", "Deck!B2:C4", "B2:C99999999999"})
        CHECK_CONTAINS(Read(sheet, {.range = range}).said(), "is not a range of cells");
    CHECK_CONTAINS(Read(sheet, {.range = "K1:L9"}).said(), "the range \"K1:L9\" is empty");
    CHECK_CONTAINS(Read(sheet, {.header = 1, .range = "B2:C"}).said(), "outside the range");
}

TEST_CASE("columns picks columns, or gives their types") {
    const std::string table = "Name,Qty,Code,Notes\nFox,2,12,old\n";
    CHECK(Read(table, {.columns = Value::List{"name", "C"}}).cards() == "2 name=\"Fox\" code=12");
    CHECK(Read(table, {.columns = Value::Map{{"Code", "text"}, {"Notes", "skip"}}}).cards() ==
          "2 name=\"Fox\" code=\"12\"");
    CHECK_CONTAINS(Read(table, {.columns = Value::List{"Nots"}}).said(), "did you mean \"Notes\"?");
    CHECK_CONTAINS(Read(table, {.columns = Value::Map{{"Code", "date"}}}).said(), "decimal-comma");
    CHECK_CONTAINS(Read(table, {.columns = 3}).said(), "bad-value");

    const Read stray("name,cost,flies\nA,1,TRUE\nB,l,FALSE\nC,3,\n");
    CHECK(stray.tables.at(0).reading.column("cost")->type == ColumnType::number);
    CHECK(stray.tables.at(0).reading.column("flies")->type == ColumnType::flag);
    CHECK(stray.field(1, "cost").value == "l");
    CHECK(stray.field(2, "cost").value == 3);
}

TEST_CASE("the settings that the block shows read the same cards") {
    const std::vector<std::string> titles{"", "My game\n\n"};
    const std::vector<std::string> endings{"", "\n,Wood,,", "\n\nSuit,Total\nWood,2\nSea,1"};
    const std::vector<std::string> costs{"1", "X", "2.5", "007", "TRUE", "25%", ""};
    Random random(3);
    for (int trial = 0; trial < 100; ++trial) {
        std::string list = "Name,Suit,Cost,Text\n";
        const auto size = 3 + random.below(6);
        for (auto row = size; row > 0; --row) {
            list += "Fox " + std::to_string(row) + (row > 1 ? ",Wood," : ",Sea,") +
                    costs[random.below(7)] + ",Draw.\n";
        }
        std::vector<std::string> side;
        if (random.below(2) == 0) side = {"Suits,", "Wood,2", "Sea,1"};
        const std::string table =
            titles[random.below(2)] + beside(list, side) + endings[random.below(3)];
        CAPTURE(table);
        const Read found(table);
        REQUIRE(found.cards() == Read(list).cards());
        const Read told(table, settings_of(found.tables.at(0).reading));
        REQUIRE(told.cards() == found.cards());
        REQUIRE_MESSAGE(told.is_quiet(), told.said());
    }
}
