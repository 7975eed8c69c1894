#include "reprinting/reprint_fixture.hpp"

using namespace playproof;
using namespace playproof::test;

namespace {

constexpr unsigned navy = 0x203080, gold = 0xF0C040, red = 0xD02020;

/// A navy border of 2 mm round gold, with a red square near the top left.
std::string bordered(const std::string& file, const std::string& more = "") {
    return fmt::format("convert -size 750x1050 'xc:#203080' -fill '#f0c040' -draw 'rectangle 24,24 "
                       "725,1025' -fill '#d02020' "
                       "-draw 'rectangle 118,118 235,235' {} -depth 8 '{}'",
                       more, file);
}

std::string plain(const std::string& pixels, const std::string& file, int dpi = 0) {
    return fmt::format("convert -size {} 'xc:#203080' {} '{}'", pixels,
                       dpi > 0 ? fmt::format("-units PixelsPerInch -density {}", dpi) : "", file);
}

const std::string rounded = "'(' -size 750x1050 xc:black -fill white -draw 'roundrectangle 0,0 "
                            "749,1049 40,40' ')' -alpha off "
                            "-compose CopyOpacity -composite -compose Over";

void check_whole(const Raster& page) {
    const Rect square = page.extent_of(red).value();
    CHECK(close_to(square.x, 13_mm, 0.35_mm));
    CHECK(close_to(square.y, 13_mm, 0.35_mm));
    CHECK(close_to(square.width, 10_mm, 0.35_mm));
    for (const Length across : {-1.5_mm, 0_mm, 1.5_mm, 62_mm, 63.5_mm, 65_mm})
        CHECK(on_card(page, across, 40_mm).is(navy));
    CHECK(on_card(page, 2.6_mm, 40_mm).is(gold));
}

} // namespace

TEST_CASE("a folder prints with its counts and backs, whole and with bleed made") {
    Workshop shop;
    shop.make("mkdir cards && " + bordered("cards/fox x3.png") + " && " +
              bordered("cards/owl[face,2].png", "-flop") + " && " +
              plain("825x1125", "cards/back.png"));
    const Pdf pdf = shop.print("cards" + one_by_one);
    CHECK(shop.reading["size"] == "poker");
    CHECK(shop.reading["source_bleed"] == "0");
    CHECK(shop.reading["cards"] == 5);
    REQUIRE(pdf.page_count() == 10);
    const Raster fox = pdf.raster(1, 150);
    check_whole(fox);
    CHECK(on_card(fox, -2.6_mm, 40_mm).is(gold)); // mirrored
    CHECK(on_card(pdf.raster(2), 30_mm, 40_mm).is(navy));
    CHECK(on_card(pdf.raster(7), 48_mm, 15_mm).is(red));
    CHECK(
        on_card(shop.print("cards --make-bleed extend" + one_by_one).raster(1, 150), -2.6_mm, 40_mm)
            .is(navy));
    CHECK(on_card(shop.print("cards --low-ink" + one_by_one).raster(1), 15_mm, 15_mm).is(red));
}

TEST_CASE("a JPEG goes into the PDF as it is") {
    Workshop shop;
    shop.make("mkdir cards && " + bordered("cards/fox.jpg"));
    shop.print("cards");
    CHECK(contains(shop.folder.read("out/cards.pdf"), shop.folder.read("cards/fox.jpg")));
}

TEST_CASE("size and bleed are told from pixels and resolution") {
    const std::vector<std::tuple<std::string, int, std::string, std::string, std::string>> cases{
        {"750x1050", 0, "png", "poker", "0"},
        {"825x1125", 300, "jpg", "poker", "0.125in"},
        {"822x1122", 0, "png", "poker", "3.048mm"},
        {"745x1040", 72, "jpg", "standard", "0"},
        {"815x1110", 300, "png", "standard", "3mm"},
        {"1500x2100", 0, "png", "poker", "0"},
        {"1000x1400", 400, "tif", "poker", "0"},
        {"1050x750", 300, "png", "poker landscape", "0"},
        {"750x1125", 0, "webp", "bridge", "0.125in"},
        {"900x1500", 300, "png", "tarot", "0.125in"},
        {"1125x1125", 0, "png", "square", "0.125in"},
        {"969x1488", 600, "jpg", "mini-us", "0"}};
    for (const auto& [pixels, dpi, ending, size, bleed] : cases) {
        const Workshop shop;
        shop.make(plain(pixels, "a." + ending, dpi));
        const Value note = findings(shop.succeed("cards ."), "finished-cards").at(0);
        CHECK(note["size"] == size);
        CHECK(note["source_bleed"] == bleed);
    }
}

