#include "lab/balance.hpp"
#include "lab/compare.hpp"
#include "lab/lottery.hpp"

#include <algorithm>

namespace playproof::lab {
namespace {

Balance assess(const Game& game, BalanceRequest request) {
    if (request.casting.bots.empty()) request.casting.bots = {bots::BotSpec()};
    if (!request.ladder) request.ladder.emplace();
    const Forecast forecast(game, {game.players.min}, request.seed, 1);
    BalancePlan plan = plan_balance(forecast, request);
    for (Experiment& experiment : plan.experiments) {
        experiment.watch.probed_games = std::min<std::int64_t>(experiment.watch.probed_games, 20);
    }
    return assess_balance(game, plan, run_experiments(plan.experiments, {}));
}

const Conclusion* concluded(const Balance& balance, std::string_view code) {
    const auto found = std::ranges::find(balance.conclusions, code, &Conclusion::code);
    return found == balance.conclusions.end() ? nullptr : &*found;
}

Game lottery_with(const test::Folder& folder, Value::Map settings) {
    return test::load_or_fail(test::write_lottery(folder), {.settings = std::move(settings)});
}

} // namespace

TEST_CASE("a symmetric game raises false alarms no more often than stated") {
    const test::Folder folder;
    const Game game = lottery_with(folder, {});
    constexpr int seeds = 200;
    int alarms = 0;
    int uncorrected = 0;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        const Balance balance = assess(game, {.games = 200, .seed = seed});
        REQUIRE(balance.comparisons >= 20);
        alarms += std::ranges::any_of(balance.figures.all(), &BalanceFigure::holds) ? 1 : 0;
        const auto looks_odd = [](const BalanceFigure& figure) {
            return figure.test && figure.test->p < 0.05;
        };
        uncorrected += std::ranges::any_of(balance.figures.all(), looks_odd) ? 1 : 0;
    }
    MESSAGE(alarms, " false alarms in ", seeds, " reports; ", uncorrected,
            " without the correction");
    CHECK(alarms <= seeds * false_alarm_rate);
    CHECK(uncorrected > seeds / 4);
}

