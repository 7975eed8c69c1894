#include "exported.hpp"

#include <algorithm>
#include <set>

using namespace playproof;
using namespace playproof::test;

TEST_CASE("png gives each face at the resolution, bleed and corners asked for") {
    const Numbered game(3);
    for (const Value& line : game.cards("png", {"--dpi", "100", "--corners", "3mm"})) {
        const Image front(game.file("png", line["front"]));
        CHECK(std::pair(front.width, front.height) == std::pair(250, 350));
        CHECK(front.at(0.5, 0.5) == front_of(number_of(line)));
        CHECK(front.at(0, 0)[3] == 0);
        CHECK(Image(game.file("png", line["back"])).at(0.5, 0.5) == back_of(number_of(line)));
    }
    const fs::path bled = game.file("png", game.cards("png", {"--bleed", "0.125in"})[0]["front"]);
    CHECK(test::run({"identify", "-units", "PixelsPerInch", "-format",
                     "%w %h %[fx:round(resolution.x)]", bled})
              .out == "825 1125 300");
    CHECK(Image(bled).at(0, 0) == front_of(1));
    CHECK(Image(game.folder / "png/hand.png").at(0.5, 0.5)[1] == 200);
    CHECK(Image(game.folder / "png/contact-sheet.png").at(0.5, 0.5) == front_of(2));
}

TEST_CASE("svg gives each face at its true size") {
    const Numbered game(2);
    for (const Value& line : game.cards("svg")) {
        const fs::path png = game.folder / "seen.png";
        test::run(
            {"rsvg-convert", "-d", "100", "-p", "100", "-o", png, game.file("svg", line["front"])});
        const Image front(png);
        CHECK(std::pair(front.width, front.height) == std::pair(250, 350));
        CHECK(front.at(0.5, 0.5) == front_of(number_of(line)));
    }
}

TEST_CASE("each vendor gets its exact pixels, filled to the edge, with backs and quantities") {
    struct Case {
        const char *target, *size;
        int width, height;
    };
    for (const Case& each :
         {Case{"gamecrafter", "poker", 825, 1125}, Case{"gamecrafter", "standard", 825, 1125},
          Case{"gamecrafter", "tarot landscape", 900, 1500},
          Case{"makeplayingcards", "poker", 822, 1122},
          Case{"makeplayingcards", "standard", 816, 1110}}) {
        const Numbered game(2, each.size, coins);
        const Value::List lines = game.cards(each.target);
        REQUIRE(lines.size() == 2);
        const Image front(game.file(each.target, lines[1]["front"]));
        CHECK(std::pair(front.width, front.height) == std::pair(each.width, each.height));
        CHECK(front.at(0, 0) == front_of(2));
        CHECK(Image(game.file(each.target, lines[1]["back"])).at(0.999, 0.999) == back_of(2));
        const bool by_name = std::string(each.target) == "gamecrafter";
        CHECK(fs::exists(game.folder / each.target /
                         (by_name ? "d/n2[face,3].png" : "d/backs/004-n2.png")));
    }
}

TEST_CASE("a size that the vendor lacks names the nearest, and nothing is stretched") {
    const Numbered game(1, "68x118mm");
    const test::Run refused = game.run("gamecrafter", {"--force"});
    CHECK(refused.exit_code == 1);
    CHECK_CONTAINS(refused.err, "the nearest is size = \"tarot\"");
    CHECK_FALSE(fs::exists(game.folder / "gamecrafter"));
    CHECK(game.run("gamecrafter", {"--dpi", "600"}).exit_code == 2);
    CHECK(game.run("press", {"--profile", "game.toml"}).exit_code == 2);
}

TEST_CASE("the flags that a hint gives leave out the piece that cannot be made") {
    const test::Folder game;
    game.write("game.toml", R"([game]
name = "Isle"
[[deck]]
id = "gulls"
size = "poker"
cards = [{ name = "Gull" }]
[[board]]
id = "isle"
size = "380mm"
cards = [{ name = "Isle" }]
)");
    const test::Run refused = test::run_playproof({"export", ".", "--to", "cutter"}, game.path());
    CHECK_CONTAINS(refused.err, "or export only the others: --deck gulls\n");
    const test::Run rest =
        test::run_playproof({"export", ".", "--to", "cutter", "--deck", "gulls"}, game.path());
    CHECK(rest.exit_code == 0);
}

