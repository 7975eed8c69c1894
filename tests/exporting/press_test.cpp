#include "exported.hpp"

#include <algorithm>

using namespace playproof;
using namespace playproof::test;

namespace {

std::string press_element(const std::string& keys, int top, int height = 10) {
    return fmt::format("{{ {}, box = {{ left = '10mm', width = '40mm', top = '{}mm', height = "
                       "'{}mm' }} }},\n",
                       keys, top, height);
}

std::string heavy_word(const std::string& word, int top) {
    return press_element(
        fmt::format("type = 'text', text = '{}', font = 'Noto Sans Bold', size = '20pt'", word),
        top);
}

/// One poker card without bleed, as Ghostscript separates it at five pixels to the millimetre.
struct Pressed {
    Folder folder;
    Value result;

    Pressed() {
        run({"convert", "-size", "120x30", "gradient:red-blue",
             "png24:" + (folder / "art.png").string()});
        const auto svg = [&](const char* name, const char* more) {
            folder.write(
                name,
                fmt::format(
                    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 40 10'><radialGradient "
                    "id='g'>"
                    "<stop stop-color='#fc0'/><stop offset='1' stop-color='#103'/></radialGradient>"
                    "<rect width='40' height='10' fill='url(#g)'/>"
                    "<circle cx='5' cy='5' r='4' stroke='red' {}/></svg>",
                    more));
        };
        svg("solid.svg", "");
        svg("clear.svg", "opacity='0.5'");
    }

    Pdf make(const std::string& elements, const std::string& cards = "{ id = 'a' }") {
        folder.write("front.toml", "element = [\n" + elements + "]\n");
        folder.write("game.toml",
                     "[[deck]]\nid = 'd'\nlayout = 'front.toml'\ncards = [" + cards + "]\n");
        result = run_playproof({"export", ".", "-o", ".", "--json", "--force", "--to", "press",
                                "--bleed", "0mm"},
                               folder.path())
                     .json();
        REQUIRE_MESSAGE(result["exported"] == true, to_json(result));
        const std::string structure = run({"qpdf", "--json", folder / "press/d.pdf"}).out;
        for (const char* part :
             {"/Transparency", "\"/SMask\": \"1", "\"/SMask\": {", "/DeviceRGB", "\"/ca\": 0"})
            CHECK_FALSE(contains(structure, part));
        run({"qpdf", "--qdf", "press/d.pdf", "plain.pdf"}, folder.path());
        for (const char* part : {" rg\n", " rg ", " RG "})
            CHECK_FALSE(contains(folder.read("plain.pdf"), part));
        return Pdf(folder / "press/d.pdf");
    }

    Image inks() const {
        run({"gs", "-q", "-sDEVICE=tiff32nc", "-r127", "-dLastPage=1", "-o", "inks.tif",
             "press/d.pdf"},
            folder.path());
        return Image(folder / "inks.tif", "cmyk");
    }
};

std::vector<int> inks_at(const Image& page, double x_mm, double y_mm) {
    return page.at(x_mm / 63.5, y_mm / 88.9);
}

int heaviest(const Image& page) {
    int most = 0;
    for (std::size_t at = 0; at < page.bytes.size(); at += 4) {
        const auto* ink = reinterpret_cast<const unsigned char*>(&page.bytes[at]);
        most = std::max(most, ink[0] + ink[1] + ink[2] + ink[3]);
    }
    return most;
}

const std::string opaque_parts =
    press_element("type = 'shape', fill = { colours = ['#100838', '#e04020', '#000000'] }", 5) +
    press_element("type = 'image', file = 'solid.svg'", 20) +
    press_element("type = 'shape', fill = '#f0d060', stroke = '#204080'", 35) +
    heavy_word("III", 35) + press_element("type = 'image', file = 'art.png'", 50);

} // namespace

TEST_CASE("an opaque face is vectors and its own pictures, in the inks that flattening gives") {
    Pressed card;
    const Pdf pdf = card.make(opaque_parts, "{ id = 'a', count = 3 }");
    CHECK(pdf.text(1) == "III");
    const std::vector<Value> images = pdf.stored("/Image");
    REQUIRE(images.size() == 1);
    CHECK(images[0]["/Width"] == 120);
    CHECK(images[0]["/Height"] == 30);
    CHECK(findings(card.result, "flattened").empty());
    const Image vectors = card.inks();
    // Ghostscript rounds each ink of a gradient on its own.
    CHECK(heaviest(vectors) <= 612 + 2);
    CHECK(inks_at(vectors, 15, 25) == std::vector{153, 102, 102, 255});

    // A veil too thin to see makes a picture of everything.
    const Pdf flat =
        card.make(opaque_parts + press_element("type = 'shape', fill = '#ffffff01'", 0, 88));
    CHECK(flat.text(1).empty());
    CHECK(findings(card.result, "flattened").size() == 1);
    const Image pixels = card.inks();
    // The last two are the middles of the picture's own pixels.
    for (const double y : {10.0, 25.0, 44.0, 53.5, 57.5}) {
        for (const double x : {22.0, 30.0, 41.0}) {
            const auto a = inks_at(vectors, x, y);
            const auto b = inks_at(pixels, x, y);
            for (std::size_t ink = 0; ink < 4; ++ink)
                CHECK_MESSAGE(std::abs(a[ink] - b[ink]) <= 10, x, " ", y, " ink ", ink);
        }
    }
}

TEST_CASE("only what is transparent, or lies under that, becomes a picture") {
    for (const std::string clear :
         {"type = 'shape', fill = '#ff000080'",
          "type = 'shape', fill = { colours = ['red', 'none'] }",
          "type = 'image', file = 'clear.svg'", "type = 'image', file = 'art.png', opacity = 0.5",
          "type = 'shape', fill = 'red', blend = 'multiply'",
          "type = 'shape', fill = 'red', blur = '1mm'"}) {
        CAPTURE(clear);
        Pressed card;
        const Pdf pdf = card.make(heavy_word("Apart", 60) + heavy_word("Under", 10) +
                                  press_element(clear, 10, 25) + heavy_word("Over", 23));
        CHECK(pdf.text(1) == "Apart Over");
        CHECK(pdf.stored("/Image").size() == 1);
        CHECK(heaviest(card.inks()) <= 612);
    }
}

TEST_CASE("words on a panel with a shadow stay vectors, and the shadow is printed") {
    Pressed card;
    const Pdf pdf = card.make(press_element(
        "type = 'text', text = 'Raised', align = 'centre', padding = '2mm', fill = '#f0d060', "
        "drop_shadow = { blur = '1mm', y = '2mm', colour = '#000000' }",
        20));
    CHECK(pdf.text(1) == "Raised");
    CHECK(inks_at(card.inks(), 30, 31)[3] > 50);
}
