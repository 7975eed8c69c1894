#include "base/files/read_file.hpp"
#include "bots/seat_data.hpp"
#include "bots/series.hpp"

using namespace playproof;

namespace {

std::string refusal_of(const std::string& bots) {
    Diagnostics diagnostics;
    bots::parse_bots(bots, test::example("pig"), diagnostics);
    CHECK(diagnostics.refused());
    return to_text(diagnostics);
}

test::Series series_with(const Game& game, std::string_view strategy, int games) {
    const test::Folder folder;
    return test::series(game, folder.write("mine.lua", strategy).string() + ",random", games);
}

} // namespace

TEST_CASE("an unknown bot is refused with a hint") {
    CHECK_CONTAINS(refusal_of("serach"), "did you mean \"search\"?");
    CHECK_CONTAINS(refusal_of("random,"), "use random, greedy, search");
    CHECK_CONTAINS(refusal_of("search:0"), "as in search:200");
    CHECK_CONTAINS(refusal_of("greedy:5"), "greedy takes no number");
    CHECK_CONTAINS(refusal_of("random,random,random"), "at most 2 seats");
    CHECK_CONTAINS(refusal_of("absent.lua"), "absent.lua");
    const test::Folder folder;
    CHECK_CONTAINS(refusal_of(folder.write("a.lua", "\nif then").string()), "a.lua:2");
    CHECK_CONTAINS(refusal_of(folder.write("b.lua", "x = 1").string()), "no function named choose");
}

TEST_CASE("the manual's strategy beats random") {
    const std::string page = read_bytes(test::repository() / "docs/bots.md");
    const std::string strategy = test::fenced_blocks(page, "lua").at(0);
    CHECK(series_with(test::example("goofspiel"), strategy, 40).win > 0.9);
}

TEST_CASE("a strategy sees only what its seat sees") {
    const test::Series series = series_with(test::example("kuhn-poker"), R"(
      function choose(decision, view)
        assert(view.me == view.players[1] and view.me.hand[1].rank >= 1)
        for _, card in ipairs { view.players[2].hand[1], view.zones.deck[1] } do
          for field in pairs(card) do assert(field == "hidden") end
        end
        if decision.prompt == "Open" then return "bet" end
      end)",
                                            200);
    CHECK(series.score > 0.2);
}

TEST_CASE("a strategy is given every field that is declared") {
    const Game game = test::sketch(R"(local grid = game:zone("grid", { grid = { 2, 1 } })
      game:zone_each("hand", { seen_by = "owner" })
      function play()
        local p, q, cards = game.players[1], game.players[2], game.box.cards
        q.hand:add(cards[3]) game:zone_on(cards[1]):add(cards[2]) grid:place(cards[1], { 2, 1 })
        game.tokens.coin:put(p, 2) game.tokens.coin:put(grid[1]) game:round()
        game:finish { winners = p:may("Take", grid) and p or q }
      end)");
    const std::string strategy = R"(function choose(decision, view)
      local take, pass, ant = decision.options[1], decision.options[2], view.zones.grid[1]
      assert(decision.prompt == "Take" and view.round == 1 and view.options.size == 2)
      assert(take.number == 1 and take.label == "Ant" and take.value.kind == "bug" and pass.pass)
      assert(view.me.seat == 1 and view.me.tokens.coin == 2 and view.players[2].hand[1].hidden)
      assert(ant.id == "ant" and ant.deck == "cards" and ant.tokens.coin == 1)
      assert(ant.spot.x == 2 and ant.carries[1].name == "Bee")
      return take
    end)";
    CHECK(series_with(game, strategy, 1).win == 1);
    const std::string tried =
        strategy + read_bytes(test::repository() / "tests/bots/view_test.cpp");
    const script::Declarations rows = bots::strategy_topic().rows;
    for (const script::Declaration& row : rows) {
        if (row.owner.empty() || row.name[0] == '[') continue;
        const std::string use = row.text[row.owner.size()] + std::string(row.name);
        CHECK_MESSAGE(tried.find(use) != std::string::npos, use);
    }
}

TEST_CASE("a mistake in a strategy stops the run, at its line") {
    const auto mistake_in = [](std::string_view body) {
        try {
            series_with(test::example("pig"), "\nfunction choose() " + std::string(body) + " end",
                        1);
        } catch (const Failure& failure) {
            return to_text(failure.diagnostic());
        }
        return std::string();
    };
    CHECK_CONTAINS(mistake_in("return game.players"), "nothing is named \"game\"");
    CHECK_CONTAINS(mistake_in("return 'fly'"), "its label: roll or stop");
    CHECK_CONTAINS(mistake_in("return 3"), "mine.lua:2");
    CHECK_CONTAINS(mistake_in("while true do end"), "still running");
}

TEST_CASE("a number that could be an option's value or its place is refused") {
    const Game game = test::sketch("function play() game.players[1]:choose('Bid', { 0, 1, 2 }) "
                                   "game:finish { winners = {} } end");
    CHECK_THROWS_WITH_AS(series_with(game, "function choose() return 2 end", 1),
                         doctest::Contains("the value of option 3"), Failure);
}

TEST_CASE("a strategy is given what follows its name, and can require modules") {
    const Game game = test::sketch("function play() local p = game.players[1] game:finish { "
                                   "winners = p:choose('Say', { 'a', 'b c' }) == 'b c' and p or {} "
                                   "} end");
    const test::Folder folder;
    folder.write("words.lua", "return { first = function() return parameters[1] end,\n"
                              "broken = function() return nil + 1 end }");
    const std::string file = folder.write("say.lua", R"(local words = require "words"
      function choose()
        if parameters[2] == 3 and parameters[3] == true then words.broken() end
        return words.first() or "a"
      end)");
    CHECK(test::series(game, file, 3).win == 0);
    CHECK(test::series(game, file + ":b c", 3).win == doctest::Approx(1));
    try {
        test::series(game, file + ":a:3:true", 1);
        FAIL("the module's mistake was not met");
    } catch (const Failure& failure) {
        CHECK_CONTAINS(to_text(failure.diagnostic()), "words.lua:2");
    }
    CHECK_CONTAINS(refusal_of(file + ":"), "empty parameter");
    CHECK_CONTAINS(refusal_of(folder.write("c.lua", "function choose() end").string() + ":Scribe"),
                   "reads no parameters");
    CHECK_CONTAINS(refusal_of(folder.write("d.lua", "require 'gone' function choose() end")),
                   "gone.lua");
}

TEST_CASE("a strategy's top level draws afresh in every game") {
    const Game game = test::sketch("function play() local p = game.players[1] game:finish { "
                                   "winners = p:choose('Who', game.players) } end");
    const double win =
        series_with(game, "local seat = math.random(2) function choose() return seat end", 100).win;
    CHECK(std::abs(win - 0.5) < 0.2);
}
