#include "support/support.hpp"

#include <cmath>

// Work on speed must leave these as they are. A change here goes with a higher `games_version`
// (runs/shard_file.hpp), which keeps shards of the old games apart from those of the new.

TEST_CASE("a seed plays the games that it always has") {
    using namespace playproof;
    struct Signature {
        const char* example;
        long options, first_seat_score; ///< summed over the games
    };
    constexpr int games = 500;
    for (const Signature& pinned : {
             Signature{"hearts", 90128, 9851},
             Signature{"goofspiel", 90000, 21032},
             Signature{"pig", 119942, 43570},
             Signature{"kuhn-poker", 2246, 25},
         }) {
        const test::Folder output;
        const test::Run checked =
            test::run_playproof({"check", test::repository() / "examples" / pinned.example,
                                 "--games", std::to_string(games), "--json", "-o", output.path()});
        const Value run = checked.json()["runs"][0];
        CAPTURE(pinned.example);
        CHECK(std::lround(run["options"]["mean"].number() * games) == pinned.options);
        CHECK(std::lround(run["seats"][0]["score"]["mean"].number() * games) ==
              pinned.first_seat_score);
    }
}
