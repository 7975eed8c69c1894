#include "reprinting/reprint_fixture.hpp"

#include <algorithm>

using namespace playproof;
using namespace playproof::test;

namespace {

constexpr unsigned sand = 0xFFE0A0, sky = 0xC0E0FF;

/// Eleven cards, each with a back of its own. Names are near the top left, so that they show a
/// turn.
struct OwnSheets : Workshop {
    explicit OwnSheets(const std::string& more = "") {
        const auto layout = [](std::string_view fill, std::string_view text) {
            return fmt::format(
                "[[element]]\ntype = 'shape'\nbox = 'bleed'\nfill = '{}'\n[[element]]\ntype = "
                "'text'\ntext = '{}'\n"
                "align = 'left'\nvalign = 'top'\nbox = {{ left = '6mm', top = '9mm' }}\n",
                fill, text);
        };
        folder.write("game/front.toml", layout("#ffe0a0", "{name}"));
        folder.write("game/back.toml", layout("#c0e0ff", "b{name}"));
        folder.write("game/game.toml", numbered_deck("c", 11, with_backs) + more);
    }

    void write_sheets(const std::string& flags) {
        succeed("print game --only cards -o first" + flags);
        fs::copy_file(folder / "first/cards.pdf", folder / "sheets.pdf",
                      fs::copy_options::overwrite_existing);
    }
};

/// The names on the cards, each with its page and where it is, which must be the same in both.
void check_same_cards(const Pdf& ours, const Pdf& theirs, Length leeway = 0.15_mm) {
    REQUIRE(ours.page_count() == theirs.page_count());
    for (int page = 1; page <= ours.page_count(); ++page) {
        const std::vector<Word> words = theirs.words(page);
        int seen = 0;
        for (const Word& word : ours.words(page)) {
            if (word.text.find_first_not_of("bc0123456789") != std::string::npos ||
                !contains(word.text, "c"))
                continue;
            const Rect place = place_of_word(words, word.text);
            CHECK_MESSAGE(close_to(place.x, word.box.x, leeway), word.text);
            CHECK_MESSAGE(close_to(place.centre().y, word.box.centre().y, leeway + 0.6_mm),
                          word.text);
            ++seen;
        }
        CHECK(seen > 0);
    }
}

const std::vector<std::string> modes{"",
                                     " --paper letter",
                                     " --flip short",
                                     " --orientation landscape",
                                     " --orientation landscape --flip short",
                                     " --sides fold",
                                     " --sides fold --orientation portrait",
                                     " --gap 4mm",
                                     " --bleed 2mm",
                                     " --marks lines",
                                     " --marks none",
                                     " --paper a3",
                                     " --paper card --bleed 0.125in",
                                     " --offset-x 1mm --offset-y=-1mm",
                                     " --orientation landscape --offset-x 1mm"};

const std::string chromium =
    "chromium --headless --no-sandbox --disable-gpu --disable-background-networking "
    "--user-data-dir=profile "
    "--no-first-run --disable-component-update '--host-resolver-rules=MAP * ~NOTFOUND' "
    "--no-pdf-header-footer --print-to-pdf=cards.pdf cards.html";
const std::string ghostscript =
    "gs -q -sDEVICE=pdfwrite -dAutoRotatePages=/None -o other.pdf sheets.pdf";

/// Fronts "c1"... and one back, as a page of HTML or an SVG would have them.
void check_foreign_cards(const Pdf& pdf, int cards, bool has_backs) {
    REQUIRE(pdf.page_count() == cards * (has_backs ? 2 : 1));
    for (int card = 0; card < cards; ++card)
        CHECK(pdf.text(card * (has_backs ? 2 : 1) + 1) == fmt::format("c{}", card + 1));
    if (has_backs) CHECK(pdf.text(cards * 2) == "back");
    CHECK(pdf.stored("/Image").empty());
    CHECK(!pdf.fonts().empty());
    const Raster page = pdf.raster(1, 200);
    for (const Length in : {-2.8_mm, -0.4_mm, 0_mm, 0.2_mm, 0.4_mm, 2_mm}) {
        CHECK(on_card(page, in, 40_mm).is(sand));
        CHECK(on_card(page, 63_mm - in, 40_mm).is(sand));
        CHECK(on_card(page, in, in).is(sand));
        CHECK(on_card(page, 63_mm - in, 88_mm - in).is(sand));
    }
}

} // namespace