TEST_CASE("a planted overpowered card and a planted first-seat advantage are both named") {
    const test::Folder folder;
    const Game game = lottery_with(folder, {{"beasts/elk.value", 6}, {"head_start", 1}});
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        const Balance balance = assess(game, {.games = 2'000, .seed = seed});
        const Conclusion* card = concluded(balance, "dominant-card");
        REQUIRE(card);
        CHECK(card->cards == std::vector<std::string>{"beasts/elk"});
        CHECK(card->headline == "Elk is dominant");
        CHECK_CONTAINS(card->evidence, "Choosing Elk");
        REQUIRE(concluded(balance, "seat-advantage"));
        CHECK(concluded(balance, "seat-advantage")->headline == "Seat 1 is favoured");
    }
}

TEST_CASE("turn order is judged over all player counts together too") {
    const test::Folder folder;
    const Game game = lottery_with(folder, {{"head_start", 1}});
    const Forecast forecast(game, {2, 3, 4}, 1, 1);
    const BalancePlan plan = plan_balance(forecast, {{{bots::BotSpec()}}, Bots(), 600});
    const Balance balance = assess_balance(game, plan, run_experiments(plan.experiments, {}));
    const BalanceFigure* first = balance.overall_figure(Metric::seat_win, "1");
    REQUIRE(first);
    CHECK(first->estimate.games == 1'800);
    CHECK(*first->expected == doctest::Approx((1.0 / 2 + 1.0 / 3 + 1.0 / 4) / 3));
    CHECK(first->holds());
}

TEST_CASE("a plan is fitted to the experiments that shards hold") {
    const test::Folder folder;
    const Game game = lottery_with(folder, {});
    const Forecast forecast(game, {3}, 1, 1);
    REQUIRE(plan_balance(forecast, {}).experiments.size() == 7);
    // Main games and random games, then a ladder of three, two or one rungs.
    for (const std::size_t played : {5, 4, 3}) {
        const BalancePlan plan = plan_balance(forecast, {.experiments_played = played});
        CHECK(plan.experiments.size() == played);
        CHECK(plan.first_rung == 2);
    }
    CHECK(name_of(plan_balance(forecast, {.ladder = Bots(), .experiments_played = 1}).bots) ==
          "random");
}

TEST_CASE("a card that good play never picks is dead, and skill is seen to matter") {
    const test::Folder folder;
    const Game game = lottery_with(folder, {{"beasts/hen.value", -9}});
    const Balance balance =
        assess(game, {.casting = {{greedy_bot()}}, .ladder = Bots{greedy_bot()}, .games = 600});
    REQUIRE(concluded(balance, "dead-card"));
    CHECK(concluded(balance, "dead-card")->cards == std::vector<std::string>{"beasts/hen"});
    CHECK(concluded(balance, "skill-matters"));
}

TEST_CASE(
    "a trophy that the winner is handed is called a correlation, and its choice has no effect") {
    const test::Folder folder;
    test::write_lottery(folder);
    folder.write("lottery/rules.lua", R"(
game:zone_each("shelf")
function play()
  local winner, beasts = game:pick(game.players), game.box.beasts
  winner.shelf:add(beasts:find("name", "Cat"))
  for _, p in ipairs(game.players) do p.shelf:add(p:choose("Take", beasts:except("name", "Cat"))) end
  game:finish { winners = winner }
end)");
    const Game game = test::load_or_fail(folder / "lottery");
    const Balance balance = assess(game, {.games = 500});
    REQUIRE(concluded(balance, "dominant-card"));
    CHECK_CONTAINS(concluded(balance, "dominant-card")->evidence, "only a correlation");
    CHECK(std::ranges::none_of(balance.figures.select(Metric::card_choice_effect),
                               &BalanceFigure::holds));
}

TEST_CASE("a penalty that somebody must take is avoided, not dead") {
    const test::Folder folder;
    test::write_lottery(folder);
    folder.write("lottery/rules.lua", R"(
local row = game:zone("row")
game:zone_each("taken")
local function points(p) return p.taken:sum("value") end
game:running_score(points)
function play()
  for _, name in ipairs { "Bee", "Cat", "Hen" } do row:add(game.box.beasts:find("name", name)) end
  for _, p in ipairs(game.players) do p.taken:add(p:choose("Take", row)) end
  game:finish { score = points, ties = "share" }
end)");
    const Game game =
        test::load_or_fail(folder / "lottery", {.settings = {{"beasts/hen.value", -1}}});
    const Balance balance = assess(game, {.casting = {{greedy_bot()}}, .games = 300});
    CHECK(concluded(balance, "avoided-card"));
    CHECK_FALSE(concluded(balance, "dead-card"));
}

TEST_CASE("forced decisions, and those that make no difference, are counted") {
    const test::Folder folder;
    const Game game = test::load_or_fail(test::write_rules(folder, 2, R"(
function play()
  local p = game.players[1]
  p:choose("Begin", { "yes" })
  p:choose("Hat", { "red", "blue", "none" })
  local bonus = p:choose("Bonus", { 0, 1 })
  p:choose("Coat", { "long", "short" })
  game:finish { score = { game:roll(6) + bonus, game:roll(6) }, ties = "share" }
end)"));
    const Balance balance = assess(game, {.games = 100});
    CHECK(balance.overall_figure(Metric::forced)->estimate.value == 0.25);
    CHECK(balance.overall_figure(Metric::no_difference)->estimate.value ==
          doctest::Approx(2.0 / 3));
}

TEST_CASE("a leader who only pulls ahead runs away, and one who leads by luck does not") {
    const test::Folder folder;
    const auto race = [&](int bonus) {
        return test::load_or_fail(test::write_rules(folder, 2,
                                                    fmt::format(R"(
local points = {{ 0, 0 }}
game:running_score(function(p) return points[p.seat] end)
function play()
  for _ = 1, 10 do
    game:round()
    game.players[1]:choose("Roll", {{ "go" }})
    local leader = points[1] > points[2] and 1 or points[2] > points[1] and 2
    for seat = 1, 2 do points[seat] = points[seat] + game:roll(6) + (seat == leader and {} or 0) end
  end
  game:finish {{ score = points, ties = "random" }}
end)",
                                                                bonus)));
    };
    const Game rich_get_richer = race(6);
    const Balance runaway = assess(rich_get_richer, {.games = 400});
    CHECK(concluded(runaway, "runaway-leader"));
    CHECK(runaway.overall_figure(Metric::lead_changes)->estimate.value == 0);
    const Game luck = race(0);
    const Balance open = assess(luck, {.games = 1'000});
    CHECK(concluded(open, "open-race"));
    CHECK(open.overall_figure(Metric::leader_wins, "50")->estimate.value ==
          doctest::Approx(0.76).epsilon(0.025));
}

TEST_CASE("a co-operative game has a win rate, and a ladder of whole tables") {
    const test::Folder folder;
    const Game game = test::load_or_fail(test::write_rules(folder, 2, R"(
function play()
  local dice = game.players[1]:choose("Push", { 0, 2 }) + game:roll(4)
  game:finish { winners = dice > 3 and game.players or {} }
end)"));
    const Balance balance = assess(game, {.ladder = Bots{search_bot(100)}, .games = 10'000});
    CHECK(balance.cooperative);
    const Estimate rate = balance.overall_figure(Metric::win_rate)->estimate;
    CHECK(std::abs(rate.value - 0.5) < 0.02);
    CHECK(balance.figures.select(Metric::seat_win).empty());
    CHECK(balance.figures.find(Metric::bot_win, 2, "search:100", "the game")->estimate.value >
          0.68);
    CHECK(concluded(balance, "skill-matters"));
}

TEST_CASE("compare raises false alarms no more often than stated") {
    const test::Folder folder;
    const Game one = lottery_with(folder, {});
    // The same game with other luck.
    std::string rules = folder.read("lottery/rules.lua");
    rules.insert(rules.find("pile:add"), "game:roll(6) ");
    folder.write("lottery/rules.lua", rules);
    const Game other = test::load_or_fail(folder / "lottery");
    CompareRequest request{{{{"a", &one}, {"b", &other}}}, {3}, {}, 150};
    const auto forecasts = forecast_sides(request, 1);
    constexpr int seeds = 200;
    int alarms = 0;
    for (request.seed = 1; request.seed <= seeds; ++request.seed) {
        Diagnostics diagnostics;
        const Comparison comparison =
            compare(request, forecasts, {bots::BotSpec()}, {}, diagnostics);
        const auto holds = [](const Change& change) { return change.test.holds; };
        alarms += std::ranges::any_of(comparison.changes, holds) ? 1 : 0;
    }
    MESSAGE(alarms, " false alarms in ", seeds, " comparisons");
    CHECK(alarms <= seeds * false_alarm_rate);
}

} // namespace playproof::lab
