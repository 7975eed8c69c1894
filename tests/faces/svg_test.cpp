#include "base/files/read_file.hpp"
#include "face/svg/svg.hpp"
#include "faces/table_top.hpp"
#include "support/caps.hpp"

#include <fmt/core.h>

using namespace playproof;
using namespace playproof::test;

namespace {

/// One unit of the SVG is one millimetre of the card.
constexpr std::string_view svg_layout =
    "element = [{ type = 'image', file = 'it.svg', box = { left = '5mm', top = '5mm', "
    "width = '50mm', height = '50mm' } }]";

std::string square_svg(std::string_view body) {
    return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="5 5 50 50">{}</svg>)",
                       body);
}

/// Every letter of these fonts is a triangle.
void add_triangle_fonts(const TableTop& game) {
    for (const std::string name :
         {"plain.ttf", "colr.ttf", "colr1.ttf", "svg.ttf", "sbix.ttf", "clash.ttf"})
        game.folder().write("fonts/" + name, read_bytes(repository() / "tests/faces/fonts" / name));
}

/// Where the SVG is red, once it has passed without a finding.
Rect red_part(std::string_view body) {
    TableTop game(svg_layout, "{ id = 'a' }");
    add_triangle_fonts(game);
    game.folder().write("it.svg", square_svg(body));
    CHECK(game.codes() == Strings{});
    return game.raster().extent_of(0xFF0000).value_or(Rect());
}

bool is_about(Length found, double mm) { return std::abs(found.mm() - mm) < 0.8; }

std::string svg_faults(std::string_view body) {
    std::string all;
    const auto picture = face::read_svg("it.svg", square_svg(body), {});
    for (const Diagnostic& fault : face::as_svg(*picture)->faults) all += fault.message + '\n';
    return all;
}

Run print_under_caps(const std::string& svg) {
    const TableTop game(svg_layout, "{ id = 'a' }");
    game.folder().write("it.svg", svg);
    return run_under_caps({"print", ".", "--only", "cards"}, game.folder().path(), 12, 800);
}

} // namespace

TEST_CASE("what librsvg lacks in filters is drawn") {
    CHECK(is_about(red_part(R"x(<filter id="f" width="3"><feDropShadow dx="12" dy="0"
        stdDeviation="0" flood-color="red"/></filter>
        <rect x="10" y="10" width="10" height="10" filter="url(#f)"/>)x")
                       .x,
                   22));
    CHECK(is_about(red_part(R"x(<filter id="f" x="-1" y="-1" width="3" height="3">
        <feMorphology operator="dilate" radius="3"/></filter>
        <rect x="20" y="20" width="10" height="10" fill="red" filter="url(#f)"/>)x")
                       .width,
                   16));
}

TEST_CASE("text is set on a path, in a frame and letter by letter, in the game's fonts") {
    const auto text = [](std::string_view body) {
        return red_part(
            fmt::format(R"(<g fill="red" font-family="Plain Tri" font-size="10">{}</g>)", body));
    };
    const Rect plain = text(R"(<text x="10" y="20">.</text>)");
    CHECK(is_about(plain.width, 6));
    CHECK(is_about(text(R"(<text x="10 40" y="20">AB</text>)").right(), 46.5));
    const Rect down = text(R"(<path id="p" d="M20 10V50" fill="none"/>
        <text><textPath href="#p">ABC</textPath></text>)");
    CHECK(is_about(down.x, 20));
    CHECK(is_about(down.height, plain.width.mm() + 14));
    const Rect flowed = text(R"(<flowRoot><flowRegion><rect x="10" y="10" width="16" height="40"/>
        </flowRegion><flowPara>AB CD</flowPara></flowRoot>)");
    CHECK(is_about(flowed.width, 13));
    CHECK(is_about(flowed.height, 19.5));
}