TEST_CASE("our own sheets are laid out again from every mode") {
    OwnSheets shop;
    const Pdf direct = shop.print("game --only cards");
    for (const std::string& mode : modes) {
        CAPTURE(mode);
        shop.write_sheets(mode);
        check_same_cards(direct, shop.print("sheets.pdf"));
        CHECK(shop.reading["size"] == "poker");
    }
    shop.write_sheets(" --sides fronts");
    CHECK(shop.print("sheets.pdf").page_count() == 2);
    CHECK(shop.reading["source_backs"] == "none");
}

TEST_CASE("and so they are once Ghostscript has flattened them") {
    OwnSheets shop;
    const Pdf direct = shop.print("game --only cards");
    for (const std::string& mode : modes) {
        CAPTURE(mode);
        shop.write_sheets(mode);
        shop.make(ghostscript);
        REQUIRE(!contains(shop.folder.read("other.pdf"), "PlayproofCard"));
        // Nothing shows that pages of one card each are fronts and backs in turn.
        const Pdf again =
            shop.print(contains(mode, "card") ? "other.pdf --source-backs duplex" : "other.pdf");
        check_same_cards(direct, again, 0.25_mm);
        CHECK(again.stored("/Image").empty());
    }
}

TEST_CASE("they go onto any paper, with any sides and bleed") {
    OwnSheets shop;
    shop.write_sheets("");
    for (const std::string flags : {" --paper letter --sides fold", " --bleed 3mm --flip short",
                                    " --sides fronts --paper a3"})
        check_same_cards(shop.print("game --only cards" + flags), shop.print("sheets.pdf" + flags));
    shop.make(ghostscript);
    for (const char* file : {"sheets.pdf", "other.pdf", "other.pdf --make-bleed extend"}) {
        const Pdf pages = shop.print(file + one_by_one);
        CHECK(pages.text(9) == "c5");
        const Raster middle = pages.raster(9, 200);
        // Neither the crosses of the first print nor any seam.
        for (double in = -2.8; in < 2; in += 0.127) {
            CHECK(on_card(middle, 1_mm * in, 0_mm).is(sand));
            CHECK(on_card(middle, 1_mm * in, 40_mm).is(sand));
        }
    }
}

TEST_CASE("each size of card is a deck, and copies are one design") {
    OwnSheets shop("[[deck]]\nid = 'm'\nsize = '50x30mm'\nlayout = 'front.toml'\ncards = [{ name = "
                   "'gem', count = 4 }]");
    shop.write_sheets("");
    const Value::List notes = findings(shop.succeed("cards sheets.pdf"), "finished-cards");
    REQUIRE(notes.size() == 2);
    CHECK_CONTAINS(notes[1]["message"].text(), "4 finished cards of 1 design");
    CHECK(notes[1]["size"] == "50x30mm");
    const std::string text = shop.print("sheets.pdf").text();
    shop.succeed("new again --from sheets.pdf");
    const std::string again = shop.print("again --only cards").text();
    CHECK(occurrences(again, "gem") == 4);
    CHECK(occurrences(again, "bc11") == 1);
    CHECK(occurrences(text, "gem") == 4);
}

TEST_CASE("exports take a PDF's cards as pixels") {
    OwnSheets shop;
    shop.write_sheets("");
    shop.make(ghostscript);
    shop.succeed("export game --to png -o a --bleed 3mm");
    shop.succeed("export other.pdf --to png -o b --bleed 3mm");
    for (const std::string side : {"front", "back"}) {
        const std::string said = run({"compare", "-metric", "RMSE", "a/png/c/c5-" + side + ".png",
                                      "b/png/other/card-5-" + side + ".png", "null:"},
                                     shop.folder.path())
                                     .err;
        REQUIRE_MESSAGE(contains(said, "("), said);
        CHECK(std::stod(said.substr(said.find('(') + 1)) < 0.02);
    }
    for (const std::string target : {"tts", "gamecrafter", "drivethrucards", "svg"})
        shop.succeed("export other.pdf -o b --to " + target);
}