TEST_CASE("a tile that prints without a warning is ordered without one") {
    const test::Folder game;
    game.write("game.toml", R"([game]
name = "Woods"
[[token]]
id = "tiles"
size = "2in"
shape = "square"
layout = "tile.toml"
cards = [{ name = "Forest" }]
)");
    const auto exit_code_with = [&](const std::string& inset, std::vector<std::string> words) {
        game.write("tile.toml", "[[element]]\ntype = 'text'\ntext = '{name}'\nsize = '12pt'\n"
                                "box = { left = '" +
                                    inset + "', top = '9mm', width = '40mm', height = '9mm' }\n");
        words.insert(words.end(), {".", "--strict"});
        return test::run_playproof(words, game.path()).exit_code;
    };
    CHECK(exit_code_with("2.5mm", {"print"}) == 0);
    CHECK(exit_code_with("2.5mm", {"export", "--to", "gamecrafter"}) == 0);
    CHECK(exit_code_with("1mm", {"export", "--to", "gamecrafter"}) == 1);
}

TEST_CASE("preflight uses the vendor's safe zone, and an error stops all but --force") {
    const Numbered game(1);
    const std::string layout = game.folder.read("front.toml");
    game.folder.write("front.toml", replace_all(layout, "left = \"5mm\"", "left = \"1.6mm\""));
    CHECK(game.run("makeplayingcards").json()["findings"].list().empty());
    CHECK(game.run("gamecrafter").json()["findings"].list().size() == 1);
    game.folder.write("front.toml", replace_all(layout, "\"H\"", "\"Far too long to fit here\""));
    CHECK(game.run("png").exit_code == 1);
    CHECK_FALSE(fs::exists(game.folder / "png"));
    CHECK(game.run("png", {"--force", "--dpi", "30"}).json()["exported"] == true);
}

TEST_CASE("a press file is PDF/X-1a in four inks, within 240%, with black text in K alone") {
    const Numbered game(2);
    const Value::List lines = game.cards("drivethrucards", {"--dpi", "100"});
    const fs::path file = game.folder / "drivethrucards/d.pdf";
    const test::Pdf pdf(file);
    CHECK(pdf.page_count() == 8);
    CHECK(pdf.box(2, "/TrimBox") == Rect{9_pt, 9_pt, 180_pt, 252_pt});
    CHECK(pdf.box(2, "/BleedBox") == Rect{{}, {}, 198_pt, 270_pt});
    CHECK(pdf.stored("/Image").empty());
    CHECK(pdf.text(2) == "H");
    CHECK(pdf.fonts().size() == 1);
    const std::string structure = test::run({"qpdf", "--json", file}).out;
    for (const char* part : {"\"pdfversion\": \"1.4\"", "PDF/X-1a:2003", "/GTS_PDFX\"",
                             "/DestOutputProfile", "/Trapped"}) {
        CHECK_CONTAINS(structure, part);
    }
    for (const char* part : {"/Transparency", "/SMask", "/DeviceRGB", "/ICCBased"}) {
        CHECK_FALSE(test::contains(structure, part));
    }

    test::run({"gs", "-q", "-sDEVICE=tiff32nc", "-r100", "-o", game.folder / "inks-%d.tif", file});
    const auto inks = [&](const Value& page) {
        return Image(game.folder / ("inks-" + page.to_text() + ".tif"), "cmyk");
    };
    CHECK(lines[1]["back_page"] == 3);
    const Image front = inks(lines[1]["front_page"]);
    CHECK(front.at(0.5, 0.5)[0] > front.at(0.5, 0.5)[2]);
    CHECK(inks(lines[1]["back_page"]).at(0.5, 0.5)[2] > 100);
    CHECK(front.at(0.5, 0.92) == std::vector{153, 102, 102, 255});
    int most_ink = 0;
    int k_alone = 0;
    for (std::size_t at = 0; at < front.bytes.size(); at += 4) {
        const auto* ink = reinterpret_cast<const unsigned char*>(&front.bytes[at]);
        most_ink = std::max(most_ink, ink[0] + ink[1] + ink[2] + ink[3]);
        if (ink[3] != 255 || at > front.bytes.size() / 2) continue;
        CHECK(ink[0] + ink[1] + ink[2] == 0);
        ++k_alone;
    }
    CHECK(most_ink == 612);
    CHECK(k_alone > 300);
    CHECK(game.cards("press", {"--dpi", "30"})[1]["front_page"] == 3);
}

