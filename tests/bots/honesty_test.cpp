#include "bots/guessing.hpp"

using namespace playproof;
using test::guessing_game;

namespace {

constexpr int guesses = 300;
/// Four standard errors of a share near a third, or a half, in that many games.
constexpr double guess_noise = 0.115;

void check_guessing(const std::vector<std::string>& hidings, double expected) {
    for (const std::string& hide : hidings) {
        const Game game = guessing_game(hide);
        for (const std::string bots : {"search:40,random", "greedy,random"}) {
            INFO(bots, ": ", hide);
            const test::Series series = test::series(game, bots, expected == 1 ? 40 : guesses);
            CHECK(std::abs(series.win - expected) < (expected == 1 ? 1e-9 : guess_noise));
            CHECK(series.effort.fallbacks == 0);
        }
    }
}

} // namespace

TEST_CASE("a guess at one of three stays at a third, though the script has copied the answer") {
    check_guessing({"secret = shuffled():deal(vault).value", "secret = shuffled():top().value",
                    "secret = shuffled():deal(rival.hand).value",
                    "cards:shuffle() secret = cards:deal(vault).value",
                    "local card = game:pick(cards) vault:add(card) secret = card.value",
                    "secret = game:roll(3, { seen_by = 'nobody' })",
                    "secret = game:roll(3, { seen_by = rival })", "secret = math.random(3)",
                    "secret = rival:choose('Hide', { 1, 2, 3 }, { secret = true })",
                    "open:add(cards) secret = rival:choose('Hide', open, { secret = true }).value",
                    ("rival.hand:add(cards) secret = rival:choose('Hide', rival.hand).value "
                     "game:show(rival.hand)"),
                    "open:add(cards) pile:add(open) pile:shuffle() secret = pile[2].value",
                    "secret = shuffled():top().value pile:shuffle() open:add(pile)",
                    "secret = 2 guess = me:choose('Pick blind', shuffled()).value"},
                   1.0 / 3);
}

TEST_CASE("the later seat of a simultaneous choice cannot see the earlier one's") {
    const Game game = test::sketch(R"(function play()
      local said = game:choose_all("Say", { 1, 2, 3 })
      game:finish { winners = game.players[said[1] == said[2] and 2 or 1] }
    end)");
    CHECK(std::abs(test::series(game, "random,search:40", guesses, 2).win - 1.0 / 3) < guess_noise);
}

TEST_CASE("the guess is always right when the seat can see or deduce the answer") {
    check_guessing(
        {"secret = shuffled():deal(open).value",
         "secret = shuffled():deal(vault).value game:show(vault, me)",
         "secret = shuffled():deal(vault).value pile:deal(me.hand, 2)",
         "secret = shuffled():deal(open).value vault:add(open) vault:shuffle()",
         "secret = game:roll(3, { seen_by = me })",
         "secret = game:roll(3, { seen_by = 'nobody' }) game.tokens.coin:put(rival, secret)",
         "secret = rival:choose('Say', { 1, 2, 3 })",
         "secret = game:choose_all('Say', { 1, 2, 3 })[2]",
         "secret = rival:choose('Hide', { 1, 2, 3 }, { secret = true }) game:log(secret % 3)",
         ("for _ = 1, 25 do secret = rival:choose('Hide', { 1, 2, 3 }, { secret = true }) "
          "game:log(secret) rival:choose('Wait', { 'on' }) end")},
        1);
}

TEST_CASE("a card that enters a hidden hand mixes with it") {
    // Seeing one of two cards played says nothing of whether it was the first to be dealt.
    const Game game = guessing_game(R"(
      local first = shuffled():deal(rival.hand) pile:deal(rival.hand)
      local played = rival:choose("Play", rival.hand) open:add(played)
      secret = played == first and 1 or 2)");
    CHECK(std::abs(test::series(game, "search:40,random", guesses).win - 0.5) < guess_noise);
}

TEST_CASE("when no world fits, a bot knows no more than its seat does, and that is counted") {
    const Game game = guessing_game(
        "game:log(game:roll(1000000, { seen_by = 'nobody' })) secret = shuffled():top().value");
    for (const std::string bots : {"search:10,random", "greedy,random"}) {
        const test::Series series = test::series(game, bots, guesses / 2);
        CHECK(series.effort.fallbacks == guesses / 2);
        CHECK(std::abs(series.win - 1.0 / 3) < guess_noise * 1.4);
    }
}

