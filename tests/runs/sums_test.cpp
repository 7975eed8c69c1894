#include "base/json.hpp"
#include "base/random.hpp"
#include "runs/cutoff.hpp"
#include "runs/number_text.hpp"
#include "runs/shard.hpp"
#include "runs/sums.hpp"
#include "runs/time_limit.hpp"
#include "support/support.hpp"

#include <array>
#include <cmath>

using namespace playproof;
using namespace playproof::runs;

TEST_CASE("a measure gives the mean, spread and range") {
    Moments measure;
    CHECK(measure.summary()["mean"].is_nothing());
    for (const double value : {2, 4, 4, 4, 5, 5, 7, 9}) measure.add(value);
    CHECK(to_json(measure.summary(), JsonStyle::compact) ==
          R"({"mean":5.0,"sd":2.0,"min":2,"max":9})");
}

TEST_CASE("a measure weighs histories by their probability") {
    Moments measure;
    measure.add(2, 0.75);
    measure.add(3, 0.25);
    CHECK(measure.mean() == 2.25);
    CHECK(measure.sd() == doctest::Approx(0.433013));
}

TEST_CASE("a sum loses nothing to rounding") {
    ExactSum sum;
    for (const double term : {1e300, 0.25, 3.0, -1e300}) sum.add(term);
    CHECK(sum.total() == 3.25);
}

TEST_CASE("measures merge exactly in any order and grouping, also through JSON") {
    Random random(7);
    for (int trial = 0; trial < 50; ++trial) {
        Moments whole;
        std::array<Moments, 5> parts;
        for (int game = 0; game < 200; ++game) {
            const double scale = std::pow(10.0, static_cast<double>(random.below(24)) - 6);
            double value = (random.fraction() - 0.5) * scale;
            if (random.below(2) == 0) value = std::round(value);
            whole.add(value);
            parts.at(random.below(parts.size())).add(value);
        }
        Moments merged;
        for (const std::size_t part : {3, 0, 4, 2, 1}) {
            const Value saved = parse_json(to_json(parts.at(part).save()));
            merged.merge(Moments::load(Stored(saved)));
        }
        REQUIRE(merged == whole);
        REQUIRE(to_json(merged.summary()) == to_json(whole.summary()));
    }
}

TEST_CASE("a distribution finds what covers a share of games") {
    Distribution need;
    for (int game = 0; game < 1'997; ++game) need.add(20);
    for (const int rare : {27, 30, 31}) need.add(rare);
    CHECK(need.covering(0.5) == 20);
    CHECK(need.covering(0.999) == 27);
    CHECK(need.covering(1) == 31);
    const Value saved = save_sums(need);
    Distribution loaded;
    load_sums(Stored(saved), loaded);
    CHECK(loaded == need);
}

TEST_CASE("endless new names keep memory flat, whatever their order") {
    NamedSums<Moments> rising;
    NamedSums<Moments> falling;
    for (int name = 0; name < 5'000; ++name) {
        rising[std::to_string(name)].add(name);
        falling[std::to_string(4'999 - name)].add(4'999 - name);
    }
    CHECK(rising.size() == NamedSums<Moments>::most_names);
    CHECK(rising.save() == falling.save());
}

TEST_CASE("a stored whole number may have been written with a point") {
    const Value json = parse_json("[2.0, 2.5]");
    CHECK(Stored(json[0]).whole() == 2);
    CHECK_THROWS_AS(Stored(json[1]).whole(), Damaged);
}

TEST_CASE("a percentage is 0 or 100 only when it is") {
    CHECK(percent(0) == "0%");
    CHECK(percent(1) == "100%");
    CHECK(percent(0.25) == "25%");
    CHECK(percent(0.0525) == "5.2%");
    CHECK(percent(0.096) == "9.6%");
    CHECK(percent(0.999) == "99.9%");
    CHECK(percent(1 / 5e3) == "0.02%");
    CHECK(percent(1 - 1 / 5e3) == "99.98%");
}

TEST_CASE("shards share out every game once") {
    std::vector<int> played(23);
    for (int number = 1; number <= 5; ++number) {
        const Shard shard = Shard::parse(std::to_string(number) + "/5");
        for (int nth = 0; nth < shard.share_of(23); ++nth) ++played.at(shard.index_of(nth));
    }
    CHECK(played == std::vector<int>(23, 1));
    for (const char* typed : {"0/4", "5/4", "2", "a/b", "1/2/3", ""}) {
        CHECK_THROWS_AS(Shard::parse(typed), Failure);
    }
}

TEST_CASE("times are read with their units") {
    CHECK(parse_seconds("90") == 90);
    CHECK(parse_seconds("0.5s") == 0.5);
    CHECK(parse_seconds("5 min") == 300);
    CHECK(parse_seconds("2h") == 7'200);
    for (const char* typed : {"", "0", "-3", "soon", "5 days"}) {
        CHECK_THROWS_AS(parse_seconds(typed), Failure);
    }
}

TEST_CASE("frequent endless games end a run, and rare ones do not") {
    Cutoff frequent;
    Cutoff rare;
    for (int game = 0; game < 50; ++game) {
        frequent.add(game, 20'000);
        rare.add(game * 300, 20'000);
    }
    CHECK(frequent.last_game() == 10);
    CHECK(!rare.last_game());
    CHECK(frequent.total_cost() == 11 * 20'000);
}
