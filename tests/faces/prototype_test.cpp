#include "faces/table_top.hpp"

#include <fmt/core.h>

#include <algorithm>

// What `auto` makes of tables that were never meant for a card.

namespace playproof::test {
namespace {

struct Prototype {
    explicit Prototype(const std::string& table) {
        folder.write("cards.csv", table);
        const Run printed = run_playproof(
            {"print", "cards.csv", "--only", "cards", "--json", "-o", "out"}, folder.path());
        REQUIRE_MESSAGE(printed.exit_code == 0, printed.out, printed.err);
        json = printed.json();
        pdf.emplace(folder / "out/cards.pdf");
    }

    /// How far down the page the word first stands.
    Length height_of(std::string_view text) const {
        const std::vector<Word> words = pdf->words(1);
        const auto word = std::ranges::find(words, text, &Word::text);
        REQUIRE_MESSAGE(word != words.end(), pdf->text());
        return word->box.centre().y;
    }
    bool is_beside(std::string_view a, std::string_view b) const {
        return std::max(height_of(a) - height_of(b), height_of(b) - height_of(a)) < 2_mm;
    }

    Folder folder;
    Value json;
    std::optional<Pdf> pdf;
};

TEST_CASE("a wide table prints what has room, and one note names exactly the rest") {
    std::string heading = "Name,Text", row = ",Draw one.";
    for (int column = 1; column <= 30; ++column) {
        heading += fmt::format(",Remark {}", column);
        row += fmt::format(",a_long_key_for_the_digital_version_{}_end", column);
    }
    const Prototype wide(heading + "\nFox" + row + "\nOwl" + row + '\n');
    const std::string text = wide.pdf->text();
    CHECK(occurrences(text, "Draw one.") == 2);
    const Value::List notes = findings(wide.json, "columns-left-off");
    REQUIRE(notes.size() == 1);
    const Value::List& left_off = notes[0]["fields"].list();
    CHECK(left_off.size() > 10);
    CHECK(left_off.size() < 27);
    for (int column = 1; column <= 30; ++column) {
        const bool is_named =
            std::ranges::count(left_off, Value(fmt::format("remark_{}", column))) > 0;
        CHECK(occurrences(text, fmt::format("_{}_end", column)) == (is_named ? 0 : 2));
    }
}

TEST_CASE("a text too long for any size is cut with a warning at its cell") {
    std::string essay;
    for (int word = 0; word < 600; ++word) essay += fmt::format("wörd{} ", word);
    const Prototype cut("Name,Cost,Text,Speed\nFox,2," + essay + ",4\nOwl,3,Draw two.,5\n");
    CHECK_CONTAINS(cut.pdf->text(), "wörd40 ");
    CHECK(occurrences(cut.pdf->text(), "…") == 1);
    CHECK_CONTAINS(cut.pdf->text(), "Speed 5");
    const Value::List warnings = findings(cut.json, "text-overflow");
    REQUIRE(warnings.size() == 1);
    CHECK(warnings[0]["severity"] == Value("warning"));
    CHECK(warnings[0]["cell"] == Value("C2"));
}

TEST_CASE("a cost of symbols sits in the corner, and one that is a sentence does not") {
    const Prototype costs("Name,Cost,Text\nFox,{G}{G},Run.\nOwl,{B}{B}{G},Fly.\nImp,Sacrifice two "
                          "of your creatures,Grin.\n");
    CHECK(costs.is_beside("{G}{G}", "Fox"));
    CHECK(costs.is_beside("{B}{B}{G}", "Owl"));
    CHECK(costs.height_of("Sacrifice") > costs.height_of("Grin."));
}

TEST_CASE("a file's name is never a title") {
    for (const std::string table :
         {"Type,Nom,Image\nCoupe,6,6C.gif\nCoupe,7,7C.gif\nCoupe,Roi,RC.gif\n",
          "Type,Source,Hero\nCoupe,one.blend,Ida\nCoupe,two.blend,Jan\nCoupe,three.blend,Roi\n",
          "Type,File name,Hero\nCoupe,c_01,Ida\nCoupe,c_02,Jan\nCoupe,c_03,Roi\n"}) {
        CAPTURE(table);
        const Prototype titled(table);
        CHECK(titled.height_of("Roi") < titled.height_of("COUPE"));
    }
}

TEST_CASE("labels read as the sheet shows them") {
    CHECK_CONTAINS(Prototype("Name,Text,Flies\nOwl,Hoot.,TRUE\nFox,Run.,FALSE\n").pdf->text(),
                   "Flies FALSE");
    const Prototype grouped(
        ",,Gives,,Needs,\nName,Cost,Wood,Stone,Wood,Stone\nMill,2,X,,,X\nQuarry,2,,X,X,\n");
    CHECK_CONTAINS(grouped.pdf->text(), "Gives: Wood X");
    CHECK_CONTAINS(grouped.pdf->text(), "Needs: Stone X");
}

TEST_CASE("drop leaves off the highest first, and only what it must") {
    constexpr std::string_view layout = R"(element = [
      { id = "box", type = "group", direction = "column", box = { top = "9mm", left = "9mm", right = "9mm", height = "{room}mm" } },
      { type = "text", parent = "box", text = "{a}", box = { height = "10mm" }, drop = 2 },
      { type = "text", parent = "box", text = "{b}", box = { height = "10mm" } },
      { type = "text", parent = "box", text = "{c}", box = { height = "10mm" }, drop = 1 }])";
    const auto shown_in = [&](int room) {
        return TableTop(layout, fmt::format(R"({{ a = "A", b = "B", c = "C", room = {} }})", room))
            .lines();
    };
    CHECK(shown_in(30) == Strings{"A", "B", "C"});
    CHECK(shown_in(25) == Strings{"B", "C"});
    CHECK(shown_in(15) == Strings{"B"});
}

} // namespace
} // namespace playproof::test
