#include "base/text.hpp"
#include "printing/print_fixture.hpp"

#include <sstream>

using namespace playproof;
using namespace playproof::test;

namespace {

/// `recipe` is ImageMagick's arguments.
std::string made_picture(const std::string& recipe, const std::string& format = "png") {
    std::vector<std::string> command = split("convert -seed 7 " + recipe + " -depth 8 -strip", ' ');
    command.push_back(format + ":-");
    const Run result = run(command);
    REQUIRE_MESSAGE(result.exit_code == 0, result.err);
    return result.out;
}

/// 400 pixels square: red and green above, blue and `last` below.
std::string quartered(const std::string& last = "black") {
    return "-size 200x200 ( xc:red xc:lime +append ) ( xc:blue xc:" + last + " +append ) -append";
}

const std::string grainy = "-size 400x400 plasma:fractal";

std::string picture_element(const std::string& file, const std::string& size,
                            const std::string& keys = "") {
    return fmt::format("[[element]]\ntype = 'image'\nfile = '{}'\nbox = {{ left = '0.5in', "
                       "top = '0.5in', width = '{}', height = '{}' }}\n{}\n",
                       file, size, size, keys);
}

struct StoredImage {
    int width = 0, height = 0;
    std::string colour, encoding;
};

/// One card that shows a picture half an inch square, so that 400 pixels are 800 dpi.
struct OnePicture : PrintedGame {
    OnePicture(const std::string& file, const std::string& bytes, const std::string& keys = "")
        : PrintedGame(numbered_deck("c", 1)) {
        folder.write(file, bytes);
        add(picture_element(file, "0.5in", keys));
    }

    void add(const std::string& element) const {
        folder.write("front.toml", folder.read("front.toml") + element);
    }

    /// The one picture of that PDF, as pdfimages lists it.
    StoredImage image(const std::string& part = "cards") const {
        const Run list = run({"pdfimages", "-list", folder / "out" / (part + ".pdf")});
        const auto lines = split(list.out, '\n');
        REQUIRE_MESSAGE(lines.size() > 3, list.out);
        StoredImage found;
        std::string skipped;
        std::istringstream(lines[2]) >> skipped >> skipped >> skipped >> found.width >>
            found.height >> found.colour >> skipped >> skipped >> found.encoding;
        return found;
    }

    StoredImage printed(std::vector<std::string> flags = {}) const {
        cards(std::move(flags));
        return image();
    }

    Raster card(std::vector<std::string> flags = {}, double dpi = 100) const {
        flags.insert(flags.end(), {"--paper", "card"});
        return cards(flags).raster(1, dpi);
    }
};

/// On a page of one card, where the picture is a square of side one.
Point in_picture(double x, double y) { return {0.625_in + 0.5_in * x, 0.625_in + 0.5_in * y}; }

/// With an Exif block that holds only that orientation.
std::string oriented(std::string jpeg, int orientation) {
    std::string exif("\xFF\xE1\0\42Exif\0\0MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0\0\0\0\0\0\0\0",
                     36);
    exif[29] = static_cast<char>(orientation);
    return jpeg.insert(2, exif);
}

} // namespace

TEST_CASE("a picture is brought down to max_dpi, and never up") {
    const OnePicture game("art.png", made_picture(quartered()));
    CHECK(game.printed().width == 300);
    CHECK(game.image().encoding == "image");
    CHECK(game.printed({"--max-dpi", "100"}).height == 50);
    CHECK(game.printed({"--max-dpi", "2400"}).width == 400);
    game.rewrite(numbered_deck("c", 1) + "[print]\nmax_dpi = 200");
    CHECK(game.printed().width == 100);
    CHECK(game.printed({"--low-ink"}).width == 100);
    const Raster card = game.card();
    CHECK(card.at(in_picture(0.25, 0.25)).is(0xFF0000));
    CHECK(card.at(in_picture(0.75, 0.25)).is(0x00FF00));
    CHECK(card.at(in_picture(0.25, 0.75)).is(0x0000FF));
    only_finding(game.attempt({"--max-dpi", "0"}), 2, "bad-value");
    CHECK(game.attempt({"--max-dpi", "fine"}).exit_code == 2);
}

