#include "base/text.hpp"
#include "faces/table_top.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>

namespace playproof::test {
namespace {

constexpr std::string_view two_layers =
    R"svg(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20">
<style>.hot { fill: #f00 }</style>
<g id="left"><path id="half" class="hot" d="M0 0h10v20H0z"/></g>
<g id="right" display="none"><path d="M10 0h10v10H10z" fill="rgb(0,0,255)"/></g>
<g id="copy"><use href="#half" x="10" y="10"/></g></svg>)svg";

/// Its box is from 10 to 50 mm, both ways.
std::string square_with(std::string_view keys) {
    return fmt::format("[[element]]\nid = 'it'\nbox = {{ left = '10mm', top = '10mm', width = "
                       "'40mm', height = '40mm' }}\n{}\n",
                       keys);
}

struct EffectGame : TableTop {
    explicit EffectGame(const std::string& layout, std::string_view cards = "{ id = 'a' }")
        : TableTop(layout, cards) {
        folder().write("layers.svg", two_layers);
    }
    Pixel at(double x, double y) { return raster().at({1_mm * x, 1_mm * y}); }
};

TEST_CASE("focus and zoom come from the card, and leave no gap") {
    TableTop game(
        square_with("type = 'image'\nfile = '{art}'"),
        "{ art = 'a.png', art_focus = '25% 50%' }, { art = 'a.png', art_focus = '0% 100%', "
        "art_zoom = 2 },"
        "{ art = 'a.png', art_focus = 'top right', art_zoom = '150%' }, { art = 'a.png' }");
    game.write_png("a.png", 3000, 1000, 0xFF0000);
    const auto whole = [&](std::size_t card) {
        return game.drawn("it", card).at(0).item->bounds();
    };
    CHECK(is_near(whole(0), {0_mm, 10_mm, 120_mm, 40_mm}));
    CHECK(is_near(whole(1), {10_mm, -30_mm, 240_mm, 80_mm}));
    CHECK(is_near(whole(2), {-130_mm, 10_mm, 180_mm, 60_mm}));
    CHECK(is_near(whole(3), {-30_mm, 10_mm, 120_mm, 40_mm}));
    CHECK(game.codes() == Strings{});
    CHECK_CONTAINS(EffectGame(square_with("type = 'image'\nfile = '{art}'"),
                              "{ art = 'layers.svg', art_zoom = 0.5 }")
                       .report(),
                   "from 1 to 20");
}

TEST_CASE("a layout that reads art_zoom itself is not zoomed by it as well") {
    EffectGame game(square_with("type = 'image'\nfile = '{art}'\nopacity = '{1 / art_zoom}'"),
                    "{ art = 'layers.svg', art_zoom = 2 }");
    CHECK(is_near(game.drawn("it").at(0).item->bounds().width, 40_mm));
}

TEST_CASE("a layer is drawn alone in its place, with its colours replaced") {
    EffectGame left(
        square_with("type = 'image'\nfile = 'layers.svg#left'\nrecolour = { red = '{tone}' }"),
        "{ tone = '#00ff00' }");
    CHECK(left.at(20, 20).is(0x00FF00));
    CHECK(left.at(40, 40).is(0xFFFFFF));
    EffectGame right(
        square_with("type = 'image'\nfile = 'layers.svg#right'\nrecolour = { '#00f' = 'black' }"));
    CHECK(right.at(40, 20).is(0x000000));
    CHECK(right.at(20, 20).is(0xFFFFFF));
    EffectGame copy(square_with("type = 'image'\nfile = 'layers.svg#copy'"));
    CHECK(copy.at(40, 40).is(0xFF0000));
    CHECK(copy.at(20, 20).is(0xFFFFFF));
}

TEST_CASE("masks, shadows, blurs, blends and textures paint what they say") {
    const std::string blue = "type = 'shape'\nfill = 'blue'\n";
    EffectGame masked(square_with(blue + "mask = 'layers.svg#left'"));
    CHECK(masked.at(29, 20).is(0x0000FF));
    CHECK(masked.at(31, 20).is(0xFFFFFF));
    CHECK(EffectGame(square_with(blue + "mask = 'circle'")).at(12, 12).is(0xFFFFFF));
    EffectGame by_light(square_with(blue + "mask = 'grey.png'"));
    by_light.write_png("grey.png", 10, 10, 0x808080);
    CHECK(by_light.at(30, 30).is(0x8080FF));

    EffectGame shadowed(
        square_with(blue + "drop_shadow = { colour = 'black', blur = '2mm', x = 0, y = '5mm' }"));
    CHECK(shadowed.at(30, 52).is(0x000000));
    CHECK(std::abs(shadowed.at(30, 55).red - 128) < 16);
    CHECK(shadowed.at(30, 58).is(0xFFFFFF));
    CHECK(shadowed.raster({.low_ink = true}).at({30_mm, 52_mm}).is(0xFFFFFF));
    CHECK(std::abs(EffectGame(square_with(blue + "blur = '3mm'")).at(10, 30).red - 128) < 16);
    CHECK(EffectGame("[[element]]\ntype = 'shape'\nfill = 'yellow'\n" +
                     square_with("type = 'shape'\nfill = 'cyan'\nblend = 'multiply'"))
              .at(30, 30)
              .is(0x00FF00));
    EffectGame tiled(
        square_with("type = 'shape'\nfill = { picture = 'layers.svg#left', tile = '10mm' }"));
    CHECK(tiled.at(17, 30).is(0xFF0000));
    CHECK(tiled.at(22, 30).is(0xFFFFFF));
    CHECK(tiled.at(27, 30).is(0xFF0000));
}

TEST_CASE("a bad mask, layer, colour or effect is an error at its line") {
    const std::pair<const char*, const char*> cases[] = {
        {"mask = 'gone.png'", "there is no picture"},
        {"mask = 'cirle'", "did you mean \"circle\"?"},
        {"mask = 'layers.svg#lefft'", "did you mean \"left\"?"},
        {"fill = { picture = 'gone.png' }", "there is no picture"},
        {"blur = '1m'", "from 0 to 25mm"},
        {"glow = { blurr = '1mm' }", "did you mean \"blur\"?"},
        {"blend = 'multipy'", "did you mean \"multiply\"?"},
    };
    for (const auto& [key, message] : cases) {
        const std::string report =
            EffectGame(square_with(fmt::format("type = 'shape'\n{}", key))).report();
        CHECK_CONTAINS(report, message);
        CHECK_CONTAINS(report, "card.toml:5");
    }
    const std::tuple<const char*, const char*, const char*> pictures[] = {
        {"'image'\nfile = 'layers.svg#lefft'", "did you mean \"left\"?", "card.toml:5"},
        {"'image'\nfile = 'gone.svg'\nrecolour.red = 'blue'", "no picture", "card.toml:5"},
        {"'image'\nfile = 'layers.svg#up'\nrecolour.red = 'blue'", "no layer", "card.toml:5"},
        {"'image'\nfile = 'layers.svg'\nrecolour.red = 'blue'\nrecolour.teal = 'red'",
         "#0000ff and #ff0000", "card.toml:7"},
        {"'image'\nfile = '{art}'\nrecolour = { teal = 'red' }", "no colour", "card.toml:6"},
        {"'icon'\nicon = 'layers.svg#up'", "no layer", "card.toml:5"},
        {"'icon'\nicon = 'swrod'", "no icon", "card.toml:5"},
        {"'text'\ntext = 'A :swrod:'", "no icon", "card.toml:5"},
        {"'shape'\nmask = '{cut}'", "neither a picture", "game.toml:"},
    };
    for (const auto& [keys, message, place] : pictures) {
        const Diagnostics found = EffectGame(square_with(fmt::format("type = {}", keys)),
                                             "{ art = 'layers.svg', cut = 'cirle' }")
                                      .findings();
        REQUIRE(found.all().size() == 1);
        CHECK_CONTAINS(found.all()[0].message + found.all()[0].hint, message);
        CHECK_CONTAINS(found.all()[0].place.to_text(), place);
    }
    CHECK(EffectGame(square_with("type = 'shape'\nfill = 'red'\nrepeat = 1000\nblur = '1mm'"))
              .codes() == Strings{"too-large"});
}

TEST_CASE("a card's wrong or missing new colour is told") {
    const std::string layout = square_with(
        "type = 'image'\nfile = 'layers.svg#left'\nrecolour = { '#ff0000' = '{card.tone}' }");
    const std::string wrong = EffectGame(layout, "{ id = 'a', tone = 'darkrde' }").report();
    CHECK_CONTAINS(wrong, "\"darkrde\" is not a colour");
    CHECK_CONTAINS(wrong, "game.toml:");
    CHECK_CONTAINS(EffectGame(layout).report(), "note[empty-value]");
}

TEST_CASE("text that a mask or a clipping shape hides is found") {
    const auto codes_with = [](std::string_view mask, std::string_view text_keys) {
        return EffectGame(
                   square_with(fmt::format("type = 'group'\ndirection = 'stack'\n{}", mask)) +
                   fmt::format("[[element]]\ntype = 'text'\nparent = 'it'\ntext = 'Hidden'\n{}",
                               text_keys))
            .codes();
    };
    const char* top_left = "box = { left = '1mm', top = '1mm' }";
    const char* middle_left = "box = { left = '5mm', top = '18mm' }";
    const char* low_right = "box = { right = '1mm', bottom = '1mm' }";
    for (const char* mask :
         {"mask = 'circle'", "mask = 'layers.svg#left'", "clip = true\nshape = 'hex'",
          "mask = { colours = ['white', 'none'], stops = [0.6, 0.9] }"}) {
        CAPTURE(mask);
        CHECK(codes_with(mask, middle_left) == Strings{});
        CHECK(codes_with(mask, low_right) == Strings{"hidden-text"});
    }
    EffectGame badge(
        square_with("type = 'group'\ndirection = 'stack'\nclip = true\nshape = 'hex'") +
        "[[element]]\ntype = 'text'\nparent = 'it'\ntext = 'Hidden'\n" + low_right);
    CHECK_CONTAINS(badge.report(), "note[hidden-text]");
    CHECK(codes_with("clip = true\nradius = '2mm'", top_left) == Strings{});
    CHECK(EffectGame(square_with("type = 'text'\ntext = 'A line across the box'\n"
                                 "mask = 'layers.svg#left'"))
              .codes() == Strings{"hidden-text"});
}

TEST_CASE("cards with the same shadow share one picture of it, and their text stays text") {
    const std::string layout = square_with(
        "type = 'text'\ntext = '{name}'\nfill = 'white'\npadding = '3mm'\ndrop_shadow = true");
    const Pdf one = EffectGame(layout, "{ name = 'Ant' }").printed();
    const Pdf three =
        EffectGame(layout, "{ name = 'Ant' }, { name = 'Bee' }, { name = 'Cat' }").printed();
    CHECK(three.stored("/Image").size() == one.stored("/Image").size());
    CHECK_CONTAINS(three.text(), "Cat");
    for (const char* key : {"mask = 'layers.svg#left'", "blend = 'multiply'", "glow = 'red'",
                            "colour = { picture = 'layers.svg' }"})
        CHECK_CONTAINS(EffectGame(square_with(fmt::format("type = 'text'\ntext = 'Ant'\n{}", key)))
                           .printed()
                           .text(),
                       "Ant");
}

/// The root of the mean square difference, from 0 to 1, with both made small.
double difference_between(const fs::path& one, const fs::path& other) {
    const Run compared =
        run({"convert", one.string(), other.string(), "-alpha", "off", "-resize", "100x100!",
             "-metric", "RMSE", "-compare", "-format", "%[distortion]", "info:"});
    return parse_number(trim(compared.out)).value();
}

TEST_CASE("PDF, PNG and press files of the recipes agree") {
    const std::string game = (repository() / "docs/card-recipes").string();
    const std::map<std::string, Strings> decks{{"effects", {"mask", "blur", "blend", "texture"}},
                                               {"flow", {"around", "seal", "japanese"}}};
    for (const auto& entry : decks) {
        const std::string& deck = entry.first;
        const Folder out;
        const auto make = [&](Strings arguments) {
            arguments.insert(arguments.end(), {game, "--deck", deck});
            const Run made = run_playproof(arguments, out.path());
            REQUIRE_MESSAGE(made.exit_code == 0, made.err);
        };
        make({"print", "-o", "pdf", "--paper", "card", "--bleed", "0.125in", "--marks", "none",
              "--sides", "fronts"});
        make({"export", "-o", "png", "--to", "png", "--bleed", "0.125in", "--dpi", "600"});
        make({"export", "-o", "press", "--to", "press", "--dpi", "300"});
        std::vector<fs::path> pictures;
        fs::path press;
        for (const std::string& file : out.files()) {
            if (file.starts_with("press") && file.ends_with(".pdf")) press = out / file;
        }
        for (const std::string& card : entry.second)
            pictures.push_back(out / "png/png" / deck / (card + "-front.png"));
        // Both put letters on whole pixels, which at a lower resolution shows as a difference.
        run({"pdftoppm", "-r", "600", "-png", "pdf/cards.pdf", "home"}, out.path());
        run({"pdftoppm", "-r", "300", "-png", press.string(), "shop"}, out.path());
        for (std::size_t page = 1; page <= pictures.size(); ++page) {
            CAPTURE(pictures[page - 1]);
            CHECK(difference_between(pictures[page - 1], out / fmt::format("home-{}.png", page)) <
                  0.02);
            // Each front is followed by a back. Inks cannot match every colour of a screen.
            CHECK(difference_between(pictures[page - 1],
                                     out / fmt::format("shop-{}.png", page * 2 - 1)) < 0.08);
        }
        CHECK(difference_between(pictures[0], out / "home-2.png") > 0.15);
    }
}

} // namespace
} // namespace playproof::test
