#include "base/fingerprint.hpp"
#include "bots/series.hpp"

#include <cmath>

using namespace playproof;

namespace {

Game shipped(std::string_view name) {
    return test::load_or_fail(test::repository() / "cards" / name);
}

std::string signature_of(const Game& game, std::string_view bots, int games) {
    rules::Match match(game, game.players.min);
    bots::Lineup lineup(test::bots_or_fail(bots, game), match);
    Fingerprint signature;
    for (int number = 0; number < games; ++number) {
        lineup.play(Random::derive(1, number));
        for (const std::uint32_t choice : match.tape().choices) signature.add(choice);
        for (const std::uint32_t draw : match.tape().draws) signature.add(draw);
        for (const double score : match.result().scores) signature.add(std::to_string(score));
    }
    return signature.hex();
}

} // namespace

TEST_CASE("search never loses tic-tac-toe to random") {
    const Game game = test::example("tic-tac-toe");
    CHECK(test::series(game, "search,random", 6, 1).losses == 0);
    CHECK(test::series(game, "random,search", 14, 2).losses == 0);
}

TEST_CASE("the smallest search takes a sure win over many likely ones") {
    for (const std::string luck :
         {"took or game:roll(10) <= 9", "game:roll(10) <= (took and 10 or 9)"}) {
        const Game game = test::sketch(R"(function play()
          local options = {}
          for i = 1, 30 do options[i] = i end
          local took = game.players[1]:choose("Move", options) == 17
          game:finish { winners = game.players[()" +
                                       luck + R"() and 1 or 2],
                        score = function() return took and 1 or 0 end }
        end)");
        for (const std::string bots : {"search:1", "search:100"}) {
            CHECK(test::series(game, bots, 30).score == doctest::Approx(1));
        }
    }
}

TEST_CASE("a lone player who always wins searches on for a better score") {
    Game game = test::sketch(R"(function play()
      local p, score = game.players[1], 0
      while score < 3 and p:choose("Go on?", { "stop", "go" }) == "go" do score = score + 1 end
      game:finish { score = function() return score end }
    end)");
    game.players = {1, 1};
    CHECK(test::series(game, "search:200", 10).score == doctest::Approx(3));
}

TEST_CASE("greedy reads ten times as much, and no more, of ten times the options") {
    const auto read = [](int options) {
        const Game game = test::sketch(R"(local all, points = {}, { 0, 0 }
          for i = 1, )" + std::to_string(options) +
                                       R"( do all[i] = i end
          game:running_score(function(p) return points[p.seat] end)
          function play()
            for _ = 1, 3 do points[1] = points[1] + game.players[1]:choose("Pick", all) end
            game:finish { score = points }
          end)");
        const test::Series series = test::series(game, "greedy", 2);
        CHECK(series.score > 2.7 * options);
        return series.effort.options;
    };
    CHECK(read(1'000) <= 11 * read(100));
}

TEST_CASE("without a running score, greedy's cost still follows the game's length") {
    const auto thought = [](int rounds) {
        const Game game = test::sketch(R"(local points = { 0, 0 }
          function play()
            for _ = 1, )" + std::to_string(rounds) +
                                       R"( do
              points[1] = points[1] + game.players[1]:choose("Pick", { 1, 3, 2 })
            end
            game:finish { score = points }
          end)");
        const test::Series series = test::series(game, "greedy", 2);
        CHECK(series.score == 3 * rounds);
        return series.effort.thought();
    };
    CHECK(thought(1'900) <= 12 * thought(190));
}

// Each bound is three standard errors or more above what a random player gets.
TEST_CASE("search beats random at Hearts and Goofspiel") {
    const test::Series hearts = test::series(test::example("hearts"), "search:60,random", 60);
    CHECK(hearts.score > 22.1);
    CHECK(hearts.effort.fallbacks * 50 < hearts.effort.decisions);
    CHECK(test::series(test::example("goofspiel"), "search:100,random", 80).win > 0.67);
}

TEST_CASE("search beats random at the shipped games") {
    CHECK(test::series(shipped("carry-me-plz"), "search:40,random", 40).win > 0.56);
    CHECK(test::series(shipped("laventure"), "search:20,random", 40).win > 0.74);
    const Game caddie = shipped("adventure-caddie");
    CHECK(test::series(caddie, "search", 8).losses <= 6);
    CHECK(test::series(caddie, "random", 1000).losses >= 995);
}

TEST_CASE("greedy and search beat random with counters, piles, dice and maps") {
    for (const auto& [name, bots, games] : {std::tuple("deck-builder", "greedy", 12),
                                            {"area-majority", "greedy", 40},
                                            {"area-majority", "search:20", 20},
                                            {"duel", "greedy", 20},
                                            {"duel", "search:20", 20}}) {
        INFO(std::string(name), ": ", std::string(bots));
        const test::Series series =
            test::series(test::example(name), std::string(bots) + ",random", games);
        CHECK(series.win > 0.5 + 1.5 / std::sqrt(games));
        CHECK(series.effort.fallbacks == 0);
    }
}

TEST_CASE("greedy and search give up their own points for more of their partner's") {
    Game game = test::sketch(R"(game:counter_each("points")
      game:running_score(function(p) return p.points end)
      function play()
        local me, partner, rival = table.unpack(game.players)
        game:team("pair", { me, partner })
        game:team("loner", { rival })
        rival.points = 5
        for _ = 1, 2 do
          local gift = me:choose("Give?", { "keep", "give", "waste" })
          if gift == "keep" then me.points = me.points + 1 end
          if gift == "give" then partner.points = partner.points + 3 end
        end
        game:finish { winners = me.points + partner.points > rival.points and { me, partner } or rival }
      end)");
    game.players = {3, 3};
    CHECK(test::series(game, "greedy,random", 10).losses == 0);
    CHECK(test::series(game, "search:100,random", 10).losses == 0);
}

TEST_CASE("a game is the same whether the lineup plays it whole or a decision at a time") {
    const Game game = test::example("hearts");
    rules::Match match(game, 4);
    bots::Lineup lineup(test::bots_or_fail("search:8,greedy,random", game), match);
    lineup.play(3);
    const table::Tape whole = match.tape();
    lineup.play(4);
    lineup.begin(3);
    for (match.start(3); !match.over();) match.choose(lineup.choose());
    CHECK(match.tape().choices == whole.choices);
}

TEST_CASE("a bot may be asked in mid-game, and again after the game was taken back") {
    const Game game = test::example("hearts");
    rules::Match match(game, 4);
    bots::Lineup lineup(test::bots_or_fail("search:8", game), match);
    rules::Snapshot earlier;
    match.start(3);
    for (int decision = 0; decision < 9; ++decision) match.choose(0);
    match.save(earlier);
    for (int attempt = 0; attempt < 2; ++attempt) {
        match.restore(earlier);
        for (int decision = 0; decision < 12; ++decision) match.choose(lineup.choose());
    }
    CHECK(lineup.effort().worlds > 0);
    CHECK(lineup.effort().fallbacks == 0);
}

// Work on speed must leave these alone. A change of them changes what every saved seed plays.
TEST_CASE("seeded games have their signatures") {
    CHECK(signature_of(test::example("hearts"), "random", 200) == "b19f6c724e9eb30b");
    CHECK(signature_of(test::example("goofspiel"), "random", 200) == "42708fef8ec793e8");
    CHECK(signature_of(test::example("pig"), "random", 200) == "5b04543a80cde570");
    CHECK(signature_of(test::example("hearts"), "search:20,greedy,random", 3) ==
          "1f6da1018ea41783");
}

TEST_CASE("random seats that nobody watches play and count as watched ones do") {
    for (const Game& game :
         {test::example("hearts"), test::example("goofspiel"), test::example("pig"),
          shipped("laventure"), shipped("adventure-caddie")}) {
        rules::Match match(game, game.players.max);
        bots::Lineup lineup({}, match);
        const auto figures = [&] {
            std::vector<std::int64_t> all{match.result().forced, match.result().options};
            for (const table::CardUse& use : match.usage().cards) {
                all.insert(all.end(), {use.offered, use.chosen, use.offered_to.count(),
                                       use.chosen_by.count()});
            }
            all.insert(all.end(), match.tape().choices.begin(), match.tape().choices.end());
            return all;
        };
        for (std::uint64_t seed = 1; seed <= 20; ++seed) {
            lineup.play(seed);
            const std::vector<std::int64_t> unwatched = figures();
            lineup.begin(seed);
            for (match.start(seed); !match.over();) match.choose(lineup.choose());
            CHECK(figures() == unwatched);
        }
    }
}