TEST_CASE("a saved object's every card is its picture, across sheets") {
    const Numbered game(75, "poker", coins);
    game.cards("tts", {"--dpi", "20", "--base-url", "https://example.org/g"});
    const Value objects = parse_json(game.folder.read("tts/saved-object.json"))["ObjectStates"];
    const Value& deck = objects[0];
    REQUIRE(deck["ContainedObjects"].list().size() == 77);
    CHECK(deck["CustomDeck"].map().size() == 2);
    std::map<std::string, Image> sheets;
    for (std::size_t at = 0; at < 77; ++at) {
        const Value& card = deck["ContainedObjects"][at];
        CHECK(deck["DeckIDs"][at] == card["CardID"]);
        const auto id = std::div(static_cast<int>(card["CardID"].whole()), 100);
        const Value& sheet = deck["CustomDeck"][std::to_string(id.quot)];
        const auto cell = std::div(id.rem, static_cast<int>(sheet["NumWidth"].whole()));
        CHECK(id.rem < sheet["NumWidth"].whole() * sheet["NumHeight"].whole() - 1);
        const auto seen = [&](const char* key) {
            const std::string file = replace_all(sheet[key].text(), "https://example.org/g", "tts");
            return sheets.try_emplace(file, game.folder / file)
                .first->second.at((cell.rem + 0.5) / sheet["NumWidth"].number(),
                                  (cell.quot + 0.5) / sheet["NumHeight"].number());
        };
        const int number = std::stoi(card["Nickname"].text().substr(1));
        CHECK(seen("FaceURL") == front_of(number));
        CHECK(seen("BackURL") == back_of(number));
    }
    CHECK(objects[1]["ContainedObjects"].list().size() == 4);
    CHECK(objects[1]["ContainedObjects"][0]["CustomImage"]["CustomTile"]["Type"] == 2);
}

TEST_CASE("a full sheet stays within 4096 pixels, and the index says where each card is") {
    const Numbered game(69);
    const Value::List lines = game.cards("screentop");
    const Image sheet(game.file("screentop", lines[0]["front"]));
    CHECK(std::max(sheet.width, sheet.height) <= 4096);
    for (const Value& line : lines) {
        const auto cell = std::div(line["place"].whole() - 1, line["columns"].whole());
        CHECK(sheet.at((cell.rem + 0.5) / line["columns"].number(),
                       (cell.quot + 0.5) / line["rows"].number()) == front_of(number_of(line)));
    }
}

TEST_CASE("cut paths lie on the printed cards, with backs behind and marks to match") {
    const Numbered game(6);
    const Value::List lines = game.cards("cutter");
    REQUIRE(lines.size() == 8);
    const test::Pdf pdf(game.folder / "cutter/sheets.pdf");
    for (const Value& line : lines) {
        const int page = static_cast<int>(line["page"].whole());
        const Point corner{Length::from_mm(line["x_mm"].number()),
                           Length::from_mm(line["y_mm"].number())};
        const Point middle{corner.x + 1.25_in, corner.y + 1.75_in};
        CHECK(pdf.raster(page).at(middle).red == 100 + number_of(line));
        CHECK(pdf.raster(page + 1).at({210_mm - middle.x, middle.y}).blue == 100 + number_of(line));
        const std::string svg = game.folder.read("cutter/" + line["cut"].text());
        CHECK_CONTAINS(svg, fmt::format("M{:.3f} {:.3f}", corner.x.mm(), corner.y.mm() + 3));
        const std::string dxf =
            game.folder.read("cutter/" + replace_all(line["cut"].text(), "svg", "dxf"));
        CHECK_CONTAINS(dxf, fmt::format("CUT\n10\n{:.3f}\n20\n{:.3f}\n", corner.x.mm() + 3,
                                        297 - corner.y.mm()));
    }
    CHECK(lines[5]["page"].whole() == 1);
    CHECK(pdf.raster(1).at({12_mm, 12_mm}).is(0x000000));
    CHECK_CONTAINS(game.folder.read("cutter/sheet-1.svg"), "M9.750 9.750");
}

