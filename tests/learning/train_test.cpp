#include "base/text.hpp"
#include "learning/market.hpp"

#include <future>

namespace playproof::test {
namespace {

constexpr const char* kept_at = "out/market/learned.json";

Run check_learned(const Folder& folder, std::vector<std::string> flags = {}) {
    flags.insert(flags.end(), {"--bots", "learned,random", "--games", "200", "--json"});
    return in_market(folder, "check", flags);
}

void edit(const Folder& folder, const fs::path& file, std::string_view from, std::string_view to) {
    folder.write(file, replace_all(folder.read(file), from, to));
}

} // namespace

TEST_CASE("learned trains on first use, and is kept until the game changes") {
    const Folder folder;
    write_market(folder);
    const Run first = check_learned(folder, {"--jobs", "1"});
    REQUIRE_MESSAGE(first.exit_code == 0, first.err);
    CHECK_CONTAINS(first.err, "Training the learned bot. It is kept in out/market/learned.json");
    const std::string model = folder.read(kept_at);

    const Run again = check_learned(folder);
    CHECK_FALSE(contains(again.err, "Training"));
    CHECK(again.out == first.out);
    const Run played =
        run_playproof({"play", "market", "--bots", "expert:20"}, folder.path(), "1\n1\n1\n");
    CHECK_MESSAGE(played.exit_code == 0, played.err);
    CHECK_FALSE(contains(played.err, "Training"));

    edit(folder, "market/game.toml", "pair = 0", "pair = 1");
    CHECK_CONTAINS(check_learned(folder).err, "afresh, since its model is of other rules");
    CHECK(folder.read(kept_at) != model);
    edit(folder, "market/game.toml", "pair = 1", "pair = 0");
    check_learned(folder, {"--jobs", "3"});
    CHECK(folder.read(kept_at) == model);
}

TEST_CASE("a damaged model is refused by name, and left as it is") {
    const Folder folder;
    write_market(folder);
    REQUIRE(in_market(folder, "train", {"--games", "500"}).exit_code == 0);
    const std::string cut = folder.read(kept_at).substr(0, 900);
    folder.write(kept_at, cut);
    for (const Run& run : {check_learned(folder), in_market(folder, "train", {"--json"})}) {
        CHECK(run.exit_code == 2);
        REQUIRE(findings(run.json(), "bad-model").size() == 1);
        CHECK_CONTAINS(run.out, "learned.json");
    }
    CHECK(folder.read(kept_at) == cut);
}

TEST_CASE("train goes on from an earlier model after a small edit, but not from another game's") {
    const Folder folder;
    write_market(folder);
    const auto train = [&](std::vector<std::string> flags) {
        flags.insert(flags.end(), {"--games", "3000", "--json"});
        return in_market(folder, "train", flags).json();
    };
    const Value first = train({});
    CHECK(first["earlier_games"] == Value(0));
    CHECK(first["games"].whole() >= 3'000);
    edit(folder, "market/game.toml", "pair = 0", "pair = 1");
    const Value second = train({});
    CHECK(second["earlier_games"] == first["games"]);
    CHECK(train({"--variant", "planted"})["earlier_games"].whole() > first["games"].whole());
    CHECK(fs::exists(folder / "out/market/learned-planted.json"));
    CHECK(train({"--afresh"})["earlier_games"] == Value(0));
    CHECK(in_market(folder, "train", {"--time", "0.2"}).exit_code == 0);

    folder.write("market/rules.lua", R"(function play()
      game:finish { winners = game.players[1]:choose("Who wins?", game.players) } end)");
    const Value other = train({});
    CHECK(other["earlier_games"] == Value(0));
    CHECK(findings(other, "foreign-model").size() == 1);

    folder.write("market/rules.lua", "function play() game:finish { winners = {} } end");
    CHECK(findings(train({}), "nothing-to-learn").size() == 1);
    folder.write("market/rules.lua", "function play(");
    CHECK(findings(train({}), "script-error").size() == 1);
}

TEST_CASE("shards share one model, also when they start at once") {
    const Folder folder;
    write_market(folder);
    auto other = std::async(std::launch::async, [&] {
        return check_learned(folder, {"--shard", "2/2"});
    });
    folder.write("1.json", check_learned(folder, {"--shard", "1/2"}).out);
    folder.write("2.json", other.get().out);
    const auto merge = [&] {
        return run_playproof({"merge", "1.json", "2.json", "--json"}, folder.path());
    };
    CHECK(merge().out == check_learned(folder).out);

    in_market(folder, "train", {"--games", "500"});
    CHECK_CONTAINS(merge().out, "another model");
    folder.write("2.json", check_learned(folder, {"--shard", "2/2"}).out);
    CHECK_CONTAINS(merge().out, "its bots had another model");
}

TEST_CASE("every command says how often no imagined game fitted") {
    const Folder folder;
    write_market(folder);
    edit(folder, "market/rules.lua", "game:round()",
         "game:round() game:log(game:roll(1e9, { seen_by = 'nobody' }))");
    const std::vector<std::string> flags{"--bots", "greedy", "--games", "4", "--json"};
    const auto with = [&](std::vector<std::string> more) {
        more.insert(more.end(), flags.begin(), flags.end());
        return more;
    };
    const Value checked = in_market(folder, "check", flags).json();
    CHECK(checked["imagined"]["fallbacks"] == Value(24));
    folder.write("1.json", in_market(folder, "check", with({"--shard", "1/1"})).out);
    for (const Value& json :
         {checked, run_playproof({"merge", "1.json", "--json"}, folder.path()).json(),
          in_market(folder, "balance", with({"--ladder", "none"})).json(),
          in_market(folder, "compare", with({"pair=1"})).json(),
          in_market(folder, "tune", with({"--vary", "pair=0..1", "--target", "score=1..99"}))
              .json(),
          run_playproof({"play", "market", "--bots", "greedy", "--json"}, folder.path(),
                        "1\n1\n1\n")
              .json()}) {
        const Value::List notes = findings(json, "no-imagined-game");
        REQUIRE_FALSE(notes.empty());
        CHECK(notes.front()["fallbacks"].whole() > 0);
    }
}

} // namespace playproof::test
