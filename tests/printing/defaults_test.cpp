#include "printing/print_fixture.hpp"

using namespace playproof;
using namespace playproof::test;

namespace {

constexpr std::string_view red_picture =
    R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 3"><path d="M0 0h2v3H0z" fill="#f00"/></svg>)";

} // namespace

TEST_CASE("a picture serves as a back, and fills a board") {
    const PrintedGame game(numbered_deck("d", 1, "back = 'art/{red}.svg'") +
                           "[[board]]\nid = 'map'\nfields.art = 'art/{red}.svg'");
    game.folder.write("art/{red}.svg", red_picture);
    game.print({"--strict", "--paper", "card"});
    CHECK(game.pdf("cards").raster(2).at({1_mm, 1_mm}).is(0xFF0000));
    CHECK(game.pdf("boards").raster(1).at({30_mm, 35_mm}).is(0xFF0000));
    fs::remove(game.folder / "art/{red}.svg");
    CHECK_CONTAINS(game.attempt().out, "{red}.svg");
    CHECK(game.attempt().exit_code != 0);
}

TEST_CASE("fields that a built-in layout leaves off are named") {
    const PrintedGame game(
        "[[deck]]\nid = 'd'\ncards = [{ name = 'Orc', attack = 3, bonus = 1, "
        "colour = 'red', icon = 'sword', text = '**Gain** {bonus}', txt = 'Shoots' }]");
    CHECK_CONTAINS(only_finding(game.attempt(), 0, "unprinted-field")["message"].text(),
                   R"(the fields "attack" and "txt" of)");
}

TEST_CASE("tokens with names of their own show them, and one length gives a regular hex") {
    const PrintedGame game(
        "[[token]]\nid = 'coin'\ncards = [{ name = 'First player' }]\neach.colour = ['red', "
        "'blue']\n"
        "[[deck]]\nid = 'land'\nshape = 'hex'\nsize = '50mm'\ncards = [{ name = 'Moor' }]");
    game.print({"--strict"});
    CHECK(occurrences(game.pdf("tokens").text(), "First") == 2);
    CHECK_CONTAINS(game.pdf("cover").text(), "43.3");
}

TEST_CASE("an offset that takes backs to the paper's edge is a warning") {
    const PrintedGame game(numbered_deck("d", 9, with_backs));
    game.print({"--strict", "--paper", "letter", "--offset-y=-2mm"});
    CHECK(only_finding(game.attempt({"--paper", "letter", "--offset-y=-8mm"}), 0,
                       "offset-past-margin")["hint"] == "add --margin 11mm");
}
