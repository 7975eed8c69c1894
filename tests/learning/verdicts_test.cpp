#include "base/text.hpp"
#include "learning/market.hpp"

#include <algorithm>

namespace playproof::test {
namespace {

Value learnt_balance(const Folder& folder, std::vector<std::string> flags) {
    flags.insert(flags.end(), {"--bots", "learned", "--ladder", "none", "--json"});
    const Run run = in_market(folder, "balance", flags);
    REQUIRE_MESSAGE(run.exit_code == 0, run.out);
    return run.json();
}

const Value& entry_with(const Value& list, std::string_view key, std::string_view text) {
    static const Value none;
    const auto found =
        std::ranges::find(list.list(), Value(text), [&](const Value& each) { return each[key]; });
    return found == list.list().end() ? none : *found;
}

std::string remarks_on(const Value& report, std::string_view name) {
    return entry_with(report["cards"], "name", name)["remarks"].to_text();
}

const Value& conclusion_of(const Value& report, std::string_view code) {
    return entry_with(report["conclusions"], "code", code);
}

} // namespace

TEST_CASE("balance names a planted card, a dead one and a staple, and its tune command runs") {
    const Folder folder;
    write_market(folder);
    const Value report = learnt_balance(folder, {"--variant", "planted"});
    CHECK(report["conclusions"][0]["code"] == Value("bot-trust"));
    CHECK(remarks_on(report, "Boot") == "dominant, strong");
    CHECK(remarks_on(report, "Drum") == "dead, weak");
    CHECK(remarks_on(report, "House") == "staple");
    for (const char* plain : {"Apple", "Candle", "Key", "Lock"})
        CHECK(remarks_on(report, plain) == "");
    CHECK_CONTAINS(conclusion_of(report, "how-it-plays")["evidence"].text(),
                   "Most often it chooses Boot");
    CHECK_CONTAINS(conclusion_of(report, "how-it-plays")["evidence"].text(), "hardly ever touches");
    CHECK_CONTAINS(folder.read("out/market/balance.html"), "What each card is worth");

    const std::string command = entry_with(report["cards"], "name", "Boot")["tune"].text();
    CHECK(conclusion_of(report, "dominant-card")["commands"][0] == Value(command));
    const Run tuned = run(
        {"sh", "-c", replace_all(command, "playproof tune", program().string() + " tune --json")},
        folder.path());
    REQUIRE_MESSAGE(tuned.exit_code == 0, tuned.out);
    CHECK(tuned.json()["best"]["wares/boot.cost"].whole() >= 4);
    CHECK(tuned.json()["confirmed"]["figures"][0]["high"].number() <
          tuned.json()["current"]["figures"][0]["low"].number());
}

TEST_CASE("balance finds two cards that are worth more together") {
    const Folder folder;
    write_market(folder);
    const Value report = learnt_balance(folder, {"--set", "pair=4"});
    CHECK(conclusion_of(report, "card-pair")["cards"].to_text() == "wares/key, wares/lock");
}

TEST_CASE("a bot's quirks raise no more false alarms about equal cards and seats than is stated") {
    const Folder folder;
    write_market(folder);
    constexpr int seeds = 20;
    int alarms = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
        in_market(folder, "train",
                  {"--afresh", "--games", "10000", "--seed", std::to_string(seed)});
        const Value report =
            learnt_balance(folder, {"--games", "500", "--seed", std::to_string(seed)});
        REQUIRE(report["verdicts_withheld"] == Value(false));
        alarms += std::ranges::any_of(report["conclusions"].list(),
                                      [](const Value& each) {
                                          return each["claim"].flag() &&
                                                 each["code"] != Value("skill-matters");
                                      })
                      ? 1
                      : 0;
    }
    // A rate of one in twenty gives more than two in under 8% of such runs.
    CHECK(alarms <= 2);
}