TEST_CASE("a preset at another scale, or with an unusual bleed, is offered and works") {
    Workshop shop;
    shop.make("mkdir large bled && " + plain("750x1050", "large/a.png", 144) + " && " +
              plain("798x1098", "bled/a.png", 300));
    for (const auto& [folder, bleed] : {std::pair{"large", "0"}, std::pair{"bled", "2mm"}}) {
        const std::string flags = fmt::format("--size poker --source-bleed {}", bleed);
        shop.check_refused(fmt::format("cards {}", folder), "unsure-size", flags);
        shop.succeed(fmt::format("cards {} {}", folder, flags));
    }
}

TEST_CASE("a size that is not sure is asked for") {
    Workshop shop;
    shop.make("mkdir odd low square mixed && " + plain("709x1063", "odd/a.png", 300) + " && " +
              plain("500x700", "low/a.png") + " && " + plain("825x825", "square/a.png") + " && " +
              plain("750x1050", "mixed/a.png") + " && " + plain("750x1050", "mixed/b.png") +
              " && " + plain("900x300", "mixed/logo.png"));
    shop.check_refused("print odd", "unsure-size", "--size 60x90mm");
    shop.check_refused("print low", "unsure-size", "--size poker --source-bleed 0");
    shop.check_refused("print square", "unsure-size", "--size 70x70mm --source-bleed 0");
    shop.check_refused("print square --size 50mm", "unsure-size", "--source-bleed 0");
    shop.check_refused("print low --size tarot", "unsure-size", "not the shape");
    shop.check_refused("print mixed", "unsure-size", "logo.png");
    CHECK(!fs::exists(shop.folder / "out"));
    CHECK(close_to(shop.print("odd --source-bleed 0 --paper card --bleed 0").page_size(1).width,
                   60_mm));
    const Value finding = only_finding(shop.attempt("print low --size poker"), 0, "low-resolution");
    CHECK_CONTAINS(finding["message"].text(), "200 dpi");
}

TEST_CASE("rounded corners are filled before bleed is made") {
    for (const std::string& paper : split("clear white black", ' ')) {
        CAPTURE(paper);
        Workshop shop;
        shop.make(bordered(
            "a.png", rounded + (paper == "clear" ? "" : " -background " + paper + " -flatten")));
        const Raster page = shop.print(". --make-bleed extend" + one_by_one).raster(1, 200);
        check_whole(page);
        for (const Length in : {-2.5_mm, -0.3_mm, 0.3_mm, 0.9_mm, 1.3_mm}) {
            CHECK(on_card(page, in, in).is(navy));
            CHECK(on_card(page, 63.5_mm - in, 88.9_mm - in).is(navy));
            CHECK(on_card(page, 1_mm, in).is(navy));
        }
    }
}

TEST_CASE("pale art at two corners does not keep the others from being filled") {
    Workshop shop;
    shop.make(bordered("a.jpg", "-fill white -draw 'rectangle 0,0 749,100' " + rounded +
                                    " -background white -flatten"));
    CHECK(on_card(shop.print("." + one_by_one).raster(1, 200), 0.3_mm, 88.6_mm).is(navy));
}

TEST_CASE("a white border is no rounded corner, and a card on its side is turned") {
    Workshop shop;
    shop.make(bordered("a.png", "-shave 12x12 -bordercolor white -border 12") + " && " +
              bordered("b.png") + " && " + bordered("c.png", "-rotate -90"));
    const Pdf pdf = shop.print("." + one_by_one);
    CHECK(on_card(pdf.raster(1, 200), 0.4_mm, 0.4_mm).is(0xFFFFFF));
    check_whole(pdf.raster(3, 150));
}