TEST_CASE("Chromium's sheets, with rounded cards and one back") {
    Workshop shop;
    std::string pages;
    for (const auto& [first, count] : {std::pair{1, 9}, std::pair{10, 4}}) {
        std::string fronts, backs;
        for (int card = first; card < first + count; ++card) {
            fronts += fmt::format("<p>c{}</p>", card);
            backs += "<p style='background: #c0e0ff'>back</p>";
        }
        pages += fmt::format("<div>{}</div><div dir=rtl>{}</div>", fronts, backs);
    }
    shop.folder.write("cards.html", "<!doctype html><style>@page { size: A4; margin: 10mm 7mm } "
                                    "body { margin: 0; print-color-adjust: exact }"
                                    "div { display: grid; grid-template-columns: repeat(3, 63mm); "
                                    "gap: 2mm; justify-content: center; break-after: page }"
                                    "p { margin: 0; height: 88mm; box-sizing: border-box; padding: "
                                    "9mm; border-radius: 3mm; background: #ffe0a0 }</style>" +
                                        pages);
    shop.make(chromium);
    check_foreign_cards(shop.print("cards.pdf" + one_by_one), 13, true);
    CHECK(shop.reading["size"] == "standard");
}

TEST_CASE("Chromium's table of white cards between dashed lines") {
    Workshop shop;
    std::string cells;
    for (int card = 0; card < 15; ++card)
        cells += fmt::format("{}<td>c{}", card % 3 == 0 ? "<tr>" : "", card + 1);
    shop.folder.write(
        "cards.html",
        "<!doctype html><style>@page { size: A4; margin: 10mm } table { border-collapse: collapse }"
        "body { margin: 0 } tr { break-inside: avoid } td { width: 63mm; height: 88mm; box-sizing: "
        "border-box; border: 1px dashed; text-align: "
        "center }</style><table>" +
            cells);
    shop.make(chromium);
    const Pdf pdf = shop.print("cards.pdf" + one_by_one);
    CHECK(shop.reading["size"] == "standard");
    REQUIRE(pdf.page_count() == 15);
    CHECK(pdf.text(15) == "c15");
    const Rect ink = pdf.raster(5, 200).extent_of(0x000000).value();
    CHECK(ink.width < 6_mm);
}

TEST_CASE("rsvg-convert's sheet with cut lines, and its card a page") {
    Workshop shop;
    const auto svg = [](double width, double height, const std::string& body) {
        return fmt::format("<svg xmlns='http://www.w3.org/2000/svg' width='{0}mm' height='{1}mm' "
                           "viewBox='0 0 {0} {1}' font-size='5'>{2}</svg>",
                           width, height, body);
    };
    std::string sheet, pages;
    for (int card = 0; card < 8; ++card) {
        const int x = 22 + card % 4 * 63, y = 17 + card / 4 * 88;
        sheet += fmt::format("<g transform='translate({} {})'><rect width='63' height='88' "
                             "fill='#ffe0a0' stroke='black' stroke-width='0.3'/>"
                             "<text x='9' y='{}'>c{}</text></g>",
                             x, y, 20 + card, card + 1);
        shop.folder.write(
            fmt::format("{}.svg", card),
            svg(69, 94,
                fmt::format(
                    "<rect width='69' height='94' fill='#ffe0a0'/><text x='12' y='20'>c{}</text>",
                    card + 1)));
        pages += fmt::format(" {}.svg back.svg", card);
    }
    shop.folder.write("sheet.svg", svg(297, 210, sheet));
    shop.folder.write(
        "back.svg",
        svg(69, 94,
            "<rect width='69' height='94' fill='#c0e0ff'/><text x='12' y='20'>back</text>"));
    shop.make("rsvg-convert -f pdf -o sheet.pdf sheet.svg && rsvg-convert -f pdf -o back.pdf "
              "back.svg && rsvg-convert -f pdf -o pages.pdf" +
              pages);
    check_foreign_cards(shop.print("sheet.pdf" + one_by_one), 8, false);
    CHECK(shop.reading["source_grid"] == "4x2");
    check_foreign_cards(shop.print("pages.pdf" + one_by_one), 8, true);
    CHECK(shop.reading["source_bleed"] == "3mm");
    shop.folder.write("game.toml", "[[deck]]\nid = 'c'\nsource = 'sheet.pdf'\nback = 'back.pdf'");
    check_foreign_cards(shop.print(". --only cards" + one_by_one), 8, true);
}

