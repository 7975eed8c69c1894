#include "base/parallel.hpp"
#include "faces/table_top.hpp"
#include "render/pictures.hpp"
#include "render/png.hpp"

#include <fmt/core.h>

namespace playproof::test {
namespace {

constexpr std::string_view art_layout =
    "element = [{ id = 'art', type = 'image', file = '{art}', box = { left = '10mm', top = '10mm', "
    "width = '4mm', height = '8mm' } }]";

std::string svg_with(std::string_view body) {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 10 20">{}</svg>)",
        body);
}

/// 200 by 100, with the left half red and the right blue, marked to be turned a quarter clockwise.
std::string sideways_jpeg() {
    std::string jpeg = run({"convert", "-size", "100x100", "xc:red", "xc:blue", "+append",
                            "-quality", "100", "jpeg:-"})
                           .out;
    using namespace std::string_view_literals;
    return jpeg.insert(2,
                       "\xFF\xE1\0\x22"
                       "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"sv);
}

TEST_CASE("a picture that cannot be used is refused by name, and earlier output stays") {
    TableTop game(art_layout, "{ art = 'art/it' }");
    game.write_png("art/it", 100, 200, 0xFF0000);
    game.write_png("outside.png", 9, 9, 0xFF0000);
    game.printed();
    const std::string earlier = game.folder().read("out/cards.pdf");
    const std::string png = game.folder().read("art/it");
    const std::pair<std::string, const char*> cases[] = {
        {png.substr(0, png.size() / 2), "truncated PNG"},
        {std::string(png).replace(png.size() - 30, 2, "??"), "damaged PNG"},
        {std::string(png).replace(16, 8, std::string("\0\0\x50\0\0\0\x50\0", 8)),
         "too large, at 20,480 x 20,480"},
        {sideways_jpeg().substr(0, 700), "truncated JPEG"},
        {"", "empty file"},
        {"GIF89a", "truncated GIF"},
        {svg_with("<g>"), "broken SVG"},
        {svg_with(R"(<image xlink:href="../outside.png" width="9" height="9"/>)"),
         "outside its folder"},
        {svg_with(R"(<image href="gone.png" width="9" height="9"/>)"), "which is missing"},
    };
    for (const auto& [bytes, complaint] : cases) {
        game.folder().write("art/it", bytes);
        const Run print =
            run_playproof({"print", ".", "-o", "out", "--force"}, game.folder().path());
        CHECK(print.exit_code == 2);
        CHECK_CONTAINS(print.err, complaint);
        CHECK_CONTAINS(print.err, "art/it");
        CHECK(game.folder().read("out/cards.pdf") == earlier);
    }
}

TEST_CASE("an SVG shows a picture beside it") {
    TableTop game(art_layout, "{ art = 'art/it.svg' }");
    game.write_png("art/red dot.png", 9, 18, 0xFF0000);
    game.folder().write("art/it.svg",
                        svg_with(R"(<image href="red%20dot.png" width="10" height="20"/>)"));
    CHECK(game.raster().at({12_mm, 14_mm}).is(0xFF0000));
}

TEST_CASE("a photograph is turned the way its camera was held, in a PNG and a PDF") {
    TableTop game(art_layout, "{ art = 'photo.jpg' }");
    game.folder().write("photo.jpg", sideways_jpeg());
    for (const Raster& raster : {game.raster(), game.printed().raster(1, 100)}) {
        REQUIRE(raster.extent_of(0xFF0000));
        CHECK(raster.extent_of(0xFF0000)->bottom() < raster.extent_of(0x0000FF).value().y + 0.5_mm);
    }
}

TEST_CASE("fit, currentColor, tint and clipping paint what they say") {
    TableTop game(R"(element = [
        { type = "image", file = "red.png", fit = "contain", box = { left = "10mm", top = "10mm", width = "20mm", height = "20mm" } },
        { type = "image", file = "red.png", tint = "#00ff00", shape = "circle", box = { left = "10mm", top = "40mm", width = "20mm", height = "20mm" } },
        { type = "icon", icon = "own", colour = "#0000ff", box = { left = "40mm", top = "10mm", height = "20mm" } }])",
                  "{ id = 'a' }");
    game.write_png("red.png", 600, 300, 0xFF0000);
    game.folder().write("icons/own.svg",
                        svg_with(R"(<rect width="10" height="20" fill="currentColor"/>)"));
    const Raster raster = game.raster();
    CHECK(is_near(raster.extent_of(0xFF0000).value(), {10_mm, 15_mm, 20_mm, 10_mm}));
    CHECK(is_near(raster.extent_of(0x0000FF).value(), {40_mm, 10_mm, 10_mm, 20_mm}));
    CHECK(raster.at({20_mm, 41_mm}).is(0x00FF00));
    CHECK(raster.at({11_mm, 41_mm}).is(0xFFFFFF));
}

