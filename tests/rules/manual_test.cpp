#include "base/files/read_file.hpp"
#include "game/select.hpp"
#include "rules/scenarios.hpp"
#include "support/sketch.hpp"

using namespace playproof;
using namespace playproof::rules;

TEST_CASE("the examples of the API reference run clean") {
    const std::string page = read_bytes(test::repository() / "docs/rules-api.md");
    std::vector<std::string> scripts = test::fenced_blocks(page, "lua");
    REQUIRE(scripts.size() >= 5);
    const test::Folder folder;
    folder.write("game.toml", test::fenced_blocks(page, "toml").at(0));
    folder.write("scenarios.lua", scripts.back());
    scripts.pop_back();
    for (const std::string& script : scripts) {
        INFO(script);
        folder.write("rules.lua", script);
        const Game game = test::load_or_fail(folder.path());
        Match match(game, 2);
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            match.start(seed);
            test::play_on(match, Random(seed));
            REQUIRE(test::first_fault(match) == "");
        }
    }

    folder.write("rules.lua", scripts.front());
    const ScenarioList list = list_scenarios(test::load_or_fail(folder.path()));
    CHECK(list.scenarios.size() == 3);
    for (const Scenario& scenario : list.scenarios) {
        const Game game = test::load_or_fail(folder.path(), scenario.selection);
        CHECK(run_scenario(game, scenario).failure.value_or(Fault{}).message == "");
    }
}

TEST_CASE("the examples of counters, piles, teams, dice and maps run clean") {
    for (const char* name : {"docs/declared-state.md", "docs/dice-and-maps.md"}) {
        const std::string page = read_bytes(test::repository() / name);
        const test::Folder folder;
        folder.write("game.toml", test::fenced_blocks(page, "toml").at(0));
        REQUIRE(test::fenced_blocks(page, "lua").size() >= 2);
        for (const std::string& script : test::fenced_blocks(page, "lua")) {
            INFO(script);
            folder.write("rules.lua", script);
            const Game game = test::load_or_fail(folder.path());
            Match match(game, game.players.min);
            for (std::uint64_t seed = 0; seed < 20; ++seed) {
                match.start(seed);
                test::play_on(match, Random(seed));
                REQUIRE(test::first_fault(match) == "");
            }
        }
    }
}
