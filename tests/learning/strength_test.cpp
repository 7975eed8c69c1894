#include "training/trained.hpp"

// Seeded versions of bench/bots, most of them with a part of a default training.

using namespace playproof;

namespace {

/// The first bot's wins over both seats.
double wins_of(const Game& game, const std::string& bot, const std::string& rival, int games,
               const bots::ModelPtr& model) {
    return (test::series(game, bot + "," + rival, games / 2, 1, model).win +
            test::series(game, rival + "," + bot, games / 2, 2, model).win) /
           2;
}

std::string hold_at_twenty(const test::Folder& folder) {
    return folder
        .write("hold.lua", R"(
      function choose(_, view) return view.me.at_stake >= 20 and "stop" or "roll" end)")
        .string();
}

} // namespace

TEST_CASE("learned beats big money at the deck-builder, also with a draw-3 card") {
    Game game = test::example("deck-builder");
    game.players = {2, 2};
    const bots::ModelPtr model = test::trained(game, 16'000, 1, 2);
    CHECK(wins_of(game, "learned", "buy.lua", 400, model) >= 0.75);
    CHECK(wins_of(game, "learned", "buy.lua:Scribe", 400, model) >= 0.6);
}

TEST_CASE("learned wins nearly half its games of Hearts against three random players") {
    const Game game = test::example("hearts");
    CHECK(test::series(game, "learned,random", 2'000, 1, test::trained(game, 40'000, 1, 2)).win >=
          0.45);
}

TEST_CASE("learned holds its own at Pig against holding at 20") {
    const test::Folder folder;
    const Game game = test::example("pig");
    CHECK(wins_of(game, "learned", hold_at_twenty(folder), 6'000, test::trained(game, 15'000)) >=
          0.48);
}

TEST_CASE("it learns a script that keeps its numbers in variables") {
    // The game is Pig, and the second player holds at 20.
    const Game game = test::sketch(R"(function play()
      local totals, seat = { 0, 0 }, game:roll(2)
      repeat
        seat = 3 - seat
        local turn = 0
        repeat
          local die = game:roll(6)
          turn = die == 1 and 0 or turn + die
          local moves = seat == 1 and { "roll", "stop" } or { turn >= 20 and "stop" or "roll" }
        until die == 1 or totals[seat] + turn >= 100 or game.players[seat]:choose("Go on?", moves) == "stop"
        totals[seat] = totals[seat] + turn
      until totals[seat] >= 100
      game:finish { score = totals }
    end)");
    CHECK(test::series(game, "random", 2'000).win < 0.3);
    CHECK(test::series(game, "learned", 4'000, 1, test::trained(game, 80'000, 1, 2)).win >= 0.43);
}

TEST_CASE("learned and expert win Adventure Caddie") {
    Game game = test::load_or_fail(test::repository() / "cards/adventure-caddie");
    game.players = {3, 3};
    const bots::ModelPtr model = test::trained(game, 9'000, 1, 2);
    CHECK(test::series(game, "learned", 200, 1, model).losses <= 140);
    CHECK(test::series(game, "expert:30", 20, 1, model).losses <= 10);
}

TEST_CASE("expert beats search at the duel, and never loses tic-tac-toe") {
    const Game duel = test::example("duel");
    CHECK(wins_of(duel, "expert:30", "search:30", 40, test::trained(duel, 15'000, 1, 2)) > 0.6);
    const Game board = test::example("tic-tac-toe");
    const bots::ModelPtr model = test::trained(board, 30'000);
    CHECK(test::series(board, "expert,search", 6, 1, model).losses == 0);
    CHECK(test::series(board, "search,expert", 6, 2, model).losses == 0);
}
