#include "base/text.hpp"
#include "printing/print_fixture.hpp"

using namespace playproof;
using namespace playproof::test;

namespace {

/// Its upper half is grey 0x40, and its lower half black or clear. `options` are ImageMagick's.
std::string halved_png(bool is_clear = false, const std::string& options = "png:color-type=2") {
    std::vector<std::string> command{
        "convert", "-size",  "64x32", "xc:#404040", is_clear ? "xc:none" : "xc:black",
        "-append", "-depth", "8",     "-strip"};
    for (const std::string& option : split(options, ' ')) {
        command.insert(command.end(), {option == "PNG" ? "-interlace" : "-define", option});
    }
    command.emplace_back("png:-");
    const Run result = run(command);
    REQUIRE_MESSAGE(result.exit_code == 0, result.err);
    return result.out;
}

struct IllustratedGame : PrintedGame {
    IllustratedGame(const std::string& file, const std::string& bytes, const std::string& keys = "")
        : PrintedGame(numbered_deck("c", 12)) {
        folder.write(file, bytes);
        folder.write("front.toml", folder.read("front.toml") +
                                       fmt::format("[[element]]\ntype = 'image'\nfile = '{}'\nbox "
                                                   "= {{ width = '40mm', height = '40mm' }}\n{}",
                                                   file, keys));
    }
};

// In the picture on the middle card of an A4 sheet.
constexpr Point upper_half{105_mm, 140_mm}, lower_half{105_mm, 157_mm};

} // namespace

TEST_CASE("every kind of PNG looks right, and is stored once") {
    const std::vector<std::pair<bool, std::string>> kinds{
        {false, "png:color-type=2"},
        {false, "png:color-type=0"},
        {false, "png:color-type=2 png:bit-depth=16"},
        {false, "png:color-type=3 png:bit-depth=2"},
        {false, "png:color-type=2 PNG"},
        {true, "png:color-type=6"},
        {true, "png:color-type=6 png:bit-depth=16"},
        {true, "png:color-type=4"},
        {true, "png:format=png8"}};
    for (const auto& kind : kinds) {
        CAPTURE(kind.second);
        const bool is_clear = kind.first;
        const Pdf pdf = IllustratedGame("art.png", halved_png(is_clear, kind.second)).cards();
        const Raster page = pdf.raster(1);
        CHECK(page.at(upper_half).is(0x404040));
        CHECK(page.at(lower_half).is(is_clear ? 0xFFE0A0 : 0x000000));
        CHECK(pdf.stored("/Image").size() == (is_clear ? 2 : 1));
    }
}

TEST_CASE("a PNG's data and a JPEG go in as they are") {
    const std::string png = halved_png();
    const IllustratedGame game("art.png", png);
    game.cards();
    const std::size_t start = png.find("IDAT") + 4;
    const std::string data = png.substr(start, png.find("IEND") - 8 - start);
    CHECK(occurrences(game.folder.read("out/cards.pdf"), data) == 1);

    const std::string jpeg =
        run({"pdftoppm", "-jpeg", "-r", "20", "-l", "1", game.folder / "out/cards.pdf"}).out;
    const IllustratedGame photographed("art.jpg", jpeg);
    CHECK(photographed.cards().raster(1).at({105_mm, 148_mm}).red < 120);
    CHECK(occurrences(photographed.folder.read("out/cards.pdf"), jpeg) == 1);
}

TEST_CASE("a tinted PNG keeps its shape") {
    const Raster page =
        IllustratedGame("art.png", halved_png(true, "png:color-type=6"), "tint = '#0000ff'")
            .cards()
            .raster(1);
    CHECK(page.at(upper_half).is(0x0000FF));
    CHECK(page.at(lower_half).is(0xFFE0A0));
}

TEST_CASE("a truncated picture is an error that leaves earlier output alone") {
    const std::string png = halved_png();
    const IllustratedGame game("art.png", png);
    game.cards();
    const std::string before = game.folder.read("out/cards.pdf");
    game.folder.write("art.png", png.substr(0, png.size() - 30));
    const Run result = game.attempt();
    CHECK(result.exit_code != 0);
    CHECK_FALSE(findings(result.json(), "bad-image").empty());
    CHECK(game.folder.read("out/cards.pdf") == before);
}

TEST_CASE("a face is stored once, however many copies and cards share it") {
    const auto forms = [](int copies) {
        const std::string keys = fmt::format("fields = {{ count = {} }}", copies);
        return PrintedGame(numbered_deck("c", 2, keys))
            .cards({"--paper", "card"})
            .stored("/Form")
            .size();
    };
    CHECK(forms(1) == 2);
    CHECK(forms(20) == 2);
    const PrintedGame twins(
        "[[deck]]\nid = 'd'\nlayout = 'front.toml'\ncards = [{ name = 'A' }, { name = 'A' }]");
    CHECK(twins.cards({"--paper", "card"}).stored("/Form").size() == 1);
}

TEST_CASE("copies that show their number each get their own") {
    const PrintedGame game(numbered_deck("c", 1, "fields = { count = 3 }"));
    game.folder.write("front.toml",
                      "[[element]]\ntype = 'text'\ntext = '{card_number}/{deck_total}'");
    CHECK(game.cards({"--paper", "card"}).text() == "1/3 2/3 3/3");
}
