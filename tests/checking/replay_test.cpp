#include "base/json.hpp"
#include "base/text.hpp"
#include "checking/small_game.hpp"

using namespace playproof;
using namespace playproof::test;

namespace {

constexpr std::string_view greedy_rules = R"(
game:zone_each("hand", { seen_by = "owner" })
function play()
  for _ = 1, 8 do
    game:round()
    game:rule("drawing")
    local p = game.players[1]
    if p:choose("Draw?", { "rest", "draw" }) == "draw" then pile:deal(p.hand, game.options.take) end
  end
  game:finish { winners = {} }
end)";
constexpr std::string_view greedy_options =
    "[options]\ntake = 2\n[variants.greedy]\noptions = { take = 4 }";
const std::string saved_replay = "out/game/replays/ran-out-2p.json";

} // namespace

TEST_CASE("a replay tells the shortest game, and shows the table at the fault") {
    const SmallGame game(greedy_rules, greedy_options, "# Small\n## Drawing\n");
    game.check({"--variant", "greedy"});
    const Value saved = parse_json(game.folder.read(saved_replay));
    CHECK(saved["format"] == 1);
    CHECK(saved["variants"] == Value::List{"greedy"});
    CHECK(saved["options"]["take"] == 4);
    CHECK(saved["moves"] == Value::List{"draw", "draw"});

    const Run run = game.run("replay", {saved_replay});
    CHECK(run.exit_code == 1);
    CHECK_CONTAINS(run.out, "Round 2\n  Drawing\n     2. seat 1, Draw?: draw\n");
    CHECK_CONTAINS(run.out, "The table at the fault\n");
    CHECK_CONTAINS(run.out.substr(run.out.find("The table")), "seat 1's hand");
    CHECK_CONTAINS(run.err, "error[ran-out]");
    CHECK(!contains(run.err, "rules-changed"));
}

TEST_CASE("a replay against changed rules says so") {
    const SmallGame game(greedy_rules, greedy_options);
    game.check();
    const std::string rules(greedy_rules);

    SUBCASE("and follows choices by their labels when lines and options have moved") {
        game.set_rules("\n\n" + replace_all(rules, R"("rest", "draw")", R"("draw", "rest")"));
        const Value json = game.run("replay", {saved_replay, "--json"}).json();
        CHECK(codes_of(json) == "rules-changed ran-out");
        CHECK(json["reproduced"] == true);
    }
    SUBCASE("and that the fault is gone") {
        game.set_rules(replace_all(rules, "pile:deal(", "pile:deal_up_to("));
        const Run run = game.run("replay", {saved_replay});
        CHECK(run.exit_code == 0);
        CHECK_CONTAINS(run.err, "warning[rules-changed]");
        CHECK_CONTAINS(run.out, "The ran-out that was saved does not happen now.");
    }
    SUBCASE("and which choice is gone") {
        game.set_rules(replace_all(rules, R"("draw")", R"("take")"));
        CHECK_CONTAINS(game.run("replay", {saved_replay}).err,
                       "choice 1, \"draw\", is no longer on offer");
    }
    SUBCASE("and which option differs") {
        CHECK_CONTAINS(game.run("replay", {saved_replay, "--set", "take=1"}).err,
                       "take was 2, and is now 1");
    }
}

TEST_CASE("a damaged replay is refused, with the cause") {
    const SmallGame game(greedy_rules, greedy_options);
    game.check();
    const std::string text = game.folder.read(saved_replay);
    const auto with = [&](std::string_view key, Value value) {
        Value json = parse_json(text);
        json.set(key, std::move(value));
        return to_json(json);
    };
    for (const auto& [bytes, cause] : std::vector<std::pair<std::string, std::string>>{
             {text.substr(0, text.size() / 2), "ends too early"},
             {"[1, 2]", "not a replay"},
             {with("format", 2), "has format 2"},
             {with("seed", {}), "\"seed\" is missing"},
             {with("players", 9), "has 9 players"},
             {with("choices", Value::List{1, -1}), "\"choices[1]\" should be a whole number"},
             {with("choices", Value::List{1, 7}), "choice 2 is not on offer"},
             {with("choices", Value::List{1}), "do not lead to its finding"},
             {with("variants", Value::List{"gone"}), "no variant \"gone\""}}) {
        const Run run = game.run("replay", {game.folder.write("edited.json", bytes)});
        CHECK(run.exit_code == 2);
        CHECK_CONTAINS(run.err, cause);
    }
}

TEST_CASE("a replay that Windows has saved again reads the same") {
    const SmallGame game(greedy_rules, greedy_options);
    game.check();
    game.folder.write("copy.json",
                      "\xEF\xBB\xBF" + replace_all(game.folder.read(saved_replay), "\n", "\r\n"));
    CHECK(game.run("replay", {"copy.json"}).out == game.run("replay", {saved_replay}).out);
}

TEST_CASE("stale replays are removed, and nothing else") {
    const SmallGame game(greedy_rules, greedy_options);
    game.check();
    game.folder.write("out/game/replays/kept-2p.json", game.folder.read(saved_replay));
    game.folder.write("out/game/replays/notes-2p.json", "my notes");
    game.check({"--set", "take=0", "--players", "2"});
    CHECK(!fs::exists(game.folder / saved_replay));
    CHECK(fs::exists(game.folder / "out/game/replays/ran-out-3p.json"));
    game.check({"--set", "take=0"});
    CHECK(game.folder.files() == std::vector<std::string>{"game/game.toml", "game/rules.lua",
                                                          "out/game/.playproof-written.json",
                                                          "out/game/replays/kept-2p.json",
                                                          "out/game/replays/notes-2p.json"});
}

TEST_CASE("the table of a fault that does not stop the game is that of its moment") {
    const SmallGame game(R"(
local before, after = game:zone("before"), game:zone("after")
function play()
  pile:deal(before)
  game:best(game.players, function() return 0 end)
  pile:deal(after)
  game:finish { winners = {} }
end)");
    game.check();
    const std::string told = game.run("replay", {"out/game/replays/tie-2p.json"}).out;
    CHECK_CONTAINS(told, "before");
    CHECK(!contains(told, "after:"));
}
