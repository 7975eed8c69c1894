#include "faces/table_top.hpp"

#include <fmt/core.h>

#include <cmath>

namespace playproof::test {
namespace {

constexpr std::string_view sixty_by_ninety = "size = '60x90mm'";

Rect shape_box(std::string_view keys) {
    TableTop game(
        fmt::format("element = [{{ id = 'it', type = 'shape', fill = 'red', {} }}]", keys),
        "{ id = 'a' }", sixty_by_ninety);
    return game.drawn("it").at(0).bounds;
}

Length size_of(const face::Leaf& leaf) { return std::get<face::TextItem>(leaf.item->what).size; }

TEST_CASE("a box is measured from the trim edge") {
    CHECK(is_near(shape_box("box = { left = '5mm', right = '1cm', top = '10%', height = '1in' }"),
                  {5_mm, 9_mm, 45_mm, 25.4_mm}));
    CHECK(is_near(
        shape_box("box = { right = '50% - 3mm', width = '72pt', y = '50%', height = '2mm' }"),
        {7.6_mm, 44_mm, 25.4_mm, 2_mm}));
    CHECK(is_near(shape_box("box = { width = '10mm', height = '20mm' }"),
                  {25_mm, 35_mm, 10_mm, 20_mm}));
    CHECK(is_near(shape_box("box = 'safe'"), {3_mm, 3_mm, 54_mm, 84_mm}));
    CHECK(is_near(shape_box("rotate = 0"), Rect{0_mm, 0_mm, 60_mm, 90_mm}.grown(0.125_in)));
    CHECK(is_near(shape_box("shape = 'circle', box = { left = '4mm', top = '5mm', width = '8mm' }"),
                  {4_mm, 5_mm, 8_mm, 8_mm}));
    CHECK(is_near(shape_box("box = { left = 0, top = 0, width = '10mm', height = '10mm' }, path = "
                            "'M0 50a50 50 0 0 1 100 0z'"),
                  {0_mm, 0_mm, 10_mm, 5_mm}));
}

TEST_CASE("a row repeats its children, and a column shares what is left") {
    TableTop game(R"(element = [
        { id = "column", type = "group", direction = "column", box = "10mm", gap = "2mm" },
        { id = "pips", type = "group", parent = "column", repeat = "cost", gap = "1mm", align = "right" },
        { id = "pip", type = "shape", parent = "pips", fill = "red", box = { width = "{i}mm", height = "4mm" } },
        { id = "rest", type = "shape", parent = "column", fill = "blue", grow = 1 }])",
                  "{ id = 'a', cost = 3 }, { id = 'b' }", sixty_by_ninety);
    const auto pips = game.drawn("pip");
    REQUIRE(pips.size() == 3);
    CHECK(is_near(pips[0].bounds, {42_mm, 10_mm, 1_mm, 4_mm}));
    CHECK(is_near(pips[2].bounds, {47_mm, 10_mm, 3_mm, 4_mm}));
    CHECK(is_near(game.drawn("rest").at(0).bounds, {10_mm, 16_mm, 40_mm, 64_mm}));
    CHECK(is_near(game.drawn("rest", 1).at(0).bounds, {10_mm, 10_mm, 40_mm, 70_mm}));
}

TEST_CASE("a full row wraps, shrinks or is an error") {
    const auto pips = [](std::string_view row, std::string_view size) {
        return fmt::format("element = [{{ id = 'row', type = 'group', box = {{ width = '20mm', "
                           "height = '20mm' }}, {} }},"
                           "{{ id = 'pip', type = 'icon', icon = 'coin', parent = 'row', repeat = "
                           "5, size = {} }}]",
                           row, size);
    };
    CHECK(TableTop(pips("wrap = false", "'5mm'"), "{ id = 'a' }").codes() ==
          Strings{"group-overflow"});
    TableTop wrapped(pips("wrap = true", "'5mm'"), "{ id = 'a' }");
    CHECK(is_near(wrapped.drawn("pip").at(4).bounds.y, wrapped.drawn("pip").at(0).bounds.bottom()));
    TableTop shrunk(pips("wrap = false", "{ max = '5mm', min = '3mm' }"), "{ id = 'a' }");
    CHECK(is_near(shrunk.drawn("pip").at(0).bounds.width, 4_mm));
    CHECK(shrunk.codes() == Strings{});
}

