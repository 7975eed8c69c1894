#include "base/json.hpp"
#include "base/text.hpp"
#include "lab/lottery.hpp"

namespace playproof::test {
namespace {

using Words = std::vector<std::string>;

Run balance_in(const Folder& folder, Words flags) {
    flags.insert(flags.begin(), {"balance", "lottery"});
    return run_playproof(flags, folder.path());
}

Words balance_files(const Folder& folder) {
    Words contents;
    for (const char* name : {"balance.html", "balance.json", "balance.csv", "balance-cards.csv"}) {
        contents.push_back(folder.read(fs::path("out/lottery") / name));
    }
    return contents;
}

} // namespace

TEST_CASE("balance writes a page that needs nothing else, and figures that say what they rest on") {
    const Folder folder;
    write_lottery(folder);
    const Run run = balance_in(folder, {"--bots", "greedy", "--ladder", "greedy", "--games", "300",
                                        "--set", "beasts/elk.value=8"});
    REQUIRE_MESSAGE(run.exit_code == 0, run.err);
    CHECK_CONTAINS(run.out, "Elk is dominant");
    CHECK_CONTAINS(run.out, "provisional values (beasts: value)");

    const std::string page = folder.read("out/lottery/balance.html");
    CHECK(page.find("Elk is dominant") < page.find("<h2>Who wins"));
    CHECK_CONTAINS(page, R"(<img alt="Elk" src="data:image/png;base64,iVBORw0KGgo)");
    CHECK_CONTAINS(page, "provisional values");
    for (const char* outside : {"<script", "<link", "http:", "https:", "url("}) {
        CHECK_FALSE(contains(page, outside));
    }
    const Value json = parse_json(folder.read("out/lottery/balance.json"));
    REQUIRE(json["figures"].list().size() > 50);
    for (const Value& figure : json["figures"].list()) {
        CHECK(figure["games"].whole() > 0);
        CHECK(figure["bot"].is_text());
        CHECK(figure["low"].number() <= figure["value"].number());
        CHECK(figure["value"].number() <= figure["high"].number());
    }
    CHECK(split(trim(folder.read("out/lottery/balance.csv")), '\n').size() ==
          json["figures"].list().size() + 1);
}

TEST_CASE("a card's name stays text in the page and in the spreadsheets") {
    const Folder folder;
    write_lottery(folder, R"(=SUM(1,2) <script>"x"</script> & é)");
    REQUIRE(balance_in(folder, {"--bots", "random", "--ladder", "none", "--games", "300", "--set",
                                "beasts/ant.value=9"})
                .exit_code == 0);
    const std::string page = folder.read("out/lottery/balance.html");
    CHECK_FALSE(contains(page, "<script"));
    CHECK_CONTAINS(page, "&lt;script&gt;&quot;x&quot;&lt;/script&gt; &amp; é is dominant");
    CHECK_CONTAINS(folder.read("out/lottery/balance-cards.csv"),
                   R"(,"'=SUM(1,2) <script>""x""</script> & é",)");
}

TEST_CASE("jobs and shards change no byte of a balance report") {
    const Folder folder;
    write_lottery(folder);
    std::string rules = folder.read("lottery/rules.lua");
    folder.write("lottery/rules.lua", replace_all(rules, "ties = \"random\", ", ""));
    const auto with = [](Words more) {
        more.insert(more.end(), {"--bots", "search:20", "--ladder", "greedy,search:20", "--games",
                                 "150", "--json"});
        return more;
    };
    const Run whole = balance_in(folder, with({"--jobs", "1"}));
    CHECK(findings(whole.json(), "tie").size() == 1);
    const Words files = balance_files(folder);
    const std::string replay = folder.read("out/lottery/balance/replays/tie-3p.json");
    CHECK(balance_in(folder, with({"--jobs", "3"})).out == whole.out);
    fs::remove_all(folder / "out");

    for (const std::string shard : {"1", "2", "3"}) {
        folder.write(shard + ".json", balance_in(folder, with({"--shard", shard + "/3"})).out);
    }
    CHECK_FALSE(fs::exists(folder / "out"));
    CHECK(run_playproof({"merge", "1.json", "3.json"}, folder.path()).exit_code == 2);
    const Run merged =
        run_playproof({"merge", "3.json", "1.json", "2.json", "--json"}, folder.path());
    CHECK(merged.exit_code == whole.exit_code);
    CHECK(merged.out == whole.out);
    CHECK(balance_files(folder) == files);
    CHECK(folder.read("out/lottery/balance/replays/tie-3p.json") == replay);
}

TEST_CASE("a run that is cut short reports what it has") {
    const Folder folder;
    write_lottery(folder);
    const Value timed =
        balance_in(folder, {"--games", "100000000", "--time", "0.5", "--json"}).json();
    CHECK(timed["end"] == Value("out-of-time"));
    CHECK(timed["games"].whole() > 0);

    // Without --foreground, timeout signals twice, and a second Ctrl-C ends the program at once.
    const Run stopped = run({"timeout", "--foreground", "--preserve-status", "--signal", "INT", "3",
                             program(), "balance", "lottery", "--games", "100000000", "--json"},
                            folder.path());
    CHECK(stopped.json()["end"] == Value("interrupted"));
    CHECK(stopped.json()["games"].whole() > 0);
    CHECK_CONTAINS(folder.read("out/lottery/balance.html"), "The run was interrupted");
}

TEST_CASE("faults that only good play reaches are findings") {
    const Folder folder;
    // Whoever wounds the dragon hands the next player the killing blow.
    const std::string standoff = R"(
function play()
  local wounded = false
  for turn = 1, 12 do
    local p = game.players[(turn - 1) % 2 + 1]
    if wounded then game:finish { winners = p } end
    wounded = p:choose("Dragon", { "wait", "attack" }) == "attack"
  end
  ENDING
end)";
    const Words command{"balance", "small",   "--bots", "search:60", "--ladder",
                        "none",    "--games", "40",     "--json"};
    write_rules(folder, 2,
                replace_all(standoff, "ENDING",
                            "game:finish { winners = wounded and game.players[1] or {} }"));
    CHECK(findings(run_playproof(command, folder.path()).json(), "stalemate").size() == 1);

    write_rules(folder, 1, R"(
function play()
  local height = 0
  game:round()
  while height < 24 and game.players[1]:choose("Climb", { "up", "stop" }) == "up" do
    height = height + 1
    game.state.height = height
  end
  if height == 24 then game:best({ "north", "south" }, string.len) end
  game:finish { winners = height == 24 and game.players or {} }
end
game:running_score(function() return game.state.height or 0 end))");
    const Run run =
        run_playproof({"balance", "small", "--bots", "greedy", "--ladder", "none", "--games", "40"},
                      folder.path());
    CHECK(run.exit_code == 1);
    CHECK_CONTAINS(run.err, "met by greedy (40 of 40), but never in");
}

TEST_CASE("a standoff that never ends stops the run early, at the same game in any shards") {
    const Folder folder;
    write_rules(folder, 2, R"(
local wounded
game:running_score(function(p) return wounded == p and -1 or 0 end)
function play()
  while true do
    game:round()
    for _, p in ipairs(game.players) do
      if wounded then p:choose("Dragon", { "slay" }) game:finish { winners = p } end
      wounded = p:choose("Dragon", { "wait", "attack" }) == "attack" and p
    end
  end
end)");
    const auto play = [&](Words words) {
        words.insert(words.begin(), {"balance", "small", "--bots", "greedy", "--ladder", "none",
                                     "--games", "5000", "--json"});
        return run_playproof(words, folder.path());
    };
    const Run whole = play({});
    CHECK(whole.json()["end"] == Value("too-many-endless"));
    REQUIRE(findings(whole.json(), "endless").size() == 1);
    // Thinking bots are allowed little, so two such games are enough.
    CHECK(findings(whole.json(), "endless")[0]["bots"] == Value(Value::Map{{"greedy", 2}}));
    folder.write("1.json", play({"--shard", "1/2"}).out);
    folder.write("2.json", play({"--shard", "2/2"}).out);
    CHECK(run_playproof({"merge", "1.json", "2.json", "--json"}, folder.path()).out == whole.out);
}

TEST_CASE("rules that never end, or do not load, give their finding and no figures") {
    const Folder folder;
    for (const auto& [rules, code] :
         {std::pair("function play() while true do game:round() end end", "endless"),
          std::pair("function play( end", "script-error")}) {
        write_rules(folder, 2, rules);
        const Run run = run_playproof({"balance", "small", "--json"}, folder.path());
        CHECK(run.exit_code == 1);
        CHECK(findings(run.json(), code).size() == 1);
        CHECK(run.json()["figures"].list().empty());
    }
}

TEST_CASE("balance refuses what it cannot understand before any play") {
    const Folder folder;
    write_lottery(folder);
    for (const auto& [flags, message] : std::vector<std::pair<Words, std::string>>{
             {{"--bots", "serach"}, "search"},
             {{"--ladder", "gredy"}, "greedy"},
             {{"--set", "round=3"}, "did you mean \"rounds\""},
             {{"--time", "soon"}, "soon"},
             {{"--time", "5", "--shard", "1/2"}, "--shard cannot go with --time"}}) {
        const Run run = balance_in(folder, flags);
        CHECK(run.exit_code == 2);
        CHECK_CONTAINS(run.err, message);
    }
    CHECK_FALSE(fs::exists(folder / "out"));
}

} // namespace playproof::test
