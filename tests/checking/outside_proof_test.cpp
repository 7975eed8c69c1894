#include "support/support.hpp"

#include <cmath>

// The figures are OpenSpiel's (commit 112b777), from its C++ games under uniformly random play.

using namespace playproof;
using namespace playproof::test;

namespace {

struct Figure {
    double mean, sd;
};

/// A check of one of the examples, beside a sample of `their_games` from OpenSpiel.
class Comparison {
public:
    Comparison(const std::string& example, std::vector<std::string> flags, double their_games = 0)
        : their_games_(their_games) {
        const Folder output;
        flags.insert(flags.begin(), {"check", repository() / "examples" / example, "--json", "-o",
                                     output.path(), "--strict"});
        const Run checked = run_playproof(flags);
        REQUIRE_MESSAGE(checked.exit_code == 0, checked.err);
        run = checked.json()["runs"][0];
        REQUIRE(run["finished"] == run["games"]);
    }

    /// Within 4 combined standard errors. A figure that never varies must be equal.
    bool agrees(const Value& ours, const Figure& theirs) const {
        const double mean = (ours.is_map() ? ours["mean"] : ours).number();
        const double error = theirs.sd * std::sqrt(1 / run["games"].number() + 1 / their_games_);
        const bool is_near = std::abs(mean - theirs.mean) <= 4 * error;
        if (!is_near) MESSAGE(mean, " against ", theirs.mean, " with a standard error of ", error);
        return is_near;
    }

    Value run;

private:
    double their_games_;
};

doctest::Approx to_six_places(double figure) { return doctest::Approx(figure).epsilon(1e-6); }

} // namespace

TEST_CASE("Hearts agrees with OpenSpiel") {
    const Comparison hearts("hearts", {"--games", "30000"}, 1'000'000);
    const Value& run = hearts.run;
    CHECK(hearts.agrees(run["decisions"], {52, 0}));
    CHECK(hearts.agrees(run["forced"], {12.65183, 1.4709}));
    CHECK(hearts.agrees(run["options"], {180.55, 16.144}));
    CHECK(hearts.agrees(run["records"]["moon"], {0.01085, 0.1036}));
    CHECK(hearts.agrees(run["seats"][0]["score"], {19.363, 6.9339}));
    CHECK(hearts.agrees(run["seats"][1]["score"], {19.35263, 6.9394}));
    CHECK(hearts.agrees(run["seats"][2]["score"], {19.35754, 6.942}));
    CHECK(hearts.agrees(run["seats"][3]["score"], {19.36278, 6.9368}));
}

TEST_CASE("Hearts with passing agrees with OpenSpiel") {
    const Comparison hearts("hearts", {"--games", "20000", "--variant", "passing"}, 200'000);
    const Value& run = hearts.run;
    CHECK(hearts.agrees(run["decisions"], {61.003, 5.1944}));
    CHECK(hearts.agrees(run["forced"], {12.65052, 1.4726}));
    CHECK(hearts.agrees(run["options"], {288.61399, 64.3828}));
    CHECK(hearts.agrees(run["records"]["passed"], {0.75025, 0.4329}));
    CHECK(hearts.agrees(run["records"]["moon"], {0.01094, 0.104}));
    CHECK(hearts.agrees(run["seats"][0]["score"], {19.37206, 6.9241}));
}

TEST_CASE("Goofspiel agrees with OpenSpiel") {
    const Comparison goofspiel("goofspiel", {"--games", "30000"}, 500'000);
    const Value& run = goofspiel.run;
    CHECK(goofspiel.agrees(run["decisions"], {24, 0}));
    CHECK(goofspiel.agrees(run["forced"], {0, 0}));
    CHECK(goofspiel.agrees(run["options"], {180, 0}));
    CHECK(goofspiel.agrees(run["seats"][0]["score"], {41.97456, 10.2274}));
    CHECK(goofspiel.agrees(run["seats"][1]["score"], {42.01076, 10.234}));
    // A share of the win is half of one more than OpenSpiel's return.
    CHECK(goofspiel.agrees(run["seats"][0]["win"], {(1 - 0.00107) / 2, 0.9927 / 2}));
}

TEST_CASE("Pig agrees with OpenSpiel") {
    const Comparison pig("pig", {"--games", "40000", "--players", "2"}, 1'000'000);
    const Value& run = pig.run;
    CHECK(pig.agrees(run["decisions"], {120.86314, 22.6114}));
    CHECK(pig.agrees(run["forced"], {1, 0}));
    CHECK(pig.agrees(run["options"], {240.72628, 45.2227}));
    CHECK(pig.agrees(run["records"]["busts"], {9.98236, 4.1278}));
    CHECK(pig.agrees(run["records"]["turns"], {70.91845, 17.0294}));
    CHECK(pig.agrees(run["seats"][0]["win"], {0.51311, 0.4998}));
}

TEST_CASE("sampled Kuhn poker agrees with OpenSpiel") {
    const Comparison kuhn("kuhn-poker", {"--games", "100000"}, 1'000'000);
    const Value& run = kuhn.run;
    CHECK(kuhn.agrees(run["decisions"], {2.24907, 0.4325}));
    CHECK(kuhn.agrees(run["forced"], {0, 0}));
    CHECK(kuhn.agrees(run["options"], {4.49814, 0.865}));
    CHECK(kuhn.agrees(run["seats"][0]["score"], {0.12486, 1.4523}));
    CHECK(kuhn.agrees(run["seats"][0]["win"], {0.56238, 0.4961}));
}

TEST_CASE("Kuhn poker has exactly 30 histories") {
    const Value run = Comparison("kuhn-poker", {"--exhaustive"}).run;
    CHECK(run["histories"] == 30);
    CHECK(run["decisions"]["mean"].number() == to_six_places(2.25));
    CHECK(run["decisions"]["sd"].number() == to_six_places(0.433013));
    CHECK(run["seats"][0]["score"]["mean"].number() == to_six_places(0.125));
    CHECK(run["seats"][0]["score"]["sd"].number() == to_six_places(1.452369));
    CHECK(run["seats"][0]["win"].number() == to_six_places(0.5625));
}

TEST_CASE("four-card Goofspiel has exactly 13,824 histories") {
    const Value run = Comparison("goofspiel", {"--exhaustive", "--variant", "four"}).run;
    CHECK(run["histories"] == 13'824);
    CHECK(run["decisions"]["mean"] == 6);
    CHECK(run["seats"][0]["win"].number() == to_six_places(0.402778 + 0.194444 / 2));
}
