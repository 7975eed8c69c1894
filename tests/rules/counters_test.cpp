#include "rules/watched_game.hpp"

using namespace playproof;
using namespace playproof::rules;
using test::fault_of_body, test::fault_of_declaring, test::sketch, test::WatchedGame,
    test::with_zones;

TEST_CASE("a counter is read, assigned, and used as a key") {
    CHECK(fault_of_body(R"(assert(p.coins == 3 and q.coins == 3 and game.counters.day == 0)
        q.coins = 10 / 2  p.out = true  game.counters.day = -4
        assert(math.type(q.coins) == "integer" and q.coins == 5 and p.coins == 3)
        assert(game:best(game.players, "coins") == q and game.players:except("out")[1] == q)
        for name, value in pairs(game.counters) do assert(name == "day" and value == -4) end)",
                        "game:counter_each('coins', { start = 3 }) game:counter('day') "
                        "game:counter_each('out', { start = false })") == "");
}

TEST_CASE("passing a bound is a finding, the game goes on, and the need is measured") {
    const WatchedGame played(sketch(with_zones(
        "p.life = 24 q.life = 25 q.life = 38 game.counters.day = -1 q.life = 2",
        "game:counter_each('life', { start = 5, max = 24 }) game:counter('day', { min = 0 })")));
    const Match& match = played.match;
    CHECK(match.status() == Status::finished);
    REQUIRE(match.faults().size() == 2);
    CHECK_CONTAINS(test::first_fault(match),
                   R"(off-the-track:3: seat 2's "life" reaches 25, but its max is 24)");
    CHECK(match.faults()[1].message == R"("day" falls to -1, but its min is 0)");
    CHECK(match.usage().counters[1].least == 2);
    CHECK(match.usage().counters[1].most == 38);
    CHECK(match.usage().counters[0].least == 5);
}

TEST_CASE("a seat is told only of the counters that it sees") {
    const WatchedGame played(
        sketch(with_zones("p.hit_points = 7 q.hit_points = 8 game.counters.fuse = 9",
                          "game:counter_each('hit_points', { seen_by = 'owner' }) "
                          "game:counter('fuse', { seen_by = 'nobody' })")));
    CHECK(played.told(1) == "seat 1's hit points: +7, now 7\nnobody wins\n");
    CHECK(played.seen(2) == "fuse: hidden\nseat 1: hit points hidden\nseat 2: hit points 8");
    CHECK(played.seen(0) == "fuse: 9\nseat 1: hit points 7\nseat 2: hit points 8");
}

TEST_CASE("counters go back with a snapshot and with each new game") {
    const Game game = sketch(with_zones(
        "for _ = 1, 2 do p.n = p.n + p:choose('Add', { 1, 10 }) end game:record('n', p.n)",
        "game:counter_each('n', { start = 100 })"));
    Match match(game, 2);
    for (int again = 0; again < 2; ++again) {
        match.start(1);
        match.choose(0);
        Snapshot snapshot;
        match.save(snapshot);
        match.choose(1);
        match.restore(snapshot);
        match.choose(0);
        CHECK(match.result().records.at(0).value == 102);
        CHECK(match.table().counters[0] == 102);
        CHECK(match.usage().counters[0].most == 102);
    }
}

TEST_CASE("a wrong counter is refused at its line before any play") {
    const std::pair<std::string, std::string> slips[] = {
        {"game:counter('x', { strat = 1 })", R"(did you mean "start"?)"},
        {"game:counter('x', 20)", "write { start = 20 }"},
        {"game:counter('x', { start = 1.5 })", "start needs a whole number"},
        {"game:counter('x', { max = '9' })", "max needs a whole number"},
        {"game:counter('x', { min = 1 })", R"("x" starts at 0, but its min is 1)"},
        {"game:counter('x', { min = 3, max = 2 })", "is above its max"},
        {"game:counter('x', { start = false, max = 1 })", "is a flag"},
        {"game:counter('x', { seen_by = 'owner' })", "a shared counter has no owner"},
        {"game:counter_each('x', { seen_by = 'top' })", "seen_by needs"},
        {"game:counter('x') game:counter('x')", R"(the name "x" is taken)"},
        {"game:zone_each('x') game:counter_each('x')", R"(the name "x" is taken)"},
        {"game:counter_each('x', { start = false }) game:zone_each('x')",
         R"(the name "x" is taken)"},
        {"game:counter_each('seat')", R"(the name "seat" is taken)"},
        {"game:counter('')", "a name of 1 to 100 bytes"},
        {"for n = 1, 5001 do game:counter_each('n' .. n) end", "at most 10,000"},
    };
    for (const auto& [top, message] : slips) {
        CHECK_CONTAINS(fault_of_declaring(top), "script-error:2: ");
        CHECK_CONTAINS(fault_of_declaring(top), message);
    }
}

TEST_CASE("a slip with a counter says what to write") {
    const std::pair<std::string, std::string> slips[] = {
        {"p.coins = 5 / 2", "a // b rounds down"},
        {"p.coins = ant.width", "the width of Ant is empty"},
        {"p.coins = a:max('value')", "give it a default"},
        {"p.coins = true", "{ start = false }"},
        {"p.coins = '3'", R"(holds a whole number, but was given the text "3")"},
        {"p.coins = 1 // 0.0", "up to 1,000,000,000,000"},
        {"p.coin = 1", R"(did you mean "coins"?)"},
        {"print(p.coin)", R"(did you mean "coins"?)"},
        {"p.life = 1", R"(game:counter_each("life"))"},
        {"p.threat = 1", "it is game.counters.threat"},
        {"game.threat = 1", "it is game.counters.threat"},
        {"print(game.threat)", "it is game.counters.threat"},
        {"print(game.counters.coins)", "as p.coins"},
        {"game:counter('late')", "is called during a game"},
    };
    for (const auto& [body, message] : slips) {
        CHECK_CONTAINS(fault_of_body(body, "game:counter_each('coins') game:counter('threat')"),
                       message);
    }
}
