#include "base/random.hpp"
#include "base/text.hpp"
#include "read.hpp"

using namespace playproof;
using test::Read;

TEST_CASE("a text table reads the same however it was saved") {
    const std::string clean = "2 name=\"Épée\" weight=1.5\n1 name=\"Hex, old\" weight=2";
    std::string wide = "\xFF\xFE";
    for (const char c : std::string("name\tqty\tweight\r\n\xC9p\xE9"
                                    "e\t2\t1.5\r\nHex, old\t1\t2")) {
        wide += {c, '\0'};
    }
    for (const std::string& saved : std::vector<std::string>{
             "name,qty,weight\nÉpée,2,1.5\n\"Hex, old\",1,2\n",
             "\xEF\xBB\xBFname,qty,weight\r\nÉpée,2,1.5\r\n\"Hex, old\",1,2\r\n",
             "name,qty,weight\rE\u0301pe\u0301e,2,1.5\r\"Hex, old\",1,2",
             "name;qty;weight\nÉpée;2;1,5\nHex, old;1;2\n",
             "sep=;\nname;qty;weight\nÉpée;2;1,5\nHex, old;1;2\n",
             "name,qty,weight\nÉpée,2,\"1,5\"\n\"Hex, old\",1,2\n",
             "name|qty|weight\nÉpée|2|1.5\nHex, old|1|2\n",
             " Name , QTY ,Weight\u00A0\n Épée , 2, 1.5\n \"Hex, old\" , 1, 2\n",
             "name,qty,weight\n\311p\351e,2,1.5\n\"Hex, old\",1,2\n",
             "My game,,\n,,\nname,qty,weight\nÉpée,2,1.5\n\"Hex, old\",1,2\n",
             "# Exported: Monday, May 4\nname,qty,weight\nÉpée,2,1.5\n\"Hex, old\",1,2\n",
             "Details,,Values\nname,qty,weight\nÉpée,2,1.5\n\"Hex, old\",1,2\n",
             "name,qty,weight\n\nÉpée,2,1.5\n \n,,\n, ,\n\"Hex, old\",1,2\n\n\n",
             "name,qty,weight\n-- Arms --\nÉpée,2,1.5\nCURSES,,\n\"Hex, old\",1,2\nTotal,3,\n",
             "name,qty,weight\nÉpée,x2,1.5\nname,qty,weight\n\"Hex, old\",1.0,2\n,3,\n",
             "name,qty,weight" + std::string(1000, ',') + "\nÉpée,2,1.5" + std::string(1000, ',') +
                 "\n\"Hex, old\",1,2\n",
             wide}) {
        CAPTURE(saved);
        const Read read(saved);
        CHECK(read.cards() == clean);
        CHECK_MESSAGE(read.is_quiet(), read.said());
    }
}

TEST_CASE("quotes and line breaks") {
    const Read read("name,text\nA,\"Say \"\"hi\"\",\nthen go\"\n\"Big\" Jim,6\" tall\n"
                    "C,one\\ntwo%nthree\nD,a\\\\nb 5%%n\nE,art\\new.png\n");
    CHECK(read.field(0, "text").value == "Say \"hi\",\nthen go");
    CHECK(read.field(1, "name").value == "\"Big\" Jim");
    CHECK(read.field(1, "text").value == "6\" tall");
    CHECK(read.field(1, "text").place.to_text() == "cards.csv:4, cell B3");
    CHECK(read.field(2, "text").value == "one\ntwo\nthree");
    CHECK(read.field(3, "text").value == "a\\nb 5%n");
    CHECK(read.field(4, "text").value == "art\\new.png");
}

TEST_CASE("an unclosed quote is refused at the line that opens it") {
    for (const char* rest : {"C,three\n", "C,\"three\"\nD,\"four\"\n"}) {
        const Read read(std::string("name,text\nA,one\nB,\"two\n") + rest);
        CHECK(read.diagnostics.refused());
        CHECK_CONTAINS(read.finding("unclosed-quote"), "cards.csv:3, cell B3");
    }
}

TEST_CASE("a delimiter left outside quotes is pointed out") {
    CHECK_CONTAINS(Read("name,text\nA,Draw, then go\nB,Stay\nC,Wait\n").finding("extra-cells"),
                   "cell C2");
}

