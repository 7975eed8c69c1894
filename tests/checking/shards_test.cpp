#include "base/json.hpp"
#include "base/text.hpp"
#include "checking/small_game.hpp"
#include "runs/shard_file.hpp"

using namespace playproof;
using namespace playproof::test;

namespace {

constexpr std::string_view eventful_rules = R"(
local shown = game:zone("shown")
function play()
  local score = {}
  for _, p in ipairs(game.players) do
    game:round()
    game:rule("drawing")
    score[p.seat] = pile:deal(shown, p:choose("Take", { 1, 2, 3 })):sum("value") / 7
    game.tokens.coin:put(p, game:roll(4))
  end
  if game:roll(200) == 1 then
    game:record("omen", 0.1)
  end
  while game:roll(game.options.luck) == 1 and game.options.luck == 1 do
    game.players[1]:choose("Wait", { 1, 2 })
  end
  game:finish { score = score, reason = "dusk" }
end)";
constexpr std::string_view eventful_more = "[[token]]\nid = 'coin'\ncount = 7\n[options]\nluck = 2";

using Words = std::vector<std::string>;

Words write_shards(const SmallGame& game, int count, const Words& flags) {
    Words files;
    for (int number = count; number >= 1; --number) {
        Words arguments = flags;
        const std::string shard = std::to_string(number) + '/' + std::to_string(count);
        arguments.insert(arguments.end(), {"--json", "--shard", shard});
        const Run run = game.check(arguments);
        REQUIRE(run.exit_code == 0);
        files.push_back(std::to_string(number) + ".json");
        game.folder.write(files.back(), run.out);
    }
    return files;
}

Run merge_shards(const SmallGame& game, Words arguments) {
    arguments.insert(arguments.begin(), "merge");
    return run_playproof(arguments, game.folder.path());
}

std::string take_replays(const SmallGame& game) {
    std::string all;
    for (const std::string& file : game.folder.files()) {
        if (file.starts_with("out/")) all += file + game.folder.read(file);
    }
    fs::remove_all(game.folder / "out");
    return all;
}

/// Saves the shard again with a checksum that matches, as another version might have written it.
template <typename Change>
void rewrite_shard(const SmallGame& game, const std::string& name, const Change& change) {
    const Value json = parse_json(game.folder.read(name));
    runs::ShardFile file{
        {},
        {static_cast<int>(json["shard"].whole()), static_cast<int>(json["of"].whole())},
        json["run"],
        json["figures"]};
    change(file);
    game.folder.write(name, to_json(to_value(file)));
}

void give_other_games(runs::ShardFile& file) { file.version_of_games = runs::games_version + 1; }

} // namespace

TEST_CASE("merged shards give exactly what one run gives") {
    const SmallGame game(eventful_rules, eventful_more);
    for (Words flags : {Words{"--games", "1000", "--seed", "9"}, Words{"--games", "2"},
                        Words{"--set", "luck=1", "--players", "3"}}) {
        CAPTURE(flags[1]);
        Words files = write_shards(game, 3, flags);
        CHECK(!fs::exists(game.folder / "out"));
        if (flags[1] == "1000") CHECK(merge_shards(game, files).out == game.check(flags).out);
        take_replays(game);

        flags.emplace_back("--json");
        files.emplace_back("--json");
        const Run whole = game.check(flags);
        const std::string replays = take_replays(game);
        const Run merged = merge_shards(game, files);
        CHECK(merged.out == whole.out);
        CHECK(merged.err == whole.err);
        CHECK(merged.exit_code == whole.exit_code);
        CHECK(take_replays(game) == replays);
    }
}