TEST_CASE("an embedded picture of any format or size is drawn") {
    const Folder folder;
    for (const std::string name : {"a.webp", "a.tiff", "a.gif"}) {
        run({"convert", "-size", "8x8", "xc:red", "-define", "webp:lossless=true", folder / name});
        CHECK(is_about(
            red_part(fmt::format(R"(<image x="9" y="9" width="20" height="20" href="{}"/>)",
                                 face::data_uri("image/png", folder.read(name))))
                .width,
            20));
    }
    run({"convert", "-size", "1700x1700", "xc:red", "-define", "png:compression-level=0",
         "PNG24:" + (folder / "big.png").string()});
    REQUIRE(folder.read("big.png").size() > 8'000'000);
    CHECK(is_about(red_part(fmt::format(R"(<image x="9" y="9" width="20" height="20" href="{}"/>)",
                                        face::data_uri("image/png", folder.read("big.png"))))
                       .width,
                   20));
}

TEST_CASE("what cannot be drawn is named, with its line") {
    CHECK_CONTAINS(svg_faults("\n\n<foreignObject><p>Hi</p></foreignObject>"),
                   "<foreignObject> on line 3 cannot be drawn");
    CHECK_CONTAINS(svg_faults("<star/>"), "<star>");
    CHECK_CONTAINS(svg_faults(R"x(<meshgradient id="m"/><style>.a{fill:url(#m)}</style>
        <rect class="a" width="9" height="9"/>)x"),
                   "<meshgradient>");
    CHECK_CONTAINS(svg_faults(R"(<use href="#gone"/>)"), "\"#gone\"");
    CHECK_CONTAINS(svg_faults(R"(<image href="data:image/png;base64,AAAA"/>)"), "damaged");
    CHECK_CONTAINS(svg_faults(R"(<text font-family="No Such">A</text>)"), "\"No Such\"");

    TableTop game(svg_layout, "{ id = 'a' }");
    game.folder().write("it.svg", square_svg("<star/>"));
    CHECK(game.codes() == Strings{"not-drawn"});
}

TEST_CASE("styles that librsvg passes over are named") {
    CHECK_CONTAINS(svg_faults(R"x(<path style="d:path('M9 9H40V40Z')"/>)x"), "`d`");
    CHECK_CONTAINS(svg_faults(R"(<rect width="9" height="9" style="rotate:45deg"/>)"), "`rotate`");
    CHECK_CONTAINS(svg_faults("<style>g { rect { fill: red } }</style>"), "inside others");
    CHECK_CONTAINS(svg_faults("<text style='white-space:pre'>one\ntwo</text>"), "line breaks");
    CHECK(svg_faults("<text rotate='9' style='white-space:pre'><tspan>one\n</tspan></text>") == "");
}

TEST_CASE("dashes are measured in the path's own length") {
    const std::string dashes = R"(stroke="red" fill="none" pathLength="4" stroke-dasharray="1 9")";
    CHECK(is_about(red_part(R"(<path d="M10 20H50" )" + dashes + "/>").width, 10));
    const Rect quarter = red_part(R"(<circle cx="30" cy="30" r="20" )" + dashes + "/>");
    CHECK(is_about(quarter.x, 30));
    CHECK(is_about(quarter.y, 30));
    CHECK(is_about(quarter.width, 20.5));
}

TEST_CASE("the PostScript names of the default families pass, in their own weight") {
    const auto width_in = [](std::string_view font) {
        return red_part(
                   fmt::format(R"(<text x="6" y="20" font-size="8" fill="red" {}>Hillfort</text>)",
                               font))
            .width;
    };
    CHECK(width_in("font-family='Arial-BoldMT'") ==
          width_in("font-family='Arial' font-weight='bold'"));
    CHECK(width_in("font-family='TimesNewRomanPSMT'") == width_in("font-family='Times New Roman'"));
}

TEST_CASE("what nobody would see is no finding, and such a picture is left as written") {
    const std::string body = R"x(<metadata><star/></metadata><i:pgf xmlns:i="urn:i"><star/></i:pgf>
        <defs><hatch id="h"/></defs><style>.off{display:none}</style><g class="off"><star/></g>
        <flowRoot><flowRegion/><flowPara/></flowRoot>
        <switch><foreignObject requiredExtensions="urn:ai"><p>Hi</p></foreignObject>
        <text font-family="No Such, serif">A</text></switch>)x";
    CHECK(svg_faults(body) == "");
    CHECK(face::read_svg("it.svg", square_svg(body), {})->svg == square_svg(body));
}

TEST_CASE("the game's own and colour fonts print as shapes if they have any, in a PNG and a PDF") {
    for (const std::string font :
         {"Plain Tri", "Svg Tri", "Colr Tri", "Colrone Tri", "Sbix Tri", "DejaVu Serif"}) {
        CAPTURE(font);
        TableTop game(fmt::format("element = [{{ type = 'text', text = '.', size = '30mm', "
                                  "colour = '#ff0000', font = '{}' }}]",
                                  font),
                      "{ id = 'a' }");
        add_triangle_fonts(game);
        const Pdf pdf = game.printed();
        CHECK(pdf.stored("/Image").empty() == (font != "Sbix Tri"));
        for (const Raster& raster : {game.raster(), pdf.raster(1, 100)})
            CHECK(is_about(raster.extent_of(0xFF0000).value_or(Rect()).width, 17.7));
    }
}

TEST_CASE("a glyph with nothing to draw is a finding") {
    TableTop game("element = [{ type = 'text', text = 'A', font = 'Plain Tri' }]", "{ id = 'a' }");
    std::string font = read_bytes(repository() / "tests/faces/fonts/plain.ttf");
    // With every offset in its `loca` table at zero, each glyph is empty.
    const auto number = [&](std::size_t at) {
        return static_cast<unsigned char>(font[at]) * 256U +
               static_cast<unsigned char>(font[at + 1]);
    };
    const std::size_t entry = font.find("loca");
    font.replace(number(entry + 10), number(entry + 14), number(entry + 14), '\0');
    game.folder().write("fonts/blank.ttf", font);
    CHECK_CONTAINS(game.report(), "has nothing that can be drawn");
}

TEST_CASE("an SVG past a limit is refused before it is drawn") {
    std::string copies = R"(<g id="0"/>)", entities = R"(<!ENTITY e0 "aaaaaaaaaa">)";
    for (int level = 1; level < 12; ++level) {
        copies += fmt::format(R"(<g id="{}">{}</g>)", level,
                              times(fmt::format(R"(<use href="#{}"/>)", level - 1), 10));
        entities +=
            fmt::format(R"(<!ENTITY e{} "{}">)", level, times(fmt::format("&e{};", level - 1), 10));
    }
    const std::pair<std::string, const char*> cases[] = {
        {square_svg(std::string(128 * mebibyte, ' ')), "128 MiB"},
        {square_svg(times("<g/>", 200'000)), "200,000 elements"},
        {square_svg(times("<g>", 300) + times("</g>", 300)), "nesting"},
        {square_svg(copies), "500,000 elements"},
        {"<!DOCTYPE svg [" + entities + "]>" + square_svg("<g id='&e11;'/>"), "entities"},
        {square_svg(R"x(<filter id="f"><feConvolveMatrix order="200"/></filter>
            <rect width="50" height="50" filter="url(#f)"/>)x"),
         "too costly"}};
    for (const auto& [svg, why] : cases) {
        const Run print = print_under_caps(svg);
        CHECK(print.exit_code == 2);
        CHECK_CONTAINS(print.err, "too-large");
        CHECK_CONTAINS(print.err, why);
    }
    for (const char* costly :
         {R"(<feMorphology radius="1"/>)", R"(<feTurbulence numOctaves="9999"/>)"}) {
        CHECK(print_under_caps(square_svg(fmt::format(R"x(<filter id="f">{}</filter>
            <rect width="50" height="50" filter="url(#f)"/>)x",
                                                      costly)))
                  .exit_code == 0);
    }
}
