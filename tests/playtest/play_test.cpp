#include "base/json.hpp"
#include "playtest/coverage/probes.hpp"
#include "playtest/playback.hpp"
#include "playtest/playtest.hpp"
#include "playtest/replay.hpp"
#include "playtest/small_games.hpp"
#include "playtest/tally.hpp"
#include "rules/script_facts.hpp"

#include <cmath>

#include <atomic>

using namespace playproof;
using namespace playproof::playtest;

namespace {

constexpr std::string_view dice_rules = R"(
function play()
  local total = {}
  for _, p in ipairs(game.players) do total[p.seat] = game:roll(p:choose("Die", { 4, 6 })) / 3 end
  game:record("first", total[1])
  game:finish { score = total }
end)";

class ChoiceCounter : public TallyObserver {
public:
    ChoiceCounter(rules::Match& match, Tally& total, std::atomic<int>& choices)
        : TallyObserver(match, total), choices_(choices) {}

    bool watches_decisions() const override { return true; }
    void deciding(rules::Match& match, std::size_t choice) override {
        if (choice < match.decision().count()) ++choices_;
    }

private:
    std::atomic<int>& choices_;
};

} // namespace

TEST_CASE("workers, shards and consecutive plans all give the same tally") {
    const Game game = test::game_with_rules(dice_rules);
    const Plan plan{.player_counts = {3}, .games = 301};
    const Value whole = tally_games(game, plan).at(0).save();

    Plan crowded = plan;
    crowded.player_counts = {2, 3};
    crowded.schedule.jobs = 5;
    CHECK(tally_games(game, crowded).at(1).save() == whole);

    Tally joined(game, 3);
    for (const int number : {3, 1, 2}) {
        Plan part = plan;
        part.schedule.shard = {number, 3};
        const Value saved = parse_json(to_json(tally_games(game, part).at(0).save()));
        merge_sums(joined, Tally::load(Stored(saved), game, 3));
    }
    CHECK(joined.save() == whole);

    Tally continued = tally_games(game, {.player_counts = {3}, .games = 100}).at(0);
    merge_sums(continued,
               tally_games(game, {.player_counts = {3}, .games = 201, .first_game = 100})[0]);
    CHECK(continued.save() == whole);
}

TEST_CASE("an observer of decisions sees each one, of the same games") {
    const Game game = test::game_with_rules(dice_rules);
    const Plan plan{.player_counts = {2}, .games = 100, .schedule = {.jobs = 2}};
    std::atomic<int> choices = 0;
    const std::vector<Tally> runs =
        sum_batches(plan.batches(game), plan.schedule, blank_tallies(game, plan),
                    [&](std::size_t, rules::Match& match, Tally& total) {
                        return std::make_unique<ChoiceCounter>(match, total, choices);
                    });
    CHECK(choices == 200);
    CHECK(runs[0].save() == tally_games(game, plan)[0].save());
}

TEST_CASE("no game begins after the deadline") {
    const Game game = test::game_with_rules(dice_rules);
    const Tally tally =
        tally_games(game, {.player_counts = {2}, .schedule = {.deadline = seconds_from_now(0)}})
            .at(0);
    CHECK(tally.games() == 0);
    CHECK(tally.end == RunEnd::out_of_time);
}

TEST_CASE("endless games end a run at the same game on any number of workers") {
    const Game game = test::game_with_rules(R"(
function play()
  local stuck = game:roll(10) == 1
  while stuck do game.players[1]:choose("Wait", { 1, 2 }) end
  game:finish { winners = {} }
end)");
    const Tally alone = tally_games(game, {.player_counts = {2}}).at(0);
    CHECK(alone.end == RunEnd::too_many_endless);
    CHECK(alone.games() < 400);
    const Tally crowded = tally_games(game, {.player_counts = {2}, .schedule = {.jobs = 4}}).at(0);
    CHECK(crowded.games() == alone.games());
    CHECK(crowded.faults.save() == alone.faults.save());
}

TEST_CASE("shrinking finds the shortest way to a fault, and its replay reproduces") {
    const Game game = test::game_with_rules(R"(
function play()
  local height = 0
  for _ = 1, 200 do
    height = height + game.players[1]:choose("Step", { -1, 0, 1 })
    game:require(height < 12, "nobody climbs that high")
  end
  game:finish { winners = {} }
end)");
    const Tally tally = tally_games(game, {.player_counts = {2}, .games = 20}).at(0);
    const FaultExample& found = tally.faults.all().begin()->second.shortest;
    REQUIRE(found.tape.choices.size() > 20);
    const FaultExample shrunk = shrink(game, 2, found);
    CHECK(shrunk.tape.choices == std::vector<std::uint32_t>(12, 2));
    const Playback playback = play_back(game, record_replay(game, 2, shrunk));
    CHECK(playback.reproduced);
    CHECK(playback.moves == 12);
}

TEST_CASE("what a clean run can claim") {
    CHECK(percent(rarest_excluded(10'000)) == "0.03%");
    CHECK(std::pow(1 - rarest_excluded(50), 50) == doctest::Approx(0.05));
}

TEST_CASE("probes go only where a statement begins, and change no game") {
    const Game game = test::game_with_rules(R"(function play()
  local total =
    game:roll(6)
  local text = [[
one ]] total = total + 1
  while total < 4
  do total = total + game:roll(2) end
  if total == 4 then total = total * 2
  elseif total == 5 then total = total * 3
  else total = total + #text end
  game:finish {
    score = { total, 12 }, ties = "share" }
end)");
    const ProbedRules probes = add_probes(game, {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13});
    CHECK(probes.lines == std::vector{2, 4, 6, 8, 9, 10, 11});
    const Plan plan{.player_counts = {2}, .games = 100};
    const Tally watched = tally_games(probes.game, plan).at(0);
    CHECK(watched.finished() == 100);
    CHECK(watched.seats[0].score == tally_games(game, plan)[0].seats[0].score);
    CHECK(watched.records.size() == 0);
    CHECK(watched.probes.at(8).count() == 100);
    CHECK(watched.probes.at(10).count() < watched.probes.at(9).count());
}