TEST_CASE("emoji and SVG filters go into a PDF at print resolution") {
    TableTop game(
        R"(element = [{ type = "text", text = "😃", size = "30pt" }, { type = "image", file = "blur.svg", box = { width = "1in", height = "2in" } }])",
        "{ id = 'a' }");
    game.folder().write(
        "blur.svg",
        svg_with(
            R"x(<filter id="f"><feGaussianBlur stdDeviation="1"/></filter><rect width="10" height="20" filter="url(#f)"/>)x"));
    const std::vector<Value> images = game.printed().stored("/Image");
    REQUIRE(images.size() >= 2);
    for (const Value& image : images) CHECK(image["/Width"].number() >= 300);
}

TEST_CASE("low ink is dark on white with the same geometry, and guides mark the edges") {
    TableTop game(R"(element = [{ type = "shape", fill = "black" },
        { type = "text", text = "H", size = "60pt", colour = "#ff0000", box = "10mm" }])",
                  "{ id = 'a' }");
    const Raster low = game.raster({.low_ink = true});
    CHECK(low.ink() < 0.03);
    const Rect letter = game.raster().extent_of(0xFF0000).value();
    CHECK(std::abs((low.extent_of(0x000000).value().right() - letter.right()).mm()) < 0.15);
    CHECK(std::abs((low.extent_of(0x000000).value().y - letter.y).mm()) < 0.15);
    const Raster guided = game.raster({.guides = true}, face::full_bleed);
    CHECK(std::abs(guided.extent_of(0xE0202A).value().width.mm() - 63.5) < 0.3);
    CHECK(std::abs(guided.extent_of(0x0A9A3C).value().width.mm() - 57.5) < 0.3);
}

TEST_CASE("a PNG holds the pixels and the dpi, and threads give the same bytes") {
    TableTop game("extends = 'basic'",
                  "{ name = 'Imp 😃', icon = 'flame', text = 'Gain 2 :coin:.' }", "shape = 'hex'");
    const Deck& deck = game.composer().game().decks.front();
    Strings files(4);
    parallel_for(files.size(), 4, [&](std::size_t index, int) {
        layout::Composer own(game.composer().game());
        render::Painter painter;
        const auto image = render::rasterise(painter, *own.face({&deck, deck.cards.data()}),
                                             {.dpi = 100, .cut_out = index % 2 == 1});
        files[index] = render::encode_png(image.get(), 100);
    });
    CHECK(files[0] == files[2]);
    CHECK(files[1] == files[3]);
    CHECK_CONTAINS(files[0], std::string("pHYs\0\0\x0F\x61", 8));
    for (const std::size_t index : {0U, 1U}) {
        const auto picture = face::read_picture(game.folder().write("face.png", files[index]));
        CHECK(picture->width == 250);
        CHECK(render::encode_png(render::decode(*picture, picture->bytes()).get(), 100) ==
              files[index]);
    }
}

} // namespace
} // namespace playproof::test