TEST_CASE("values keep what was typed") {
    const Read read(
        "name,value\nA,007\nB,25%\nC,+1\nD,2.50\nE,1E5\nF,TRUE\nG,\u22123\nH,\"1,200\"\n"
        "I,12345678901234567890\nJ,\"1,2\"\nK,1/2\nL,NaN\n");
    const std::vector<std::pair<Value, std::string>> wanted{
        {"007", "007"},  {0.25, "25%"},   {1, "+1"},
        {2.5, "2.50"},   {"1E5", "1E5"},  {true, "TRUE"},
        {-3, "\u22123"}, {1200, "1,200"}, {"12345678901234567890", "12345678901234567890"},
        {"1,2", "1,2"},  {"1/2", "1/2"},  {"NaN", "NaN"}};
    for (std::size_t row = 0; row < wanted.size(); ++row) {
        CHECK(read.field(row, "value").value == wanted[row].first);
        CHECK(read.field(row, "value").text() == wanted[row].second);
    }
}

TEST_CASE("a number that could be read two ways follows the others, or stays text") {
    CHECK(Read("name;cost\nA;1.200\nB;2,5\n").field(0, "cost").value == 1200);
    CHECK(Read("name;cost\nA;1.200\nB;2.5\n").field(0, "cost").value == 1.2);
    const Read alone("name;cost\nA;1.200\nB;2\n");
    CHECK(alone.field(0, "cost").value == "1.200");
    CHECK_CONTAINS(alone.finding("ambiguous-number"), "cell B2");
}

TEST_CASE("an older encoding is read when it is clear, and asked about when it is not") {
    const Read western("name,text\nCaf\xE9,It\x92s 5 \x80\n");
    CHECK(western.field(0, "text").value == "It’s 5 €");
    CHECK_CONTAINS(western.finding("encoding"), "note[encoding]");

    const std::string dos = "name,text\nFran\x87ois,d\x82j\x85 vu\n";
    CHECK_CONTAINS(Read(dos).finding("encoding"), "read as windows-1252: \"Fran‡ois");
    CHECK_CONTAINS(Read(dos).finding("encoding"), "--encoding cp850 gives \"François déjà\"");
    CHECK(Read(dos, {.encoding = "cp850"}).field(0, "text").value == "déjà vu");
    CHECK(Read("name\nCafé\n", {.encoding = "cp850"}).field(0, "name").value == "Café");
    CHECK_CONTAINS(Read(dos, {.encoding = "klingon"}).said(), "no encoding \"klingon\"");
    CHECK_CONTAINS(Read(dos, {.encoding = "utf-8"}).said(), "not in the encoding");

    CHECK_CONTAINS(Read("Nazwa;Ilo\x9C\xE6\n\xA3uk;3\n").said(), "--encoding windows-1250");
    CHECK_CONTAINS(Read("name\n\xCC\xE5\xF7\n\xD9\xE8\xF2\n").said(), "Меч");
    CHECK_CONTAINS(Read("name\nÉpée\nCaf\xE9\n").finding("encoding"), "cards.csv:3");
}

TEST_CASE("an older encoding is always named, with the setting that gives other letters") {
    const Read turkish("Name,Count\nK\375l\375\347,1\nKalkan,2\n");
    CHECK_CONTAINS(turkish.finding("encoding"), "--encoding windows-1254 gives \"Kılıç\"");
    const Read czech("Name,Count\n\350e\350ka,1\nKo\350ka,2\n");
    CHECK_CONTAINS(czech.finding("encoding"), "warning[encoding]");
    CHECK_CONTAINS(czech.finding("encoding"), "--encoding windows-1250 gives \"čečka Kočka\"");
    CHECK(Read("name\nDon\x92t draw\n").field(0, "name").value == "Don’t draw");
    CHECK_CONTAINS(Read(std::string("name,text\nFox,Draw one card, then rest\n") + '\0').said(),
                   "not a text file");
}