TEST_CASE("a picture as a layout is whole, or what is cut off is said") {
    Workshop shop;
    shop.make(bordered("card.png") + " && " + plain("1300x1300", "square.png"));
    shop.folder.write("list.csv", "layout\ncard.png\n");
    check_whole(shop.print("list.csv" + one_by_one).raster(1, 150));
    const std::string deck = "[[deck]]\nid = 'd'\ncount = 1\n";
    shop.folder.write("game.toml", deck + "layout = 'card.png'\nback = 'square.png'");
    const Value cropped =
        only_finding(shop.attempt("print . --only cards --strict"), 0, "cropped-picture");
    CHECK_CONTAINS(cropped["message"].text(), "15.9 mm off each side");
    check_whole(shop.print(". --only cards" + one_by_one).raster(1, 150));

    shop.folder.write("game.toml", deck + "size = '70mm'\nlayout = 'square.png'");
    const Value finding =
        only_finding(shop.attempt("print . --only cards -o o"), 0, "cropped-picture");
    CHECK_CONTAINS(finding["hint"].text(), "source_bleed");
    shop.folder.write("game.toml",
                      deck + "size = '70mm'\nlayout = 'square.png'\nsource_bleed = '0'");
    CHECK(findings(shop.succeed("print . --only cards -o o"), "cropped-picture").empty());
}

TEST_CASE("an SVG is a finished card too") {
    Workshop shop;
    shop.folder.write("a.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='63.5mm' "
                               "height='88.9mm' viewBox='0 0 63.5 88.9'>"
                               "<rect width='63.5' height='88.9' rx='3' fill='#203080'/><rect "
                               "x='2' y='2' width='59.5' height='84.9' fill='#f0c040'/>"
                               "<rect x='10' y='10' width='10' height='10' fill='#d02020'/></svg>");
    const Raster page = shop.print("." + one_by_one).raster(1, 200);
    check_whole(page);
    CHECK(on_card(page, 0.3_mm, 0.3_mm).is(navy));
}

TEST_CASE("a deck's source is a folder, and new makes a game of one") {
    Workshop shop;
    shop.make("mkdir -p art/heroes art/loot && " + bordered("art/heroes/fox x2.png") + " && " +
              plain("520x803", "art/loot/gem.png") + " && " +
              plain("750x1050", "art/heroes-back.png"));
    const Pdf bare = shop.print("art" + one_by_one);
    shop.succeed("new game --from art");
    fs::remove_all(shop.folder / "art");
    const Pdf made = shop.print("game --only cards" + one_by_one);
    REQUIRE(made.page_count() == bare.page_count());
    for (int page = 1; page <= made.page_count(); ++page)
        CHECK(made.raster(page, 30).rgb == bare.raster(page, 30).rgb);

    shop.folder.write("game/game.toml", "[[deck]]\nid = 'all'\nsource = 'art'");
    shop.check_refused("print game", "doubtful-cards", R"(source_deck = "heroes" or "loot")");
    shop.folder.write("game/over.toml",
                      "[[element]]\ntype = 'image'\nfile = '{picture}'\nfit = 'card'\n"
                      "[[element]]\ntype = 'text'\ntext = '{name} draft'\nvalign = 'bottom'");
    shop.folder.write("game/game.toml", "[[deck]]\nid = 'h'\nsource = 'art/heroes'\nlayout = "
                                        "'over.toml'\nback = 'plain'\nexpect = 2");
    const Pdf over = shop.print("game --only cards" + one_by_one);
    CHECK(over.text(1) == "fox draft");
    check_whole(over.raster(1, 150));
}

TEST_CASE("the other commands take a folder") {
    const Workshop shop;
    shop.make("mkdir cards && " + bordered("cards/fox x3.png") + " && " +
              plain("750x1050", "cards/back.png"));
    for (const char* command : {"cards", "check", "audit", "build"})
        shop.succeed(std::string(command) + " cards");
    shop.succeed("export cards --to png --bleed 0.125in");
    shop.make("convert out/cards/png/cards/fox-front.png -shave 38x38 -crop 700x1000+0+0 +repage "
              "a.png && "
              "convert cards/fox*.png -crop 700x1000+0+0 +repage b.png && compare -metric RMSE "
              "a.png b.png null: 2>&1 | grep -q '(0\\()\\|.0[0-2]\\)'");
    shop.check_refused("print cards --source-grid 3x3", "unused-setting", "folder");
    shop.check_refused("print cards --sheet A", "usage", "spreadsheet");
    shop.make("echo junk > cards/owl.png");
    shop.check_refused("print cards", "bad-image", "owl.png");
}