TEST_CASE("merge refuses a set that is not one whole run") {
    const SmallGame game(eventful_rules, eventful_more);
    Words files = write_shards(game, 3, {"--games", "30"});
    const std::string second = game.folder.read("2.json");
    std::string cause;
    SUBCASE("missing") {
        files = {"1.json", "3.json"};
        cause = "shard 2/3 is missing";
    }
    SUBCASE("repeated") {
        files.emplace_back("2.json");
        cause = "shard 2/3 is given twice";
    }
    SUBCASE("truncated") {
        game.folder.write("2.json", second.substr(0, second.size() - 9));
        cause = "cut short";
    }
    SUBCASE("empty") {
        game.folder.write("2.json", "");
        cause = "this shard is empty";
    }
    SUBCASE("edited") {
        game.folder.write("2.json", replace_all(second, "dusk", "dawn"));
        cause = "checksum";
    }
    SUBCASE("no shard") {
        game.folder.write("2.json", game.check({"--json", "--set", "cards.count=0"}).out);
        cause = "not a shard";
    }
    SUBCASE("another seed") {
        game.folder.write("2.json", game.check({"--games=30", "--seed=2", "--shard=2/3"}).out);
        cause = R"(its "seed" is "2", not "1")";
    }
    SUBCASE("one from a version with other games") {
        rewrite_shard(game, "2.json", give_other_games);
        cause = "the same seed plays other games";
    }
    SUBCASE("one from other rules") {
        game.set_rules(replace_all(std::string(eventful_rules), "/ 7", "/ 8"));
        game.folder.write("2.json", game.check({"--games=30", "--shard=2/3"}).out);
        cause = "other rules or cards";
    }
    SUBCASE("all from other rules") {
        game.set_rules(replace_all(std::string(eventful_rules), "/ 7", "/ 8"));
        cause = "other rules or cards than these";
    }
    fs::remove_all(game.folder / "out");
    const Run run = merge_shards(game, files);
    CHECK(run.exit_code == 2);
    CHECK_CONTAINS(run.err, cause);
    CHECK(!fs::exists(game.folder / "out"));
}

TEST_CASE("a fault whose saved game goes another way is reported with its rate and no replay") {
    const SmallGame game(R"(
function play()
  game.players[1]:choose("Wait", { 1, 2 })
  game:require(game:roll(50) > 1, "no ones")
  game:finish { winners = {} }
end)");
    write_shards(game, 1, {"--games", "500", "--players", "2"});
    const Value before = merge_shards(game, {"1.json", "--json"}).json()["findings"][0];
    REQUIRE(before["replay"].is_text());
    rewrite_shard(game, "1.json", [](runs::ShardFile& file) {
        const std::string seed = file.figures[0]["faults"][0]["seed"].text();
        file.figures = parse_json(replace_all(to_json(file.figures), seed, "7"));
    });
    const Run merged = merge_shards(game, {"1.json", "--json"});
    const Value after = merged.json()["findings"][0];
    CHECK(merged.exit_code == 1);
    for (const char* key : {"code", "message", "line", "games", "rate"}) {
        CHECK(after[key] == before[key]);
    }
    CHECK(after["replay"].is_nothing());
    CHECK(!contains(take_replays(game), "replays/"));
    CHECK_CONTAINS(merge_shards(game, {"1.json"}).err, "no replay");
}

TEST_CASE("shards of a version with other games keep their figures, even if they were cut off") {
    for (const int odds : {1, 10}) { // the first is cut off within the traced games
        CAPTURE(odds);
        const SmallGame game(replace_all(R"(
function play()
  local stuck = game:roll(ODDS) == 1
  while stuck do game.players[1]:choose("Wait", { 1, 2 }) end
  if game.players[4] then
    game:record("crowd", 1)
  end
  game:finish { winners = {} }
end)",
                                         "ODDS", std::to_string(odds)));
        Words files = write_shards(game, 2, {"--players", "2"});
        std::int64_t played = 0;
        for (const std::string& name : files) {
            rewrite_shard(game, name, give_other_games);
            played += parse_json(game.folder.read(name))["figures"][0]["decisions"][0].whole();
        }
        files.emplace_back("--json");
        const Value json = merge_shards(game, files).json();
        CHECK(json["runs"][0]["games"] == Value(odds == 1 ? played / 2 : played));
        CHECK(json["runs"][0]["end"] == "too-many-endless");
        CHECK(findings(json, "endless").size() == 1);
        CHECK(findings(json, "shard-version").size() == 1);
        CHECK(findings(json, "unreached-rule").empty());
    }
}

TEST_CASE("merge can be told where the game is now") {
    const SmallGame game(eventful_rules, eventful_more);
    write_shards(game, 1, {"--games", "300"});
    fs::rename(game.folder / "game", game.folder / "moved");
    CHECK_CONTAINS(merge_shards(game, {"1.json"}).err, "give --game");
    CHECK(merge_shards(game, {"1.json", "--game", "moved", "-o", "there"}).exit_code == 1);
    CHECK(fs::exists(game.folder / "there/replays/ran-out-3p.json"));
}
