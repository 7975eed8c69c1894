#include "base/read_file.hpp"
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