TEST_CASE("text shrinks only as far as its height and typed breaks need") {
    TableTop game(
        R"(element = [{ id = "text", type = "text", text = "{text}", size = { max = "20pt", min = "6pt" }, box = { top = "5mm", height = "50pt" } }])",
        R"({ id = "a", text = "One" }, { id = "b", text = "One\nTwo\nThree\nFour" })");
    CHECK(size_of(game.drawn("text").at(0)) == 20_pt);
    CHECK(game.lines(1) == Strings{"One", "Two", "Three", "Four"});
    CHECK(size_of(game.drawn("text", 1).at(0)) > 9.6_pt);
    CHECK(game.drawn("text", 1).at(3).bounds.bottom() < 5_mm + 50_pt);
    CHECK(game.codes() == Strings{});
}

TEST_CASE("centred text is balanced, and a link may be split") {
    TableTop game(
        R"(element = [{ type = "text", text = "{text}", align = "centre", wrap = "anywhere", minus = true, box = { width = "30mm" } }])",
        R"({ id = "a", text = "aaa aaa aaa aaa aaa aaa" }, { id = "b", text = "wwwwwwwwwwwwwwwwwwww" }, { id = "c", text = "-1 or 2-3" })");
    CHECK(game.lines() == Strings{"aaa aaa aaa", "aaa aaa aaa"});
    CHECK(game.lines(1).size() == 2);
    CHECK(game.lines(2) == Strings{"−1 or 2-3"});
    CHECK(game.codes() == Strings{});
}

TEST_CASE("a turned index is its twin's mirror image") {
    TableTop game(
        R"(element = [{ id = "a", type = "text", text = "K", box = { left = "4mm", top = "4mm", width = "8mm" } },
        { id = "b", like = "a", rotate = 180, box = { right = "4mm", bottom = "4mm", width = "8mm" } },
        { id = "c", type = "text", text = "along the side", rotate = 90, box = { right = "4mm", width = "5mm", height = "40mm" } }])",
        "{ id = 'a' }", sixty_by_ninety);
    const Rect a = game.drawn("a").at(0).bounds;
    CHECK(is_near(game.drawn("b").at(0).bounds,
                  {60_mm - a.right(), 90_mm - a.bottom(), a.width, a.height}));
    CHECK(game.drawn("c").size() == 1);
    CHECK(game.codes() == Strings{});
}

TEST_CASE("a table shows a map down or across") {
    const auto table = [](std::string_view keys) {
        return fmt::format("element = [{{ id = 't', type = 'table', {} }}]", keys);
    };
    constexpr std::string_view card = "{ id = 'a', risk = { 3 = 5, 4 = 7 } }";
    CHECK(TableTop(table("rows = 'risk'"), card).lines() == Strings{"3", "5", "4", "7"});
    CHECK(TableTop(table("rows = 'risk', across = true, header = ['P', 'R'], cells = ['{key}', "
                         "'{item * 2}']"),
                   card)
              .lines() == Strings{"P", "3", "4", "R", "10", "14"});
    CHECK(TableTop(table("rows = [['a', '{risk.4}'], ['b']]"), card).lines() ==
          Strings{"a", "7", "b"});
    CHECK(TableTop(table("rows = 'risk', box = { height = '5mm' }"), card).codes() ==
          Strings{"text-overflow"});
}

TEST_CASE("a fingerprint follows what is shown, and nothing else") {
    const auto print_of = [](const std::string& layout, std::string_view card, unsigned art) {
        TableTop game(layout, card);
        game.write_png("art.png", 9, 9, art);
        return fingerprint(*game.face());
    };
    const std::string layout =
        R"(element = [{ type = "image", file = "art.png" }, { type = "text", text = "{text}" }])";
    const std::uint64_t first = print_of(layout, "{ text = 'a' }", 0xFF0000);
    CHECK(first ==
          print_of("\n\n" + layout, "{ text = 'a', count = 3, note = 'unprinted' }", 0xFF0000));
    CHECK(first != print_of(layout, "{ text = 'b' }", 0xFF0000));
    CHECK(first != print_of(layout, "{ text = '**a**' }", 0xFF0000));
    CHECK(first != print_of(layout, "{ text = 'a' }", 0xFE0000));
}

} // namespace
TEST_CASE("a round outline holds the spots within its radius, and no others") {
    const face::Path circle = face::Path::ellipse({-20_mm, -20_mm, 40_mm, 40_mm});
    for (int across = -22; across <= 22; ++across) {
        for (int down = -22; down <= 22; ++down) {
            const double radius = std::hypot(across, down);
            if (std::abs(radius - 20) < 0.1) continue;
            const std::vector<Point> spots{{1_mm * across, 1_mm * down}};
            REQUIRE(circle.contains_all(spots) == (radius < 20));
        }
    }
}

} // namespace playproof::test