TEST_CASE("a few words of another script among English ones never pass for Western") {
    std::string table = "name,text\n\xA4p\xA9\xC7\xAB\xD8\xA5\xDF,\xB9\xD9\xA6\xF1\n";
    for (int row = 0; row < 30; ++row)
        table += "The lion,Draw one and then return to the station\n";
    CHECK_CONTAINS(Read(table).finding("encoding"), "warning[encoding]");
    CHECK_CONTAINS(Read(table).finding("encoding"), "--encoding big5 gives \"小怪建立 夥伴\"");
}

TEST_CASE("a column's numbers are read by that column alone") {
    const Read read("Name,Players,Factor\nA,\"2,3\",1.250\nB,\"3,4\",0.5\n");
    CHECK(read.cards() == "1 name=\"A\" players=\"2,3\" factor=1.25\n"
                          "1 name=\"B\" players=\"3,4\" factor=0.5");
    CHECK(read.is_quiet());

    const std::string both = "name;weight;cost\nA;1,5;1.250\nB;2,5;0.5\n";
    CHECK(Read(both).field(0, "weight").value == 1.5);
    CHECK(Read(both).field(0, "cost").value == 1.25);
    CHECK_CONTAINS(Read(both).finding("ambiguous-number"), "--columns weight=text");

    const std::string alone = "name;weight;cost\nA;1,5;1.200\nB;2,5;3\n";
    CHECK(Read(alone).field(0, "cost").value == "1.200");
    CHECK_CONTAINS(Read(alone).finding("ambiguous-number"), "--columns cost=decimal-comma");
    const Read told(alone, {.columns = Value::Map{{"cost", "decimal-comma"}}});
    CHECK(told.field(0, "cost").value == 1200);
    CHECK(told.is_quiet());
    CHECK(Read("name;rolls\nA;1,2\nB;3,4,5\n").field(0, "rolls").value == "1,2");
}

TEST_CASE("typeset minus signs, and a percentage before a word") {
    const Read read("name,cost,text\nA,\u22121,Deal 50%normal damage\nB,\u20133,Gain 2%nDraw\n"
                    "C,1\u20133,x\n");
    CHECK(read.field(0, "cost").value == -1);
    CHECK(read.field(1, "cost").value == -3);
    CHECK(read.field(2, "cost").value == "1\u20133");
    CHECK(read.field(0, "text").value == "Deal 50%normal damage");
    CHECK(read.field(1, "text").value == "Gain 2\nDraw");
}

TEST_CASE("the delimiter is the one that gives the headings") {
    for (const std::string header : {"name,cost,text,tags", "zib,zob,zub,zab"}) {
        const Read read(header + "\nFox,1,Draw, rest,a;b\nOwl,2,Draw, look, rest,a;c\n"
                                 "Elk,3,Run, eat, draw, rest,a;d\n");
        CHECK(read.total() == 3);
        CHECK_CONTAINS(read.finding("extra-cells"), "cell E2");
    }
    CHECK_CONTAINS(Read("name;cost\nA;1\n", {.delimiter = "comma"}).finding("doubtful-table"),
                   "--delimiter semicolon");
}

TEST_CASE("the delimiter can be named") {
    CHECK(Read("name:cost\nA:1\n", {.delimiter = ":"}).cards() == "1 name=\"A\" cost=1");
    CHECK(Read("text\nGo, now\nStop\nWait\n").field(0, "text").value == "Go, now");
    CHECK_CONTAINS(Read("a\nb\n", {.delimiter = "ab"}).said(), "bad-delimiter");
}

TEST_CASE("any cells survive being written as CSV") {
    const std::vector<std::string> pieces{"a",  "é",  "絵", "\"", ",", ";",
                                          "\n", "\t", " ",  "'",  "|"};
    Random random(5);
    for (int trial = 0; trial < 300; ++trial) {
        const char delimiter = ",;\t"[random.below(3)];
        std::string csv = std::string("name") + delimiter + "text\n";
        std::vector<std::string> texts(1 + random.below(5));
        for (std::string& text : texts) {
            for (auto left = random.below(8); left > 0; --left) text += pieces[random.below(11)];
            text = "<" + text + ">";
            csv += std::string("Hex") + delimiter + '"' + replace_all(text, "\"", "\"\"") + "\"\n";
        }
        CAPTURE(csv);
        const Read read(csv);
        for (std::size_t row = 0; row < texts.size(); ++row) {
            REQUIRE(read.field(row, "text").value == texts[row]);
        }
    }
}
