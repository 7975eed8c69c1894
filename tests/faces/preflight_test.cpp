#include "base/text.hpp"
#include "faces/table_top.hpp"

#include <fmt/core.h>

namespace playproof::test {
namespace {

Strings preflight_of(std::string_view elements, std::string_view more = {}) {
    TableTop game(fmt::format("element = [{}]", elements), "{ name = 'Imp', kind = 'imp' }", more);
    game.write_png("dark.png", 300, 300, 0x101010);
    game.folder().write(
        "ring.svg",
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9"><circle cx="30" cy="60" r="9"/></svg>)");
    return game.codes();
}

TEST_CASE("each misprint is found, and its repair is clean") {
    struct Case {
        const char *code, *faulty, *repaired;
    };
    const Case cases[] = {
        {"text-overflow",
         "{ type = 'text', text = 'a b c d e f', box = { width = '5mm', height = '5mm' } }",
         "{ type = 'text', text = '8', size = '20pt', box = { width = '6mm', height = '6mm' } }"},
        {"text-overflow", "{ type = 'text', text = 'Unbreakable', box = { width = '9mm' } }",
         "{ type = 'text', text = 'Un break able', box = { width = '9mm' } }"},
        {"text-overflow",
         "{ id = 'g', type = 'group', clip = true, box = '20mm' }, { type = 'text', parent = 'g', "
         "text = 'Cut off', box = { left = '-4mm' } }",
         "{ id = 'g', type = 'group', clip = true, box = '20mm' }, { type = 'text', parent = 'g', "
         "text = 'Whole' }"},
        {"missing-glyph", "{ type = 'text', text = \"a\\U000F1234\" }",
         "{ type = 'text', text = '語 ♠ 😃 ש ा' }"},
        {"missing-font", "{ type = 'text', text = 'a', font = 'Noto Sanz Bold' }",
         "{ type = 'text', text = 'a', font = 'noto sans bold italic' }"},
        {"missing-font-style", "{ type = 'text', text = 'ᚁ', font = 'Noto Sans Ogham Bold' }",
         "{ type = 'text', text = 'a', font = 'serif Bold' }"},
        {"missing-image", "{ type = 'image', file = 'gone.png' }",
         "{ type = 'image', file = 'gone.png', optional = true }"},
        {"unknown-icon", "{ type = 'icon', icon = '{kind}' }", "{ type = 'icon', icon = 'coin' }"},
        {"unknown-name", "{ type = 'text', text = '{nmae}' }",
         "{ type = 'text', text = '{title or name}', when = 'not flavour' }"},
        {"empty-value", "{ type = 'shape', fill = '{palette[kind]}' }",
         "{ type = 'shape', fill = \"{palette[kind] or 'none'}\" }"},
        {"bad-value", "{ type = 'shape', fill = '{kind}' }",
         "{ type = 'shape', fill = '{colour_for(kind)}' }"},
        {"low-resolution",
         "{ type = 'image', file = 'dark.png', box = { width = '27mm', height = '9mm' } }",
         "{ type = 'image', file = 'dark.png', box = { width = '1in', height = '9mm' } }"},
        {"low-resolution", "{ type = 'qr', text = 'https://example.org', box = { width = '5mm' } }",
         "{ type = 'qr', text = 'https://example.org', box = { width = '15mm' } }"},
        {"outside-safe-zone", "{ type = 'text', text = 'Edge', box = { left = '1mm' } }",
         "{ type = 'text', text = 'jÉdge', box = { left = '3.2mm' } }"},
        {"small-text", "{ type = 'text', text = 'a', size = '5.5pt' }",
         "{ type = 'text', text = 'a', size = '6pt' }"},
        {"short-bleed", "{ type = 'shape', fill = 'red', box = 'trim' }",
         "{ type = 'shape', fill = 'red', box = '-3mm' }"},
        {"short-bleed", "{ type = 'shape', fill = 'red', box = { top = 0, height = '9mm' } }",
         "{ type = 'image', file = 'ring.svg', box = 'trim' }"},
        {"low-contrast", "{ type = 'text', text = 'a', colour = 'yellow' }",
         "{ type = 'text', text = 'a', colour = 'yellow', outline = 'black' }"},
        {"low-contrast",
         "{ type = 'image', file = 'dark.png', box = { left = '2mm', top = '2mm', width = '1in' } "
         "}, { type = 'text', text = 'dim' }",
         "{ type = 'image', file = 'dark.png', box = { left = '2mm', top = '2mm', width = '1in' } "
         "}, { type = 'text', text = 'lit', colour = 'white' }"},
        {"low-contrast",
         "{ type = 'shape', fill = { colours = ['black', 'white'] } }, { type = 'text', text = "
         "'top' }",
         "{ type = 'shape', fill = { colours = ['white', 'black'] } }, { type = 'text', text = "
         "'top' }"},
        {"overlapping-text", "{ type = 'text', text = 'one' }, { type = 'text', text = 'two' }",
         "{ type = 'text', text = 'one', shadow = 'grey' }, { type = 'text', text = 'two', align = "
         "'right' }"},
        {"hidden-text",
         "{ type = 'text', text = 'a long line' }, { type = 'shape', fill = 'red', box = { left = "
         "'9mm', top = '2mm', width = '5mm', height = '9mm' } }",
         "{ type = 'text', text = 'a long line' }, { type = 'image', file = 'ring.svg' }, { type = "
         "'shape', stroke = 'red', box = '2mm' }"},
        {"low-contrast", "{ type = 'text', text = 'a', colour = 'white' }",
         "{ type = 'text', text = 'a', colour = 'white', allow = 'low-contrast' }"},
    };
    for (const Case& each : cases) {
        CHECK_MESSAGE(preflight_of(each.faulty) == Strings{each.code}, std::string(each.faulty));
        CHECK_MESSAGE(preflight_of(each.repaired) == Strings{}, std::string(each.repaired));
    }
}

TEST_CASE("the safe zone follows a round or hex piece") {
    constexpr std::string_view in_the_corner = "{ type = 'text', text = 'a' }";
    for (const char* shape : {"round", "hex"}) {
        const std::string piece = fmt::format("size = '30mm'\nshape = '{}'", shape);
        CHECK(preflight_of(in_the_corner, piece) == Strings{"outside-safe-zone"});
        CHECK(
            preflight_of("{ type = 'text', text = 'middle', align = 'centre', valign = 'middle' }",
                         piece) == Strings{});
    }
    CHECK(preflight_of(in_the_corner, "size = '30mm'\nshape = 'square'") == Strings{});
}

TEST_CASE("check names the card, the field and the cell, and fails") {
    const Folder folder;
    folder.write("game.toml", "[[deck]]\nid = 'cards'\nsource = 'cards.csv'\nlayout = 'basic'");
    folder.write("cards.csv", "name,count,text\nFine,1,Short.\nWordy,1," +
                                  replace_all(std::string(900, 'x'), "x", "word ") + '\n');
    const Run check = run_playproof({"check", ".", "--json"}, folder.path());
    CHECK(check.exit_code == 1);
    const Value::List overflows = findings(check.json(), "text-overflow");
    REQUIRE(overflows.size() == 1);
    CHECK(overflows[0]["card"] == "wordy");
    CHECK(overflows[0]["field"] == "text");
    CHECK(overflows[0]["line"] == 3);
    CHECK_CONTAINS(run_playproof({"check", "."}, folder.path()).err, "cell C3");

    // The auto layout always gives a prototype, so there the cut text is a warning.
    folder.write("game.toml", "[[deck]]\nid = 'cards'\nsource = 'cards.csv'");
    const Run prototype = run_playproof({"check", "."}, folder.path());
    CHECK(prototype.exit_code == 0);
    CHECK_CONTAINS(prototype.err, "warning[text-overflow]");
    CHECK_CONTAINS(prototype.err, "cell C3");
    CHECK(run_playproof({"check", ".", "--strict"}, folder.path()).exit_code == 1);
}

TEST_CASE("a layout's fault is reported once, and accepting one card leaves the others") {
    constexpr std::string_view layout =
        "element = [{ type = 'shape', fill = 'red', box = 'trim' }]";
    TableTop game(layout, "{ id = 'a' }, { id = 'b' }, { id = 'c' }");
    CHECK(game.codes() == Strings{"short-bleed"});
    CHECK_CONTAINS(game.report(), "2 other cards");
    TableTop accepting(layout, "{ id = 'a' }, { id = 'b' }",
                       "[[accept]]\ncode = 'short-bleed'\ncard = 'a'\nreason = 'Meant.'");
    CHECK(accepting.findings().count(Severity::warning) == 1);
}

TEST_CASE("a layout's fault is reported once, whatever the cards are called") {
    TableTop game("element = [{ id = 'a', type = 'text', text = 'Tiny', size = '3pt' }]",
                  R"({ name = '"Imp": the first' }, { name = '"Elf": the second' })");
    CHECK(game.codes() == Strings{"small-text"});
    CHECK_CONTAINS(game.report(), R"(""Imp": the first": element "a" is set at 3 pt)");
    CHECK_CONTAINS(game.report(), "and the same on 1 other card");
}

TEST_CASE("a huge text, and one deep in groups, overflow promptly") {
    CHECK(TableTop(text_layout, "{ id = 'a', text = '" + std::string(1'000'000, 'x') + "' }")
              .codes() == Strings{"text-overflow"});
    std::string elements = "{ id = 'g0', type = 'group' }";
    for (int depth = 1; depth <= 30; ++depth)
        elements +=
            fmt::format(", {{ id = 'g{}', parent = 'g{}', type = 'group' }}", depth, depth - 1);
    elements += ", { type = 'text', parent = 'g30', text = 'Unbreakable', size = '60pt' }";
    CHECK(preflight_of(elements) == Strings{"text-overflow"});
}

TEST_CASE("backs and translations are checked too") {
    TableTop game(text_layout, "{ id = 'a', text = 'Short' }",
                  "back = 'back.toml'\n[game]\nlanguages = ['en', 'de']");
    game.folder().write("back.toml", "element = [{ type = 'image', file = 'gone.png' }]");
    game.folder().write("lang/de.toml", "cards.'deck/a'.text = '" + std::string(70, 'w') + "'");
    REQUIRE(game.codes() == Strings{"missing-image", "text-overflow"});
    CHECK(game.findings().all()[1].place.source->path().filename() == "de.toml");
}

} // namespace
} // namespace playproof::test