TEST_CASE("cut lines that are filled as well as stroked are left off the cards") {
    Workshop shop;
    std::string sheet = "<svg xmlns='http://www.w3.org/2000/svg' width='210mm' height='297mm' "
                        "viewBox='0 0 210 297' font-size='5'>";
    for (int card = 0; card < 9; ++card) {
        sheet += fmt::format("<text x='{}' y='{}'>c{}</text>", 35 + card % 3 * 63,
                             50 + card / 3 * 88, card + 1);
    }
    for (int cut = 0; cut < 4; ++cut) {
        sheet += fmt::format("<path d='M{} 0V297M0 {}H210' stroke='gray' stroke-width='0.2'/>",
                             10 + cut * 63, 16 + cut * 88);
    }
    shop.folder.write("sheet.svg", sheet + "</svg>");
    shop.make("rsvg-convert -f pdf -o sheet.pdf sheet.svg");
    const Raster card = shop.print("sheet.pdf" + one_by_one).raster(5, 72);
    const std::size_t above_the_name = 3 * static_cast<std::size_t>(card.width) * 40;
    CHECK(card.rgb.find_first_not_of('\xFF') > above_the_name);
}

TEST_CASE("sheets that are one picture each are cut by what they show") {
    OwnSheets shop;
    shop.write_sheets("");
    shop.make("gs -q -sDEVICE=pdfimage24 -sCompression=JPEG -r300 -o scan.pdf sheets.pdf");
    const Pdf scan = shop.print("scan.pdf" + one_by_one);
    REQUIRE(scan.page_count() == 22);
    CHECK(shop.reading["size"] == "poker");
    CHECK(on_card(scan.raster(21), -2_mm, 40_mm).is(sand));
    CHECK(on_card(scan.raster(22), 65_mm, 40_mm).is(sky));
}

TEST_CASE("a scan that is askew, or has only words, is named") {
    Workshop shop;
    const auto scan = [&](const std::string& name, const std::string& body) {
        const auto page = [](const std::string& inner) {
            return "<svg xmlns='http://www.w3.org/2000/svg' width='210mm' height='297mm' "
                   "viewBox='0 0 210 297' font-size='4'>" +
                   inner + "</svg>";
        };
        shop.folder.write("drawn.svg", page(body));
        shop.folder.write(name + ".svg",
                          page("<image href='" + name + ".png' width='210' height='297'/>"));
        shop.make("rsvg-convert -b white -d 100 -p 100 -o " + name + ".png drawn.svg");
    };
    std::string cards, prose;
    for (int at = 0; at < 9; ++at) {
        cards += fmt::format("<rect x='{}' y='{}' width='63.5' height='88.9'/>", 7 + at % 3 * 66,
                             12 + at / 3 * 92);
        prose += fmt::format("<text x='30' y='{}'>Shuffle the deck and deal five cards.</text>",
                             40 + at * 6);
    }
    scan("straight", cards);
    scan("askew", "<g transform='rotate(0.7 105 148)'>" + cards + "</g>");
    scan("rules", prose);
    scan("blank", "<circle cx='90' cy='90' r='0.5'/>");
    shop.make("rsvg-convert -f pdf -o askew.pdf askew.svg && "
              "rsvg-convert -f pdf -o rules.pdf rules.svg straight.svg blank.svg");
    CHECK_CONTAINS(
        only_finding(shop.attempt("cards askew.pdf"), 0, "doubtful-cards")["message"].text(),
        "askew by 0.7 degrees");
    CHECK_CONTAINS(
        only_finding(shop.attempt("cards rules.pdf"), 0, "skipped-file")["message"].text(),
        "on page 1,");
    shop.succeed("cards rules.pdf --source-pages 2-");
}