TEST_CASE("verdicts are withheld from a bot that loses to the designer's strategy") {
    const Folder folder;
    write_market(folder);
    folder.write("market/best.lua", R"(function choose(decision)
      return decision.options:sorted(function(o) return o.value and o.value.points or 0 end):top() end)");
    folder.write("market/broken.lua", "function choose() return 'nothing such' end");
    in_market(folder, "train", {"--variant", "planted", "--games", "1"});
    const Value report =
        in_market(folder, "balance", {"--variant", "planted", "--bots", "learned", "--json"})
            .json();
    CHECK(report["conclusions"][0]["code"] == Value("weak-bot"));
    CHECK(report["verdicts_withheld"] == Value(true));
    for (const Value& card : report["cards"].list()) CHECK(card["verdict"].is_nothing());
    CHECK(entry_with(report["strategies"], "tag", "best.lua")["low"].number() > 0.5);
    REQUIRE(findings(report, "bad-strategy").size() == 1);
    CHECK(findings(report, "bad-strategy")[0]["severity"] == Value("note"));
}

TEST_CASE("a balance with the learned bot is the same at any jobs, and from shards") {
    const Folder folder;
    write_market(folder);
    in_market(folder, "train", {"--variant", "planted", "--games", "10000"});
    const auto balance = [&](const char* flag, const char* value) {
        return learnt_balance(folder, {"--variant", "planted", "--games", "400", flag, value});
    };
    const Value whole = balance("--jobs", "1");
    CHECK(balance("--jobs", "3") == whole);
    for (const std::string shard : {"1", "2"}) {
        folder.write(shard + ".json",
                     in_market(folder, "balance",
                               {"--variant", "planted", "--games", "400", "--bots", "learned",
                                "--ladder", "none", "--shard", shard + "/2"})
                         .out);
    }
    CHECK(run_playproof({"merge", "1.json", "2.json", "--json"}, folder.path()).json() == whole);
}

TEST_CASE("a faction's result is not a verdict on its cards") {
    const Folder folder;
    folder.write("market/game.toml", R"([game]
      players = 2
      rules = "rules.lua"
      [options]
      chosen = true
      [[deck]]
      id = "cards"
      cards = [{ name = "Red Hero", side = 1, power = 9 }, { name = "Red Dud", side = 1, power = 0 },
               { name = "Blue Hero", side = 2, power = 6 }, { name = "Blue Dud", side = 2, power = 0 }])");
    folder.write("market/rules.lua", R"(game:zone_each("hand")
      function play()
        local first, score = game:roll(2), {}
        for _, p in ipairs(game.players) do
          p.hand:add(game.box.cards:where("side", p.seat == first and 1 or 2))
          local card = game.options.chosen and p:choose("Play", p.hand) or game:pick(p.hand)
          score[p.seat] = card.power + game:roll(6)
        end
        game:finish { score = score, ties = "share" }
      end)");
    const auto report = [&](const char* setting) {
        return in_market(folder, "balance",
                         {"--bots", "random", "--games", "2000", "--ladder", "none", "--set",
                          setting, "--json"})
            .json();
    };
    const Value chosen = report("chosen=true"), dealt = report("chosen=false");
    CHECK(remarks_on(chosen, "Red Dud") == "weak");
    CHECK(remarks_on(chosen, "Blue Hero") == "strong");
    for (const Value& card : dealt["cards"].list()) CHECK(card["verdict"].is_nothing());
}

TEST_CASE("the duel's planted card is dominant, and its stablemates are not") {
    const Folder folder;
    const auto duel = [&](std::vector<std::string> words) {
        words.insert(words.end(), {(repository() / "examples/duel").string(), "--set",
                                   "cards/rime-wolf.cost=1", "--json"});
        return run_playproof(words, folder.path()).json();
    };
    duel({"train", "--games", "25000"});
    const Value report =
        duel({"balance", "--bots", "learned", "--ladder", "none", "--games", "1000"});
    CHECK_CONTAINS(remarks_on(report, "Rime Wolf"), "dominant");
    for (const char* name : {"Robin", "Snow Sentry", "Long-Night Owl", "Woken Bear", "Whiteout"}) {
        CHECK_FALSE_MESSAGE(contains(remarks_on(report, name), "dominant"), std::string(name));
    }
}

} // namespace playproof::test