TEST_CASE("a JPEG just over the limit is left alone, and one well over it stays a JPEG") {
    const std::string jpeg = made_picture(grainy, "jpg");
    const OnePicture game("art.jpg", jpeg);
    game.cards({"--max-dpi", "700"});
    CHECK(occurrences(game.folder.read("out/cards.pdf"), jpeg) == 1);
    CHECK(game.printed({"--max-dpi", "150"}).width == 75);
    CHECK(game.image().encoding == "jpeg");
}

TEST_CASE("a picture serves its largest use in each file of the kit") {
    const OnePicture game("art.png", made_picture(quartered()));
    game.add(picture_element("art.png", "1in") + picture_element("art.png", "0.2in"));
    game.folder.write("cover.toml", "[[element]]\ntype = 'cards'\ncards = '{cover_cards}'\nbox = { "
                                    "left = '1in', top = '1in', width = '2in', height = '2in' }\n");
    game.rewrite(numbered_deck("c", 1) + "[print.layouts]\ncover = 'cover.toml'\n");
    game.print({"--max-dpi", "100"});
    CHECK(game.image("cards").width == 100);
    CHECK(game.image("kit").width == 100);
    CHECK(game.image("cover").width < 100);
    CHECK(game.pdf("kit").stored("/Image").size() == 1);
}

TEST_CASE("a rulebook's picture is brought down too") {
    const OnePicture game("art.png", made_picture(quartered()));
    game.folder.write("rules.md", "# Rules\n\n![](art.png)\n");
    game.rewrite(numbered_deck("c", 1), "rulebook = 'rules.md'");
    game.print({"--only", "rulebook", "--max-dpi", "36"});
    CHECK(game.image("rulebook").width < 300);
}

TEST_CASE("what is cropped away is left out, whichever way up the picture is stored") {
    const std::string jpeg = made_picture(quartered() + " -scale 1200x400! -quality 95", "jpg");
    for (int orientation = 1; orientation <= 8; ++orientation) {
        CAPTURE(orientation);
        // Off centre, so that what is seen is not the same from both sides.
        const OnePicture game("art.jpg", oriented(jpeg, orientation),
                              "align = 'left'\nvalign = 'top'");
        const Raster whole = game.card({"--max-dpi", "2400"});
        CHECK(game.image().width == 1200);
        const Raster cropped = game.card({"--max-dpi", "200"});
        CHECK(game.image().height == 100);
        CHECK(game.image().width == 102);
        for (const double x : {0.05, 0.4, 0.6, 0.8, 0.95}) {
            for (const double y : {0.05, 0.4, 0.6, 0.8, 0.95}) {
                const Pixel before = whole.at(in_picture(x, y));
                const Pixel after = cropped.at(in_picture(x, y));
                CHECK(std::abs(before.red - after.red) + std::abs(before.green - after.green) +
                          std::abs(before.blue - after.blue) <
                      30);
            }
        }
    }
}

TEST_CASE("fine stripes become an even grey, however far they are brought down") {
    const OnePicture game(
        "art.png", made_picture("-size 23x1 xc:black xc:white -append -write mpr:stripes +delete "
                                "-size 1201x1201 tile:mpr:stripes"));
    for (const char* dpi : {"36", "150"}) {
        const Raster card = game.card({"--max-dpi", dpi});
        CHECK(game.image().colour == "gray");
        for (const double y : {0.1, 0.3, 0.5, 0.7, 0.9}) {
            CHECK(std::abs(card.at(in_picture(0.5, y)).red - 128) < 12);
        }
    }
}

TEST_CASE("transparency and tints survive, without a dark fringe") {
    const std::string disc = made_picture(
        "-size 400x400 radial-gradient: -threshold 20% -background white -alpha shape", "png32");
    const Raster card = OnePicture("art.png", disc).card({"--max-dpi", "60"}, 300);
    CHECK(card.at(in_picture(0.5, 0.5)).is(0xFFFFFF));
    CHECK(card.at(in_picture(0.03, 0.03)).is(0xFFE0A0));
    for (int step = 0; step < 150; ++step) CHECK(card.at(in_picture(step / 150.0, 0.4)).red > 250);

    const OnePicture tinted("art.png", disc, "tint = '#0000ff'");
    const Raster blue = tinted.card({"--max-dpi", "60"});
    CHECK(tinted.image().width == 30);
    CHECK(blue.at(in_picture(0.5, 0.5)).is(0x0000FF));
    CHECK(blue.at(in_picture(0.03, 0.03)).is(0xFFE0A0));
}

