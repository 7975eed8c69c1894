#include "rules/watched_game.hpp"

using namespace playproof;
using namespace playproof::rules;
using test::fault_of_body, test::sketch, test::WatchedGame, test::with_zones;

namespace {

const std::string four_seats = "local r, s = game.players[3], game.players[4]";

} // namespace

TEST_CASE("a hidden team is known only to those who may know it") {
    const WatchedGame played(
        sketch(with_zones("game:team('spies', { p, r }, { seen_by = 'members' }) "
                          "game:team('loyal', { q, s }, { seen_by = 'nobody' })",
                          four_seats)),
        4);
    CHECK(played.told(1) == "team spies: seat 1 and seat 3\nnobody wins\n");
    CHECK(played.told(2) == "seat 2 joins team loyal\nnobody wins\n");
    CHECK(played.seen(1) == "team spies: seat 1 and seat 3");
    CHECK(played.seen(2) == "team loyal: seat 2 and perhaps others");
    CHECK(played.seen(0) == "team spies: seat 1 and seat 3\nteam loyal: seat 2 and seat 4");
}

TEST_CASE("a player who joins a team leaves the last, and kept lists follow") {
    WatchedGame played(
        sketch(with_zones(R"(
        local cult = game:team("cult", p)
        game:team("cult", game:list(cult, q))
        assert(#cult == 2 and #town == 2 and q.team == "cult" and town[1] == r)
        assert(game.players:count("team", "town") == 2)
        assert(p:choose("Side", { town, cult }) == cult))",
                          four_seats + " local town = game:team('town', game.players)")),
        4);
    CHECK(played.offered() == "town; cult");
    played.match.choose(1);
    CHECK(test::first_fault(played.match) == "");
    played.match.start(2);
    CHECK(played.match.result().teams.size() == 2);
}

TEST_CASE("a team wins together") {
    const std::string top = four_seats + " local north = game:team('north', { game.players[1], r "
                                         "}) game:team('east', { game.players[2], s })";
    for (const char* ending :
         {"winners = north", "winners = 'north'", "winners = p.team", "score = { 5, 4, 0, 4 }",
          "score = { 5, 4, 5, 4 }", "score = { 5, 5, 0, 5 }, ties = 'first'"}) {
        const WatchedGame played(
            sketch(with_zones("game:finish { " + std::string(ending) + " }", top)), 4);
        CHECK(test::first_fault(played.match) == "");
        CHECK_CONTAINS(played.told(2), "team north (seat 1 and seat 3) wins");
        CHECK(played.match.result().side_win(Seat{2}) == 1);
    }
    CHECK_CONTAINS(
        test::first_fault(
            WatchedGame(sketch(with_zones("game:finish { score = { 1, 1, 0, 0 } }", top)), 4)
                .match),
        "tie:3:");
    CHECK_CONTAINS(fault_of_body("game:team('north', p) game:finish { winners = 'nroth' }"),
                   R"(did you mean "north"?)");
    CHECK_CONTAINS(fault_of_body("game:team('north')"), "nothing says who is in the team");
    CHECK_CONTAINS(fault_of_body("p.team = 'north'"), "game:team(name, players)");
    CHECK_CONTAINS(fault_of_body("for n = 1, 101 do game:team('t' .. n, p) end"),
                   "more than 100 teams");
}

TEST_CASE("a script's own names come before the new ones") {
    CHECK(fault_of_body(R"(p.team:add(ant) game.zones.dice:add(bee) game.zones.counters:add(cat)
        assert(#p.team == 1 and #game.zones.dice == 1)
        game:team("red", p) assert(p.team[1] == ant and game.teams.red[1] == p))",
                        "game:zone_each('team') game:zone('dice') game:zone('counters') "
                        "game:zone_each('pass') game:zone_each('piles')") == "");
    CHECK(fault_of_body("p.state.team = 'red' assert(game.players:where('team', 'red')[1] == p) "
                        "p:tag('x', true)") == "");
}

TEST_CASE("a tag keeps its group") {
    const WatchedGame played(
        sketch(with_zones("p:tag('elves', { group = 'faction' }) q:tag('elves') q:tag('late')")));
    CHECK(played.match.result().tags.at(0).group == "faction");
    CHECK(played.match.result().tags.at(0).seats == Seats::first(2));
    CHECK(played.match.result().tags.at(1).group.empty());
    CHECK_CONTAINS(fault_of_body("p:tag('x', { group = 'a' }) q:tag('x', { group = 'b' })"),
                   R"(in the group "a" already)");
}
