#include "base/random.hpp"
#include "lab/lottery.hpp"
#include "lab/recording/metric_sums.hpp"

#include <functional>

namespace playproof::lab {
namespace {

constexpr int samples = 400;

/// How many samples give an interval that holds the truth. `draw` gives one game of both sides.
int paired_hits(int games, bool are_shares, double truth,
                const std::function<std::pair<double, double>(Random&)>& draw) {
    Random random(11);
    int hits = 0;
    for (int sample = 0; sample < samples; ++sample) {
        GroupedSum before, after, count;
        for (int game = 0; game < games; ++game) {
            const auto [a, b] = draw(random);
            before.add(game, a);
            after.add(game, b);
            count.add(game, 1);
        }
        const Sample a = Sample(before) / Sample(count), b = Sample(after) / Sample(count);
        const Estimate change =
            estimate_mean(b - a, games, paired_variance(a, b, games, are_shares));
        REQUIRE(change.high - change.low > 1e-6);
        hits += change.low <= truth && truth <= change.high ? 1 : 0;
    }
    return hits;
}

} // namespace

TEST_CASE("a paired interval holds the truth however few pairs differ") {
    for (const int games : {20, 60, 500}) {
        for (const double rate : {0.0, 0.002, 0.01, 0.03, 0.1, 0.3}) {
            CAPTURE(games);
            CAPTURE(rate);
            CHECK(paired_hits(games, true, -rate / 2, [&](Random& random) {
                      const double won = random.below(2);
                      return std::pair(won, random.fraction() < rate ? 0.0 : won);
                  }) >= samples * 0.92);
            CHECK(paired_hits(games, false, rate * 3, [&](Random& random) {
                      const double score = random.below(6);
                      return std::pair(score, score + (random.fraction() < rate ? 3 : 0));
                  }) >= samples * 0.92);
        }
    }
}

TEST_CASE("the mean of a rare record has an interval that holds the truth") {
    Random random(5);
    for (const double rate : {0.003, 0.02, 0.05}) {
        int hits = 0;
        for (int sample = 0; sample < samples; ++sample) {
            MetricSums sums;
            for (int game = 0; game < 100; ++game)
                sums.add(Metric::record, "bust", game, random.fraction() < rate ? 1 : 0);
            const Estimate mean = *estimate_of(sums, Metric::record, "bust");
            hits += mean.low <= rate && rate <= mean.high ? 1 : 0;
        }
        CHECK(hits >= samples * 0.92);
    }
}

TEST_CASE("compare allows for a change that its games did not meet") {
    const test::Folder folder;
    const fs::path game = test::write_rules(folder, 2, R"(function play()
  local winner, upset = game:roll(2), game:roll(100) <= game.options.odds
  game:finish { winners = upset and {} or game.players[winner] }
end)");
    folder.write("small/game.toml", folder.read("small/game.toml") + "[options]\nodds = 0\n");
    for (int seed = 1; seed <= 6; ++seed) {
        const Value json =
            test::run_playproof({"compare", game, "odds=1", "--games", "60", "--bots", "random",
                                 "--seed", std::to_string(seed), "--json"})
                .json();
        int found = 0;
        for (const Value& figure : json["figures"].list()) {
            CHECK(figure["change"]["low"].number() < figure["change"]["high"].number());
            if (figure["figure"] != Value("no-winner")) continue;
            CHECK(figure["change"]["low"].number() < 0.01);
            CHECK(figure["change"]["high"].number() > 0.01);
            ++found;
        }
        CHECK(found == 1);
    }
}

} // namespace playproof::lab
