#include "checking/small_game.hpp"

#include <fmt/core.h>

using namespace playproof;
using namespace playproof::test;

namespace {

constexpr std::string_view rules_with_module = R"(
local turns = require "parts.turns"
function play()
  for _, p in ipairs(game.players) do turns.take(p, pile) end
  game:finish { winners = game.players[1] }
end
)";

/// `last` is its line 5.
std::string turns_module(std::string_view last) {
    return fmt::format(R"(local turns, spent = {{}}, game:zone("spent")
function turns.take(p, pile)
  game:rule("turn")
  local card = pile:deal(spent)
{}
end
return turns
)",
                       last);
}

std::string file_and_line(const Value& finding) {
    return fmt::format("{}:{}", fs::path(finding["file"].text()).filename().string(),
                       finding["line"].to_text());
}

} // namespace

TEST_CASE("a fault in a module is placed there, in a check, its replay and merged shards") {
    const SmallGame game(rules_with_module);
    game.folder.write("game/parts/turns.lua", turns_module("game:require(card.value < 6, 'low')"));
    const Value found = findings(game.check_json({"--games", "30"}), "broken-claim").at(0);
    CHECK(file_and_line(found) == "turns.lua:5");
    const Run replay = game.run("replay", {found["replay"].text()});
    CHECK_CONTAINS(replay.out + replay.err, "turns.lua:5");

    for (const std::string shard : {"1", "2"}) {
        game.folder.write(shard + ".json",
                          game.check({"--games", "30", "--shard", shard + "/2"}).out);
    }
    const auto merge = [&] {
        return run_playproof({"merge", "1.json", "2.json", "--json"}, game.folder.path());
    };
    CHECK(findings(merge().json(), "broken-claim").at(0) == found);
    game.folder.write("game/parts/turns.lua", turns_module(""));
    CHECK(findings(merge().json(), "foreign-shard").size() == 1);
}

TEST_CASE("a replay and an exhaustive check follow a module") {
    const SmallGame game(rules_with_module);
    game.folder.write("game/parts/turns.lua", turns_module("game:require(card.value < 6, 'low')"));
    const Value json = game.check_json({"--exhaustive", "--players", "2"});
    const Value found = findings(json, "broken-claim").at(0);
    CHECK(json["runs"][0]["exhaustive"] == true);
    CHECK(file_and_line(found) == "turns.lua:5");
    CHECK(found["rate"].number() == doctest::Approx(1 / 3.0));
    CHECK(game.run("replay", {found["replay"].text(), "--json"}).json()["reproduced"] == true);

    game.folder.write("game/parts/turns.lua", turns_module(""));
    const Value mended = game.run("replay", {found["replay"].text(), "--json"}).json();
    CHECK(mended["reproduced"] == false);
    CHECK(findings(mended, "rules-changed").size() == 1);
    CHECK(game.check_json({"--games", "2", "--players", "2"})["hash"] != json["hash"]);
}