TEST_CASE("a picture that is shown both plain and tinted takes its tint") {
    const OnePicture game("art.png", made_picture("-size 40x20 xc:red xc:none -append", "png8"));
    game.add(picture_element("art.png", "0.25in", "tint = '#0000ff'"));
    const Raster card = game.card();
    CHECK(card.at(in_picture(0.25, 0.1)).is(0x0000FF));
    CHECK(card.at(in_picture(0.75, 0.1)).is(0xFF0000));
}

TEST_CASE("--small makes a photograph a JPEG, and keeps line art and transparency exact") {
    const OnePicture photo("art.png", made_picture(grainy));
    photo.cards();
    const std::size_t usual = photo.folder.read("out/cards.pdf").size();
    CHECK(photo.printed({"--small"}).encoding == "jpeg");
    CHECK(photo.image().width == 120);
    CHECK(photo.folder.read("out/cards.pdf").size() * 8 < usual);
    CHECK(photo.pdf("cards").text().starts_with("c1"));
    CHECK(photo.printed({"--small", "--max-dpi", "280"}).width == 120);

    const OnePicture drawing("art.png", made_picture(quartered()));
    CHECK(drawing.printed({"--small"}).encoding == "image");
    CHECK(drawing.image().width == 150);

    const OnePicture cut_out("art.png",
                             made_picture("-size 400x200 plasma:fractal xc:none -append", "png32"));
    cut_out.rewrite(numbered_deck("c", 1) + "[print]\nsmall = true");
    CHECK(cut_out.card().at(in_picture(0.5, 0.75)).is(0xFFE0A0));
    CHECK(cut_out.image().encoding == "jpeg");
}

TEST_CASE("a PDF that pictures make very large gets a note") {
    std::string jpeg = made_picture("-size 200x200 xc:red", "jpg");
    const OnePicture game("art.jpg", jpeg);
    CHECK(findings(game.print({"--only", "cards"}), "large-pdf").empty());
    std::string comments;
    while (comments.size() < 34'000'000) comments += "\xFF\xFE\xFF\xFF" + std::string(0xFFFD, ' ');
    jpeg.insert(2, comments);
    for (const char letter : {'a', 'b', 'c'}) {
        jpeg[10] = letter;
        game.folder.write(fmt::format("{}.jpg", letter), jpeg);
        game.add(picture_element(fmt::format("{}.jpg", letter), "0.5in"));
    }
    const Value note = only_finding(game.attempt({"--only", "cards"}), 0, "large-pdf");
    CHECK(note["message"].text() == "pictures take 102 MB in cards.pdf");
    CHECK(note["hint"].text().ends_with("--small"));
}

TEST_CASE("thousands of cards all print, with the same bytes on any number of threads") {
    const PrintedGame game(numbered_deck("c", 2'600));
    for (const char* name : {"a.png", "b.png"}) {
        game.folder.write(name, made_picture(quartered(name[0] == 'a' ? "white" : "none")));
        game.folder.write("front.toml",
                          game.folder.read("front.toml") + picture_element(name, "0.5in"));
    }
    game.print({"--only", "cards", "--jobs", "1"});
    const std::string alone = game.folder.read("out/cards.pdf");
    const std::string manifest = game.folder.read("out/manifest.json");
    const Pdf pdf = game.cards({"--jobs", "3"});
    CHECK((game.folder.read("out/cards.pdf") == alone));
    CHECK((game.folder.read("out/manifest.json") == manifest));
    CHECK(pdf.stored("/Image").size() == 3);
    CHECK(occurrences(pdf.text(pdf.page_count()), "c2600") == 1);

    // Printed alone it is among the first faces, which are kept whole.
    game.folder.write("all.json", manifest);
    CHECK(game.print({"--card", "c2600", "--since", "all.json"})["put_in"].list().empty());
}