TEST_CASE("ImageMagick's montage, with gaps and without") {
    Workshop shop;
    // Debian's ImageMagick writes no PDFs, so librsvg puts its picture on a page.
    const auto montage = [&](int gap) {
        shop.make(fmt::format("montage -size 750x1050 xc:red xc:lime xc:blue xc:yellow xc:cyan "
                              "-tile 3x2 -geometry +{0}+{0} sheet.png",
                              gap));
        shop.folder.write(
            "sheet.svg",
            fmt::format("<svg xmlns='http://www.w3.org/2000/svg' width='{0}in' height='{1}in'>"
                        "<image href='sheet.png' width='{0}in' height='{1}in'/></svg>",
                        7.5 + gap / 50.0, 7 + gap / 75.0));
        shop.make("rsvg-convert -f pdf -o sheet.pdf sheet.svg");
    };
    const auto check = [&](const Pdf& pdf) {
        REQUIRE(pdf.page_count() == 5);
        const Raster last = pdf.raster(5, 150);
        for (const Length in : {-2_mm, 0_mm, 0.5_mm}) {
            CHECK(on_card(last, in, in).is(0x00FFFF));
            CHECK(on_card(last, 63.5_mm - in, 88.9_mm - in).is(0x00FFFF));
        }
    };
    montage(30);
    check(shop.print("sheet.pdf" + one_by_one));
    montage(0);
    const Value finding = only_finding(shop.attempt("cards sheet.pdf"), 0, "doubtful-cards");
    CHECK_CONTAINS(finding["hint"].text(), "--source-grid 3x2");
    check(shop.print("sheet.pdf --source-grid 3x2" + one_by_one));
}

TEST_CASE("an encrypted, damaged or gridless file is refused in words that say so") {
    OwnSheets shop;
    shop.write_sheets("");
    shop.make("qpdf --encrypt secret owner 256 -- sheets.pdf locked.pdf && qpdf --encrypt '' owner "
              "256 --print=none -- sheets.pdf unprintable.pdf"
              " && qpdf --encrypt '' owner 256 -- sheets.pdf open.pdf");
    shop.check_refused("print locked.pdf", "encrypted-pdf", "password");
    shop.check_refused("print unprintable.pdf", "encrypted-pdf", "printed");
    check_same_cards(shop.print("sheets.pdf"), shop.print("open.pdf"));

    std::string bytes = shop.folder.read("sheets.pdf");
    shop.folder.write("short.pdf", bytes.substr(0, bytes.size() / 2));
    shop.folder.write("holed.pdf",
                      bytes.replace(bytes.find("stream\n") + 20, 30, std::string(30, '\0')));
    shop.folder.write("page.pdf", "<!doctype html>Sign in");
    shop.folder.write("empty.pdf", "");
    shop.check_refused("print short.pdf", "bad-pdf", "cut short");
    shop.check_refused("print holed.pdf", "bad-pdf", "damaged");
    shop.check_refused("print page.pdf", "bad-pdf", "not a PDF");
    shop.check_refused("print empty.pdf", "bad-pdf", "empty");
    shop.check_refused("print gone.pdf", "missing-file", "gone.pdf");

    shop.succeed("print " + (repository() / "cards/carry-me-plz").string() + " -o kit");
    for (const std::string part : {"rulebook", "cover", "feedback", "score-pad", "calibration",
                                   "tuck-box", "rulebook-ja-booklet"})
        shop.check_refused("print kit/" + part + ".pdf", "no-grid", "--source-grid");
    const Run whole_kit = shop.attempt("cards kit/kit.pdf");
    CHECK(only_finding(whole_kit, 0, "finished-cards")["cards"] == 102);
    only_finding(whole_kit, 0, "skipped-file");
    shop.check_refused("print kit/rulebook.pdf --source-grid 9x9 --size poker", "no-grid",
                       "cannot be placed");
    shop.check_refused("print sheets.pdf --source-grid three", "usage", "3x3");
}
