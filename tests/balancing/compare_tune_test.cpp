#include "lab/lottery.hpp"

#include <algorithm>

namespace playproof::test {
namespace {

Run at_random(const Folder& folder, std::vector<std::string> words) {
    words.insert(words.end(), {"--bots", "random", "--games", "600"});
    return run_playproof(words, folder.path());
}

Value compared(const Value& json, std::string_view name, const Value& of = {}) {
    const Value::List& figures = json["figures"].list();
    const auto found = std::ranges::find_if(figures, [&](const Value& figure) {
        return figure["figure"] == Value(name) && figure["of"] == of;
    });
    REQUIRE(found != figures.end());
    return *found;
}

double interval_width(const Value& estimate) {
    return estimate["high"].number() - estimate["low"].number();
}

} // namespace

TEST_CASE("compare finds what a setting changed, more sharply than two runs would") {
    const Folder folder;
    write_lottery(folder);
    const Value json =
        at_random(folder, {"compare", "lottery", "head_start=0", "head_start=1", "--json"}).json();
    const Value wins = compared(json, "seat-win", "1");
    CHECK(wins["significant"].flag());
    CHECK(wins["change"]["low"].number() > 0.03);
    CHECK(interval_width(wins["change"]) < interval_width(wins["a"]));
    CHECK(compared(json, "seat-score", "1")["change"]["value"].number() == doctest::Approx(1));
    CHECK_FALSE(compared(json, "rounds")["significant"].flag());
}

TEST_CASE("a side may be a variant or another folder") {
    const Folder folder;
    write_lottery(folder);
    const Run variant = at_random(folder, {"compare", "lottery", "long", "--json"});
    CHECK(compared(variant.json(), "rounds")["change"]["value"].number() == 2);

    fs::copy(folder / "lottery", folder / "copy");
    const Run same = at_random(folder, {"compare", "lottery", "copy"});
    CHECK_CONTAINS(same.out, "Nothing changed beyond noise");
    CHECK_CONTAINS(same.err, "same-sides");

    folder.write("copy/rules.lua", "function play() end");
    const Run broken = at_random(folder, {"compare", "lottery", "copy"});
    CHECK(broken.exit_code == 1);
    CHECK_CONTAINS(broken.err, "error[no-result]: in copy:");
    CHECK_CONTAINS(broken.out, "Games that finish");
}

TEST_CASE("tune finds the values, confirms them on other seeds, and gives TOML that loads") {
    const Folder folder;
    write_lottery(folder);
    const std::string before = folder.read("lottery/game.toml");
    const Value json =
        at_random(folder, {"tune", "lottery", "--vary", "head_start=-4..4:2", "--vary",
                           "rounds=1..4", "--vary", "beasts.value=1,2", "--target", "fairness=20%",
                           "--target", "length=3", "--target", "score=16..17", "--json"})
            .json();
    CHECK(json["best"] == Value(Value::Map{{"head_start", 0}, {"rounds", 3}, {"beasts.value", 2}}));
    CHECK(json["standing"] == Value("met"));
    CHECK(json["sweep"].list().size() == 40);
    CHECK(json["confirmed"]["games"].whole() == 1'200);
    CHECK(folder.read("lottery/game.toml") == before);
    CHECK(folder.files().size() == 2);

    folder.write("lottery/game.toml", before + json["toml"].text());
    const Game tuned = load_or_fail(folder / "lottery", {.variants = {"tuned"}});
    CHECK(tuned.option("rounds")->value == Value(3));
    CHECK(tuned.decks[0].cards[4].value("value") == Value(2));
}

TEST_CASE("a target that no value meets is said to be missed") {
    const Folder folder;
    write_lottery(folder);
    const Run run =
        at_random(folder, {"tune", "lottery", "--vary", "rounds=1..3", "--target", "rounds=6.."});
    CHECK_CONTAINS(run.err, "warning[target-missed]");
    CHECK_CONTAINS(run.out, "options.rounds = 3");
}

TEST_CASE("shards of a sweep merge to what one run gives") {
    const Folder folder;
    write_lottery(folder);
    const std::vector<std::string> command{"tune",     "lottery",  "--vary", "head_start=-2..2",
                                           "--target", "fairness", "--json"};
    for (const std::string shard : {"1", "2"}) {
        std::vector<std::string> words = command;
        words.insert(words.end(), {"--shard", shard + "/2"});
        folder.write(shard + ".json", at_random(folder, words).out);
    }
    const Run whole = at_random(folder, command);
    CHECK(whole.json()["best"]["head_start"] == Value(0));
    CHECK(run_playproof({"merge", "2.json", "1.json", "--json"}, folder.path()).out == whole.out);
}

TEST_CASE("unknown sides, ranges and targets are refused") {
    const Folder folder;
    write_lottery(folder);
    const auto refused = [&](const std::vector<std::string>& words, std::string_view message) {
        const Run run = at_random(folder, words);
        CHECK(run.exit_code == 2);
        CHECK_CONTAINS(run.err, message);
    };
    refused({"compare", "lottery", "lnog"}, "did you mean \"long\"");
    refused({"compare", "lottery", "dice=4"}, "did you mean \"die\"");
    refused({"compare", "lottery", "../nowhere"}, "nowhere");
    refused({"compare", "lottery", "long", "die=4", "die=8"}, "two sides");
    refused({"tune", "lottery"}, "needs something to vary");
    for (const auto& [range, message] :
         {std::pair("die=6..2", "backwards"), std::pair("die=2..x", "not a range"),
          std::pair("die=2-6", "two dots"), std::pair("die=1..9:0", "step"),
          std::pair("die=1..5000", "too large"), std::pair("die", "no values"),
          std::pair("dei=1..3", "did you mean \"die\""),
          std::pair("beasts/elk.vlaue=1..3", "did you mean \"value\"")}) {
        refused({"tune", "lottery", "--vary", range, "--target", "fairness"}, message);
    }
    for (const auto& [target, message] :
         {std::pair("lenght=3", "did you mean \"length\""), std::pair("length", "no value"),
          std::pair("forced=40..70", "% sign"),
          std::pair("win-rate=40%..70%", "win or lose together"),
          std::pair("tag-win=50%", "of what"),
          std::pair("tag-win:by lto=50%", "did you mean \"by lot\"")}) {
        refused({"tune", "lottery", "--vary", "die=4..6", "--target", target}, message);
    }
}

} // namespace playproof::test