TEST_CASE("a cutter's sheet has the marks that it says to enter, with nothing close to them") {
    struct Case {
        const char* size;
        int cards;
        Length arm;
    };
    for (const Case& each :
         {Case{"poker", 4, 20_mm}, Case{"40x41mm", 22, 20_mm}, Case{"173x273mm", 1, 5_mm}}) {
        CAPTURE(each.size);
        const Numbered game(each.cards, each.size);
        const Run done = game.run("cutter");
        REQUIRE_MESSAGE(done.exit_code == 0, done.err);
        CHECK(done.json()["marks"]["length_mm"].number() == doctest::Approx(each.arm.mm()));
        const Pdf pdf(game.folder / "cutter/sheets.pdf");
        CHECK_CONTAINS(pdf.text(1), fmt::format("Type 1, length {:g} mm", each.arm.mm()));
        CHECK_CONTAINS(pdf.text(1), "thickness 0.5 mm (0.020 in), inset 10 mm (0.394 in)");
        const Raster page = pdf.raster(1, 254);
        const Point far{pdf.page_size(1).width - 10_mm, pdf.page_size(1).height - 10_mm};
        for (const auto& [corner, sign] :
             {std::pair(Point{far.x, 10_mm}, 1.0), std::pair(Point{10_mm, far.y}, -1.0)}) {
            const auto at = [&, from = corner, way = sign](Length across, Length down) {
                return page.at({from.x - across * way, from.y + down * way});
            };
            CHECK(at(each.arm - 0.3_mm, {}).is(0x000000));
            CHECK(at({}, each.arm - 0.3_mm).is(0x000000));
            CHECK(at(each.arm + 0.3_mm, {}).is(0xFFFFFF));
            for (const Length beside : {-0.45_mm, 0.45_mm, 3_mm}) {
                CHECK(at(each.arm - 1_mm, beside).is(0xFFFFFF));
                CHECK(at(beside, each.arm - 1_mm).is(0xFFFFFF));
            }
        }
    }
}

TEST_CASE("a cutter gets a standee as its strip and its base") {
    const Numbered game(1, "poker", tinted("token", "hero", "25x40mm", "standee = true"));
    const Value::List lines = game.cards("cutter", {"--deck", "hero"});
    REQUIRE(lines.size() == 2);
    const Pdf pdf(game.folder / "cutter/sheets.pdf");
    CHECK(pdf.page_count() == 1);
    CHECK(pdf.raster(1).extent_of(0x65C8DC)->height > 80_mm);
}

TEST_CASE("any name gives a safe file of its own, and stays text") {
    const test::Folder folder;
    folder.write("game.toml", R"([[deck]]
id = "con"
cards = [{ name = "../../a" }, { name = "A" }, { id = "A", name = "=1+1" }, { id = 'a\b', name = "[b]\"x\"" },
         { name = "勇者" }, { name = "???" }]
)");
    REQUIRE(
        test::run_playproof({"export", ".", "-o", ".", "--to", "png", "--dpi", "20"}, folder.path())
            .exit_code == 0);
    const Value lines = parse_json(folder.read("png/index.json"))["cards"];
    std::set<std::string> names;
    for (const Value& line : lines.list()) {
        const std::string& name = line["front"].text();
        CHECK(name.starts_with("con_"));
        CHECK(std::ranges::count(name, '/') == 1);
        CHECK(name.find_first_of("\\\"?") == std::string::npos);
        CHECK(fs::exists(folder / "png" / name));
        names.insert(lower(name));
    }
    CHECK(names.size() == 6);
    CHECK(lines[3]["name"] == "[b]\"x\"");
    CHECK_CONTAINS(folder.read("png/index.csv"), ",'=1+1,");
}

TEST_CASE("a new export removes its own stale files and nothing else") {
    const Numbered game(3);
    game.cards("png", {"--dpi", "20"});
    game.folder.write("png/d/mine.png", "mine");
    game.folder.write("png/d/n3-back.png", "retouched");
    game.write(2);
    game.cards("png", {"--dpi", "20"});
    CHECK_FALSE(fs::exists(game.folder / "png/d/n3-front.png"));
    CHECK(game.folder.read("png/d/n3-back.png") == "retouched");
    CHECK(game.folder.read("png/d/mine.png") == "mine");

    game.folder.write("png/index.json", "{\"theirs\": true}");
    CHECK(game.run("png").exit_code == 2);
    CHECK(game.folder.read("png/index.json") == "{\"theirs\": true}");
}