TEST_CASE("coverage and citations follow modules, but not those of the scenarios") {
    const SmallGame game(rules_with_module, "", "# Small\n## Turn\n");
    game.folder.write("game/parts/turns.lua", turns_module(R"(if card.value > 6 then
  p:tag("never")
elseif card.value < 0 then
  p:tag("by a scenario")
end)"));
    const Value alone = game.check_json({"--games", "30"});
    game.folder.write("game/helpers.lua",
                      "return { unused = function()\nprint(1)\nend, "
                      "pile = { deal = function() return { value = -1 } end } }");
    game.folder.write("game/scenarios.lua",
                      "local helpers = require 'helpers' scenario('below', function() "
                      "require('parts/turns').take(game.players[1], helpers.pile) end)");
    const Value json = game.check_json({"--games", "30"});
    CHECK(codes_of(json) == "unreached-rule");
    CHECK(findings(alone, "unreached-rule").size() == 2);
    REQUIRE(findings(json, "unreached-rule").size() == 1);
    CHECK(file_and_line(findings(json, "unreached-rule")[0]) == "turns.lua:6");
    CHECK(json["hash"] == alone["hash"]);
    const Value& last = json["coverage"]["lines"].list().back();
    CHECK(last["module"] == Value("parts/turns.lua"));
    CHECK(last["line"] == Value(11));
    CHECK_CONTAINS(game.check({"--games", "5", "--details"}).out, "parts/turns.lua");
}

TEST_CASE("a module that is missing, outside, in a circle or broken is refused with its place") {
    const std::pair<const char*, const char*> modules[] = {
        {"\nrequire 'parts.trns'", "turns.lua:2"},
        {"require 'parts.trns'", "turns.lua\"?"},
        {"require '../secret'", "is no name of a module"},
        {"require '/etc/passwd'", "is no name of a module"},
        {"require 'rules'", "rules.lua runs by itself"},
        {"require 'other'", "parts/turns.lua, then other.lua, then parts/turns.lua again"},
        {"\n\nif x = 1 then end", "turns.lua:3"},
        {"\nlocal x = nil + 1", "turns.lua:2"},
        {"require('oth' .. 'er')", "write each name out"},
    };
    const SmallGame game(rules_with_module);
    game.folder.write("game/other.lua", "return require 'parts.turns'");
    for (const auto& [text, told] : modules) {
        game.folder.write("game/parts/turns.lua", text);
        const Run run = game.check({"--games", "2"});
        CHECK(run.exit_code != 0);
        CHECK_CONTAINS(run.err, told);
    }
}

TEST_CASE("there may be 100 modules, each run once, and no more") {
    const SmallGame game(" require 'm1' require 'm100' "
                         "function play() assert(runs == 1) game:finish { winners = {} } end");
    for (int number = 1; number < 100; ++number) {
        game.folder.write(fmt::format("game/m{}.lua", number),
                          fmt::format("require 'm{}'", number + 1));
    }
    game.folder.write("game/m100.lua", "runs = (runs or 0) + 1");
    CHECK(game.check({"--games", "2"}).exit_code == 0);
    game.folder.write("game/m100.lua", "require 'm101'");
    CHECK_CONTAINS(game.check({"--games", "2"}).err, "more than 100 modules");
}

TEST_CASE("a confined game cannot reach a module through a link") {
    const SmallGame game(rules_with_module);
    game.folder.write("elsewhere/turns.lua", turns_module(""));
    fs::create_directory_symlink("../elsewhere", game.folder / "game/parts");
    CHECK(game.check({"--games", "2"}).exit_code == 0);
    const Run confined = game.check({"--games", "2", "--confine"});
    CHECK(confined.exit_code == 2);
    CHECK_CONTAINS(confined.err, "rules.lua:3");
}

TEST_CASE("a script's own function named require is left alone") {
    const SmallGame game(" local function require(what) return what end "
                         "function play() require 'nothing' game:finish { winners = {} } end");
    CHECK(game.check({"--games", "2"}).exit_code == 0);
}

TEST_CASE("an event whose name is likely misspelt is pointed out") {
    const auto told = [](const std::string& top, const std::string& body) {
        const SmallGame game(" " + top + " function play() " + body +
                             " game:finish { winners = {} } end");
        std::string text;
        for (const Value& each : findings(game.check_json({"--games", "2"}), "unknown-event")) {
            text += fmt::format("{} {};", each["severity"].text(), each["event"].text());
        }
        return text;
    };
    const std::string heard = "game:on('damaged', print)";
    CHECK(told(heard, "game:announce('damaged') game:announce('dawn')") == "");
    CHECK(told(heard, "game:announce('damage')") == "warning damaged;");
    CHECK(told(heard, "game:announce('damaged') game:announce('damagd')") == "note damagd;");
    CHECK(told(heard, "game:announce('dam' .. 'aged')") == "");
}
