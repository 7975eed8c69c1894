#include "read.hpp"

using namespace playproof;
using test::Read;

namespace {

Read with_heading(const std::string& heading) {
    return Read("name," + heading + "\nA,3\nB,1\nC,3\n");
}

} // namespace

TEST_CASE("the count column is found under its usual names") {
    for (const char* heading : {"count",
                                "QTY",
                                "Quantity",
                                "copies",
                                "Amount",
                                "Card Count",
                                "CardCount",
                                "# of copies",
                                "Qty in deck",
                                "print_qty",
                                "Number of cards",
                                "Copies (v2)",
                                "Anzahl",
                                "Stück",
                                "Quantité",
                                "quantite",
                                "Qté",
                                "Nombre",
                                "Nombre d'exemplaires",
                                "Cantidad",
                                "Quantità",
                                "Quantidade",
                                "Aantal",
                                "Antal",
                                "Ilość",
                                "Počet",
                                "Количество",
                                "Кол-во",
                                "枚数"}) {
        CAPTURE(heading);
        const Read read = with_heading(heading);
        CHECK(read.total() == 7);
        CHECK(read.is_quiet());
        CHECK_CONTAINS(read.finding("count-column"), '"' + std::string(heading) + '"');
        CHECK(read.tables[0].rows[0].fields.size() == 1);
    }
    CHECK(Read("Nombre,Cantidad\nEspada,4\n").cards() == "4 nombre=\"Espada\"");
}

TEST_CASE("other numbers are never taken for counts") {
    for (const char* heading :
         {"id", "Card ID", "cost", "Word Count", "Player count", "Damage amount"}) {
        CAPTURE(heading);
        CHECK(with_heading(heading).total() == 3);
        CHECK(with_heading(heading).is_quiet());
    }
    CHECK(with_heading("Discount").total() == 3);
    CHECK(Read("#,name\n1,A\n2,B\n3,C\n").total() == 3);
    std::string sections;
    for (int row = 0; row < 24; ++row)
        sections += (row % 8 == 0 ? "#,name\n" : "") + std::to_string(row + 1) + ",Fox\n";
    CHECK(Read(sections).total() == 24);
    CHECK(Read("A,3\nB,2\n", {.header = false}).total() == 2);
}

TEST_CASE("a column that only looks like counts is asked about") {
    for (const char* heading : {"#", "N", "How many", "Freq"}) {
        CAPTURE(heading);
        CHECK_CONTAINS(with_heading(heading).finding("count-column"), "error[count-column]: does");
    }
    CHECK_CONTAINS(with_heading("Zibs").finding("count-column"), "warning[count-column]");
    CHECK_CONTAINS(with_heading("Zibs").said(), "--count-column Zibs");
    CHECK_FALSE(Read("Name,Amount\nTax,200\nFine,15\n").is_quiet());
    CHECK_FALSE(Read("Name,Amount\nCopper,1\nSilver,5\nGold,20\nHoard,50\n").is_quiet());
    CHECK(Read("Name,Amount\nCopper,60\nSilver,40\nGold,30\n").is_quiet());
    CHECK_CONTAINS(Read(",Name,Cost\n3,A,1\n1,B,2\n3,C,2\n").finding("count-column"), "warning");
    CHECK(with_heading("Starter count").total() == 7);
    CHECK_FALSE(with_heading("Starter count").is_quiet());

    const Read things("id,jewel_count,bottle_count\nA,0,2\nB,3,0\n");
    CHECK(things.total() == 2);
    CHECK_CONTAINS(things.finding("count-column"), "warning[count-column]: which column");

    const std::string two = "name,Qty 2p,Qty 4p\nA,1,2\nB,3,4\n";
    CHECK_CONTAINS(Read(two).said(), "--count-column 'Qty 2p' or --count-column 'Qty 4p'");
    CHECK(Read(two, {.count_column = "qty 4P"}).total() == 6);
    CHECK(Read(two, {.count_column = "B"}).total() == 4);
    CHECK(Read(two, {.count_column = "none"}).total() == 2);
    CHECK_CONTAINS(Read(two, {.count_column = "Qty 4x"}).said(), "did you mean \"Qty 4p\"?");
}

TEST_CASE("a blank count is never silent, and a wrong one is refused") {
    const Read blank("name,qty,text\nA,,one\nB,0,two\nC,2,three\n");
    CHECK(blank.total() == 3);
    CHECK_CONTAINS(blank.finding("blank-count"), "warning");
    CHECK_CONTAINS(blank.finding("blank-count"), "cell B2");
    CHECK_CONTAINS(Read("name,qty\nA,\nB,1\n").finding("blank-count"), "cell B2");

    const Read wrong("name,qty\nA,-1\nB,1.5\nC,many\nD,2\n");
    CHECK(wrong.diagnostics.count(Severity::error) == 3);
    CHECK_CONTAINS(wrong.said(), "cell B4");
}

TEST_CASE("rows that are not cards are skipped aloud, and odd cards are kept") {
    const Read titled(
        "name,kind,qty\nSpells,,\nBolt,red,2\nHeal,white,1\n ,blank,6\nTotal War,red,1\n");
    CHECK(titled.total() == 10);
    CHECK_CONTAINS(titled.finding("skipped-row"), "warning[skipped-row]: row 2, \"Spells\"");

    CHECK(Read("name,cost,text\nSPELLS\nBolt,1,Zap\nHeal,2,Mend\n").total() == 2);
    CHECK(Read("name,kind,qty\nBeasts\nOrc,red,2\nSpells\nBolt,red,1\n").total() == 3);
    CHECK(Read("name,cost,text\nBeasts,,\nOrc,2,Bite\nSpells,,\nBolt,1,Zap\n").total() == 2);
    CHECK(Read("name,text\nBase\nZig\nBomb,Boom\n").total() == 3);
    CHECK(Read("name,qty\nA,1\nTotal,4\nB,2\n").total() == 7);
    CHECK(Read("Name,Count,Value\nOne,4,1\nTwo,4,2\nSum,2,3\nFive,4,5\n").total() == 14);
    CHECK(Read("qty,name,text\nBeasts\n2,Orc,Bite\n1,Elf,Shoot\n").total() == 3);
    CHECK(Read("name,cost,hp,text\n# Costs are new, so test them\nOrc,1,2,Bite\n").total() == 1);
    CHECK(Read("value,qty\n1,1\n2,1\n3,2\n").total() == 4);
    CHECK(Read("name,qty\nA,1\nB,2\nSubtotal,3\nC,4\nSubtotal,4\nGrand total,7\n").total() == 7);
}