TEST_CASE("what is revealed afterwards keeps a long run of guesses honest, at a linear cost") {
    const auto guessed = [](const std::string& reveal, int rounds) {
        return test::series(test::sketch(R"(
          local pile, hits = game:zone("pile", { seen_by = "nobody" }), 0
          game:running_score(function(p) return p.seat == 1 and hits or 0 end)
          function play()
            pile:add(game.box.cards)
            for _ = 1, )" + std::to_string(rounds) +
                                         R"( do
              pile:shuffle()
              local secret = pile:top().value
              if game.players[1]:choose("Guess", { 1, 2, 3 }) == secret then hits = hits + 1 end
              )" + reveal + R"(
            end
            game:finish { score = function(p) return p.seat == 1 and hits or 0 end }
          end)"),
                            "greedy,random", 3);
    };
    for (const std::string reveal : {"game:log('It was', secret)", "game:show(pile:top())"}) {
        INFO(reveal);
        const test::Series brief = guessed(reveal, 100), lengthy = guessed(reveal, 1000);
        CHECK(lengthy.effort.fallbacks == 0);
        CHECK(std::abs(lengthy.score / 1000 - 1.0 / 3) < 0.045);
        CHECK(lengthy.effort.thought() < 12 * brief.effort.thought());
    }
}

TEST_CASE("a fault in an imagined game is no finding") {
    const Game game = test::sketch(R"(function play()
      local p = game.players[1]
      if p:choose("Go", { "safe", "broken" }) == "broken" then game:undefined("imagined") end
      game:finish { winners = p }
    end)");
    CHECK(test::series(game, "search:20", 10).win == doctest::Approx(1));
}

TEST_CASE("counters, teams and passed cards give away only what the seat sees") {
    const std::string roll = "secret = game:roll(3, { seen_by = 'nobody' }) ";
    const std::string team = "game:team(({ 'a', 'b', 'c' })[secret], ";
    check_guessing({roll + "game.counters.plot = secret", roll + "rival.bid = secret",
                    roll + team + "{ rival }, { seen_by = 'members' })",
                    roll + "rival:tag('role ' .. secret, { group = 'role' })",
                    ("secret = shuffled():deal(rival.hand).value game:pass('hand', 'left', { "
                     "players = { rival } })")},
                   1.0 / 3);
    check_guessing({roll + "me.bid = secret", roll + "me.bid = secret me.bid = 0",
                    roll + team + "{ rival })", roll + team + "{ me }, { seen_by = 'nobody' })",
                    "secret = shuffled():deal(rival.hand).value game:pass('hand', 'left')",
                    "secret = shuffled():deal(vault).value supply:add(pile)"},
                   1);
}

TEST_CASE("piles, dice and spaces give away only what the seat sees") {
    const std::string roll = "secret = game:roll(3, { seen_by = 'nobody' }) ";
    const std::string runes = "pile:add(game.box.runes) pile:shuffle() ";
    check_guessing({runes + "secret = pile:deal(closed).value",
                    "closed:add(game.box.runes) closed:shuffle() secret = closed:tops()[1].value",
                    "secret = game.dice.three:roll(1, { seen_by = rival })[1].value"},
                   1.0 / 3);
    check_guessing({runes + "secret = pile:deal(topped).value",
                    "topped:add(game.box.runes) topped:shuffle() secret = topped:tops()[1].value",
                    "secret = game.dice.three:roll(1, { seen_by = me })[1].value",
                    roll + "isle.spaces[secret]:add(game.box.spare_pawns[1])",
                    roll + "game.tokens.coin:put(isle.spaces[secret])"},
                   1);
}

TEST_CASE("a member of a hidden team does not learn that someone has joined it") {
    const Game game = guessing_game(R"(
      game:team("cult", { me }, { seen_by = "nobody" })
      secret = game:roll(2, { seen_by = "nobody" })
      if secret == 2 then game:team("cult", { me, rival }, { seen_by = "nobody" }) end
      guess = me:choose("Guess", { 1, 2 })
      game:team("cult", { me }, { seen_by = "nobody" }))");
    CHECK(std::abs(test::series(game, "search:40,random", guesses).win - 0.5) < guess_noise);
}

TEST_CASE("a world is found though a rival is offered only one of their copies") {
    const Game game = test::sketch(R"(
      local pile, open = game:zone("pile", { seen_by = "nobody" }), game:zone("open")
      game:zone_each("hand", { seen_by = "owner" })
      function play()
        local me, rival = game.players[1], game.players[2]
        open:add { game.box.cards, game.box.spare_pawns }
        for _ = 1, 12 do
          pile:add { open, rival.hand } pile:shuffle() pile:deal(rival.hand, 5)
          open:add(rival:choose_many("Play", rival.hand, { min = 3, max = 3, distinct = true }))
          me:choose("Wait", { 1, 2 })
        end
        game:finish { winners = {} }
      end)");
    const bots::BotEffort effort = test::series(game, "greedy,random", 10).effort;
    CHECK(effort.worlds == 120);
    CHECK(effort.fallbacks == 0);
}
