#include "rules/card_sheet.hpp"

#include <algorithm>

using namespace playproof;

namespace {

/// The notes of a game whose `play` has that body on line 3; else "done".
std::string notes_of(const char* cards, const std::string& body, const std::string& more = {}) {
    const Game game = test::sheet_game(
        cards,
        "local run = game:effects('name', { Silk = true, Salt = true, Tea = true, Rice = true })\n"
        "function play()\n" +
            body + "\ngame:finish { winners = game.players[1], reason = 'done' } end",
        more);
    rules::Match match(game, 2);
    match.start(1);
    CHECK(match.status() == rules::Status::finished);
    CHECK(std::ranges::all_of(match.faults(), &table::Fault::is_doubtful));
    return test::how_it_ends(game);
}

std::string board_with(const std::string& terrain) {
    return "[[board]]\nid = 'desert'\nspaces = [{ id = 'port', terrain = 'town', links = ['well'] "
           "},"
           " { id = 'well', terrain = '" +
           terrain + "' }]\n";
}

} // namespace

TEST_CASE("the one card whose blank cell leaves it out of a bound is named") {
    const char* const body = "assert(#game.box.cards:at_most('cost', 9) == 2)";
    CHECK_CONTAINS(
        notes_of("name,cost\nSalt,1\nSilk,\nTea,2\n", body),
        "rules.lua:3: at_most leaves a card out: the cost of Silk is empty (cards.csv:3, cell B3)");
    CHECK(notes_of("name,cost\nSalt,1\nSilk,\nTea,2\nRice,\n", body) == "done");
}

TEST_CASE("a space that a test misses by a slip in its cell is named") {
    const char* const cards = "name\nSalt\n";
    const std::string body = "local is_town = game.boards.desert:space('well').terrain == 'town'";
    for (const std::string slip : {"twon", "tonw", "twn", "towwn", "Town"}) {
        CHECK_CONTAINS(notes_of(cards, body, board_with(slip)),
                       "rules.lua:3: this test misses a space: the terrain of well is \"" + slip);
    }
    for (const char* other : {"town", "down", "torn", "towns", "town 2", "oasis"})
        CHECK(notes_of(cards, body, board_with(other)) == "done");
    CHECK(notes_of(cards, body + " or 'twon'", board_with("twon")) == "done");
}

TEST_CASE("running a column on a component that has none is a note") {
    CHECK_CONTAINS(
        notes_of("name\nSalt\n", "run(game.boards.desert:space('well'))", board_with("oasis")),
        R"(rules.lua:3: this runs the name of well, but nothing in "desert" has any name)");
    CHECK(notes_of("name,cost\nSalt,1\n,2\n",
                   "for _, card in ipairs(game.box.cards) do run(card) end") == "done");
}
