#include "base/json.hpp"
#include "base/random.hpp"
#include "lab/estimate.hpp"
#include "lab/recording/metric_sums.hpp"
#include "support/support.hpp"

#include <cmath>

namespace playproof::lab {

using doctest::Approx;

TEST_CASE("Student's tail matches the printed tables") {
    CHECK(student_tail(12.706, 1) == Approx(0.05).epsilon(0.0001));
    CHECK(student_tail(4.303, 2) == Approx(0.05).epsilon(0.0001));
    CHECK(student_tail(2.571, 5) == Approx(0.05).epsilon(0.0001));
    CHECK(student_tail(3.169, 10) == Approx(0.01).epsilon(0.0001));
    CHECK(student_tail(3.460, 60) == Approx(0.001).epsilon(0.00001));
    CHECK(student_tail(0, 7) == 1);
}

TEST_CASE("a few games give the textbook intervals") {
    MetricSums sums;
    for (int game = 0; game < 10; ++game) {
        sums.add(Metric::rounds, {}, game, game + 1);
        sums.add(Metric::win_rate, {}, game, game < 8 ? 1 : 0);
        sums.add(Metric::no_winner, {}, game, 0);
    }
    CHECK(to_text(*estimate_of(sums, Metric::rounds), FigureUnit::number) == "5.50 (3.33 to 7.67)");
    CHECK(to_text(*estimate_of(sums, Metric::win_rate), FigureUnit::share) ==
          "80.0% (49.0% to 94.3%)");
    CHECK(to_text(*estimate_of(sums, Metric::no_winner), FigureUnit::share) == "0% (0% to 27.8%)");
    CHECK_FALSE(estimate_of(sums, Metric::score));
}

TEST_CASE("intervals hold the truth 95% of the time, also when a game's trials go together") {
    Random random(7);
    constexpr int runs = 600;
    int means = 0;
    int shares = 0;
    int gaps = 0;
    for (int run = 0; run < runs; ++run) {
        MetricSums sums;
        for (int game = 0; game < 300; ++game) {
            sums.add(Metric::rounds, {}, game, random.below(6) + 1);
            sums.add(Metric::forced, {}, game, random.below(4) == 0 ? 10 : 0, 10);
            const auto winner = random.below(5) + 1;
            for (std::uint32_t seat = 1; seat <= 5; ++seat) {
                sums.add(Metric::seat_win, std::to_string(seat), game, seat == winner ? 1 : 0);
            }
        }
        const auto holds = [&](Metric metric, double truth) {
            const Estimate estimate = *estimate_of(sums, metric);
            return estimate.low <= truth && truth <= estimate.high ? 1 : 0;
        };
        means += holds(Metric::rounds, 3.5);
        shares += holds(Metric::forced, 0.25);
        gaps += holds(Metric::seat_gap, 0);
    }
    for (const int held : {means, shares, gaps}) {
        CHECK(held > runs * 0.925);
        CHECK(held < runs * 0.98);
    }
}

TEST_CASE("ledgers merge to the same bytes in any order, and through JSON") {
    Random random(3);
    MetricSums whole;
    std::array<MetricSums, 3> parts;
    for (int game = 0; game < 500; ++game) {
        const double score = (random.fraction() - 0.5) * 1e11;
        for (MetricSums* sums : {&whole, &parts[random.below(3)]}) {
            sums->add(Metric::record, "debt", game, score, 1.0 / 3);
            sums->count(HistogramOf::scores, score);
        }
    }
    MetricSums merged;
    for (const int at : {2, 0, 1}) {
        const Value saved = parse_json(to_json(parts[at].save()));
        merged.merge(MetricSums::load(Stored(saved)));
    }
    CHECK(to_json(merged.save()) == to_json(whole.save()));
    const Value damaged = "1 2 x";
    CHECK_THROWS_AS(GroupedSum::load(Stored(damaged)), Damaged);
}

TEST_CASE("each topic has its part of the false alarms, shared by Holm's method") {
    std::array seats{Significance{0.012}, Significance{0.024}};
    std::array cards{Significance{0.009}, Significance{0.001}, Significance{0.5},
                     Significance{0.0091}};
    Claims claims;
    for (Significance& each : seats) claims.add("seats", each);
    for (Significance& each : cards) claims.add("cards", each);
    CHECK(claims.settle() == 6);
    CHECK((seats[0].holds && seats[1].holds && cards[1].holds));
    CHECK_FALSE((cards[0].holds || cards[2].holds || cards[3].holds));
}

TEST_CASE("a handful of games proves nothing, however one-sided") {
    MetricSums sums;
    for (int game = 0; game < fewest_games_to_test - 1; ++game)
        sums.add(Metric::win_rate, {}, game, 1);
    CHECK(sums.read(Metric::win_rate).p_against(0.5) == 1);
    for (int game = 19; game < 40; ++game) sums.add(Metric::win_rate, {}, game, 1);
    CHECK(sums.read(Metric::win_rate).p_against(0.5) < 1e-6);
    CHECK(sums.read(Metric::win_rate).p_against(0.95) > 0.1);
}

} // namespace playproof::lab
