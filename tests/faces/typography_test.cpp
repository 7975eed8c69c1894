#include "base/text.hpp"
#include "face/shaped_line.hpp"
#include "faces/table_top.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::test {
namespace {

const std::string long_rules = "Whenever another creature enters the battlefield under your "
                               "control, you may immediately exchange its "
                               "strength with that of any opposing creature. Afterwards both "
                               "become invulnerable until your following turn.";

std::string text_with(std::string_view keys, std::string_view others = "") {
    return fmt::format("[[element]]\nid = 'text'\ntype = 'text'\ntext = '{{text}}'\n{}\n{}", keys,
                       others);
}

std::string card_saying(const std::string& text) {
    return fmt::format("{{ text = {} }},", Value(text).to_toml());
}

const face::TextItem& line_in(const face::Leaf& leaf) {
    return std::get<face::TextItem>(leaf.item->what);
}

std::string rejoined(const Strings& lines) { return replace_all(join(lines, " "), "- ", ""); }

/// Times the size, from the start of a space to the next glyph.
double widest_space(const std::vector<face::Leaf>& lines) {
    double widest = 0;
    for (const face::Leaf& leaf : lines) {
        for (const face::GlyphRun& run : line_in(leaf).line->runs) {
            std::size_t byte = 0, glyph = 0;
            for (const cairo_text_cluster_t& cluster : run.clusters) {
                if (run.text[byte] == ' ' && glyph + 1 < run.glyphs.size())
                    widest = std::max(widest, run.glyphs[glyph + 1].x - run.glyphs[glyph].x);
                byte += static_cast<std::size_t>(cluster.num_bytes);
                glyph += static_cast<std::size_t>(cluster.num_glyphs);
            }
        }
    }
    return widest;
}

TEST_CASE("hyphenated text is justified without wide spaces, and loses no letter") {
    const std::string keys =
        "align = 'justify'\nbox = { left = '5mm', top = '5mm', width = '42mm' }\n";
    TableTop plain(text_with(keys), card_saying(long_rules));
    TableTop fine(text_with(keys + "hyphenate = true"), card_saying(long_rules));
    CHECK(widest_space(plain.drawn("text")) > 0.9);
    CHECK(widest_space(fine.drawn("text")) < 0.6);
    CHECK(rejoined(fine.lines()) == long_rules);
    CHECK(std::ranges::any_of(fine.lines(),
                              [](const std::string& line) { return line.ends_with('-'); }));
    const auto lines = fine.drawn("text");
    const auto is_full = [](const face::Leaf& line) {
        return line.bounds.right() > 46.5_mm && line.bounds.right() < 47.2_mm;
    };
    CHECK(std::ranges::count_if(lines, is_full) >= std::ssize(lines) - 2);
    CHECK(fine.codes() == Strings{});
}

TEST_CASE("words are divided by their language, and a language without patterns is named") {
    const std::string layout = text_with("hyphenate = true\nbox = { width = '16mm' }");
    TableTop german(layout, card_saying("Schadenspunkte"), "[game]\nlanguages = ['de']");
    CHECK(german.lines() == Strings{"Schadens-", "punkte"});
    TableTop klingon(layout, card_saying("a"), "[game]\nlanguages = ['tlh']");
    CHECK(klingon.codes() == Strings{"missing-hyphenation"});
}

TEST_CASE("text flows round an element, wherever that is in the layout") {
    const std::string badge =
        "[[element]]\nid = 'badge'\ntype = 'shape'\nfill = 'red'\nwhen = 'not bare'\n"
        "box = { right = '4mm', top = '30mm', width = '20mm', height = '20mm' }\n";
    const std::string column =
        "[[element]]\nid = 'column'\ntype = 'group'\ndirection = 'column'\nvalign = 'middle'\n";
    for (const std::string& layout :
         {text_with("around = 'badge'\nbox = { left = '5mm', right = '5mm', top = '25mm' }", badge),
          text_with("around = 'badge'\nvalign = 'middle'", badge),
          column + text_with("around = ['badge']\nparent = 'column'", badge),
          column + text_with("around = 'badge'\nparent = 'column'", badge + "parent = 'column'")}) {
        CAPTURE(layout);
        TableTop game(layout, card_saying(long_rules) +
                                  fmt::format("{{ bare = true, text = '{}' }}", long_rules));
        const Rect taken = game.drawn("badge").at(0).bounds;
        const auto lines = game.drawn("text");
        for (const face::Leaf& line : lines)
            CHECK_FALSE(face::overlap(line.bounds, taken.grown(0.3_mm)));
        CHECK(lines.size() > game.drawn("text", 1).size());
        CHECK(join(game.lines(), " ") == long_rules);
        CHECK(game.codes() == Strings{});
    }
    CHECK_CONTAINS(TableTop(text_with("around = 'bagde'", badge), card_saying("a")).report(),
                   "did you mean \"badge\"?");
}

TEST_CASE("text keeps inside its shape, and overflows when the shape is full") {
    for (const std::string shape : {"circle", "hex", "diamond"}) {
        CAPTURE(shape);
        const auto layout = [&](int side) {
            return text_with(
                fmt::format("size = '7pt'\ninside = true\nshape = '{0}'\nfill = '#eeeeee'\nalign = "
                            "'centre'\nvalign = 'middle'\n"
                            "box = {{ width = '{1}mm', height = '{1}mm' }}",
                            shape, side));
        };
        TableTop game(layout(56), card_saying(long_rules));
        const auto drawn = game.drawn("text");
        const face::Path& outline = std::get<face::ShapeItem>(drawn.at(0).item->what).path;
        for (const face::Leaf& line : std::span(drawn).subspan(1))
            CHECK(outline.contains_all(face::Path::rectangle(line.bounds.grown(-0.2_mm)).points));
        CHECK(std::abs(((drawn.at(1).bounds.y + drawn.back().bounds.bottom()) / 2 -
                        drawn[0].bounds.centre().y)
                           .mm()) < 2);
        CHECK(game.codes() == Strings{});
        CHECK(TableTop(layout(27), card_saying(long_rules)).codes() == Strings{"text-overflow"});
    }
}

TEST_CASE("text follows a circle, and stays text") {
    for (const std::string side : {"top", "bottom"}) {
        TableTop game(
            text_with("box = { width = '40mm', height = '40mm' }\nsize = '14pt'\nalong = '" + side +
                      "'"),
            card_saying("LAMPLIGHTERS"));
        const Point centre = game.face()->trim().centre();
        const auto letters = game.drawn("text");
        REQUIRE(letters.size() == 12);
        for (const face::Leaf& letter : letters) {
            const Point at = letter.bounds.centre();
            CHECK(std::hypot((at.x - centre.x).mm(), (at.y - centre.y).mm()) ==
                  doctest::Approx(17).epsilon(0.03));
            CHECK((at.y < centre.y) == (side == "top"));
        }
        CHECK(letters.front().bounds.x < letters.back().bounds.x);
        CHECK(game.printed().stored("/Image").empty());
    }
    CHECK(TableTop(text_with("along = 'M0 50 H50'"), card_saying(long_rules)).codes() ==
          Strings{"text-overflow"});
    CHECK(TableTop(text_with("along = 'top'\ninside = true"), card_saying("a")).codes() ==
          Strings{"bad-value"});
}

TEST_CASE("bullets hang, and a divider runs across the box") {
    TableTop game(text_with("bullet = '>'\nbox = '5mm'"),
                  card_saying("- " + long_rules.substr(0, 60) + "<hr>End"));
    const auto drawn = game.drawn("text");
    REQUIRE(drawn.size() == 4);
    CHECK(line_in(drawn[0]).text().starts_with('>'));
    CHECK(is_near(line_in(drawn[0]).origin.x +
                      line_in(drawn[0]).size * line_in(drawn[0]).line->runs.back().glyphs.at(0).x,
                  line_in(drawn[1]).origin.x));
    CHECK(drawn[2].bounds.width > 53_mm);
    CHECK(is_near(line_in(drawn[3]).origin.x, 5_mm));
    CHECK(TableTop(std::string(text_layout), card_saying("- a")).lines() == Strings{"- a"});
}

TEST_CASE("quotes are the language's own") {
    const auto quoted = [](const std::string& language) {
        return TableTop(text_with("quotes = true"), card_saying(R"("It's 'so' 6" 2")"),
                        "[game]\nlanguages = ['" + language + "']")
            .lines()
            .at(0);
    };
    CHECK(quoted("en") == "“It’s ‘so’ 6” 2\"");
    CHECK(quoted("de") == "„It’s ‚so‘ 6“ 2\"");
    CHECK(quoted("fr").starts_with("«\u00A0It’s"));
    CHECK(quoted("ja").starts_with("「It’s"));
}

TEST_CASE("a font's features change its glyphs, and one that it lacks is named") {
    const auto glyph = [](const std::string& keys, const std::string& text) {
        TableTop game(text_with(keys), card_saying(text));
        return line_in(game.drawn("text").at(0)).line->runs.at(0).glyphs.at(0).index;
    };
    CHECK(glyph("features = 'onum'", "3") != glyph("", "3"));
    CHECK(glyph("case = 'small-caps'", "a") != glyph("", "a"));
    CHECK_CONTAINS(TableTop(text_with("features = ['onun']"), card_saying("3")).report(),
                   "has no feature \"onun\"");
}

TEST_CASE("same_size gives every card the size of the fullest") {
    const std::string keys =
        "size = { max = '14pt', min = '6pt' }\nbox = { width = '50mm', height = '22mm' }\n";
    const std::string cards = card_saying("Short.") + card_saying(long_rules);
    TableTop own(text_with(keys), cards), same(text_with(keys + "same_size = true"), cards);
    const Length fullest = line_in(own.drawn("text", 1).at(0)).size;
    CHECK(line_in(own.drawn("text", 0).at(0)).size > fullest);
    CHECK(line_in(same.drawn("text", 0).at(0)).size == fullest);
    CHECK(line_in(same.drawn("text", 1).at(0)).size == fullest);
}

TEST_CASE("vertical text runs down from the right with upright letters, and ruby is beside it") {
    TableTop game(text_with("vertical = true\nsize = '20pt'\ncolour = 'black'"),
                  card_saying("一\n<ruby>魔法<rt>まほう</rt></ruby>"),
                  "[game]\nlanguages = ['ja']");
    const auto columns = game.drawn("text");
    REQUIRE(columns.size() == 2);
    CHECK(columns[0].bounds.x > columns[1].bounds.right());
    CHECK(columns[0].bounds.width > columns[0].bounds.height * 4); // the one stroke still lies flat
    CHECK(columns[1].bounds.height > 13_mm);
    CHECK(columns[1].bounds.width > 9_mm);
    CHECK(game.codes() == Strings{});
}

TEST_CASE("an overflow's two figures never read the same") {
    TableTop game(
        text_with("size = '8pt'\nicon_scale = 1.35\nbox = { width = '4mm', height = '6mm' }"),
        card_saying(":flame:"));
    CHECK_CONTAINS(game.report(), "needs a width of 4.04 mm and has 4 mm");
}

} // namespace
} // namespace playproof::test
