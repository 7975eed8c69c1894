#include "base/files/read_file.hpp"
#include "cli/command.hpp"
#include "support/support.hpp"

using namespace playproof;

namespace {

constexpr const char* five_prizes = R"([game]
players = "2-4"
expect = 5
[options]
bonus = [1, 2]
label = "a"
[[deck]]
id = "prizes"
cards = [{ name = "Purse", value = 2, count = 4 }, { name = "Hex" }]
[[token]]
id = "coin"
count = 9
)";

} // namespace

TEST_CASE("cards gives the documented JSON") {
    const test::Folder folder;
    folder.write("game.toml", five_prizes);
    const auto run = test::run_playproof(
        {"cards", "--set", "bonus=[3, 4]", "--set=label=7", ".", "--json"}, folder.path());
    CHECK(run.exit_code == 0);
    const Value json = run.json();
    CHECK(json["total"] == 5);
    CHECK(json["decks"].list().size() == 1);
    CHECK(json["decks"][0]["id"] == "prizes");
    CHECK(json["decks"][0]["cards"][0]["count"] == 4);
    CHECK(json["decks"][0]["cards"][0]["fields"] == Value::Map{{"name", "Purse"}, {"value", 2}});
    CHECK(json["tokens"][0]["total"] == 9);
    CHECK(json["options"] == Value::Map{{"bonus", Value::List{3, 4}}, {"label", "7"}});
    CHECK(json["findings"].list().empty());
}

TEST_CASE("a faulty game exits 1 with its result, and an unreadable one 2") {
    const test::Folder folder;
    folder.write("game.toml", five_prizes);
    auto run = test::run_playproof({"cards", ".", "--set", "prizes/hex.count=2"}, folder.path());
    CHECK(run.exit_code == 1);
    CHECK_CONTAINS(run.out, "6 cards");
    CHECK_CONTAINS(run.err, "error[count-mismatch]");
    CHECK_FALSE(test::contains(run.out + run.err, "\x1b"));

    folder.write("game.toml", "[game]\nnmae = \"x\"\n");
    run = test::run_playproof({"cards", ".", "--json"}, folder.path());
    CHECK(run.exit_code == 2);
    CHECK(run.json()["findings"][0]["file"] == "game.toml");
    CHECK(run.json()["findings"][0]["line"] == 2);
}

TEST_CASE("a mistaken command line exits 2 and says what to type") {
    const test::Folder folder;
    folder.write("game.toml", five_prizes);
    folder.write("empty/notes.md", "");
    folder.write("empty/notes.doc", "");
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{}, "Commands:"},
        {{"crads", "."}, "did you mean \"cards\"?"},
        {{"game.toml"}, "start with a command"},
        {{"cards"}, "cards needs GAME"},
        {{"cards", ".", "more"}, "did not expect \"more\""},
        {{"cards", ".", "--varient", "x"}, "did you mean \"--variant\"?"},
        {{"cards", ".", "--seed"}, "--seed"},
        {{"cards", ".", "--seed", "--strict"}, "--seed needs its N"},
        {{"cards", ".", "--games", "0"}, "from 1 to"},
        {{"cards", ".", "--jobs", "-1"}, "from 1 to"},
        {{"cards", ".", "--seed", "1", "--seed", "2"}, "more than once"},
        {{"cards", ".", "--players", "7"}, "2-4"},
        {{"cards", ".", "--set", "label"}, "option=value"},
        {{"cards", ".", "--sheet", "Deck"}, "beside source"},
        {{"cards", "empty"}, "has no game.toml"},
        {{"cards", "empty/notes.md"}, "this file has no table"},
        {{"cards", "empty/notes.doc"}, "csv, tsv, xlsx"},
        {{"cards", "gmae.toml"}, "did you mean \"game.toml\"?"}};
    for (const auto& each : cases) {
        const auto run = test::run_playproof(each.first, folder.path());
        CHECK(run.exit_code == 2);
        CHECK(run.out.empty());
        CHECK_CONTAINS(run.err, each.second);
    }
}

TEST_CASE("every command has help with examples, and a row in the manual") {
    const std::string manual = read_bytes(test::repository() / "docs/commands.md");
    for (const cli::Command& command : cli::all_commands()) {
        const auto run = test::run_playproof({command.name, "--help"});
        CHECK(run.exit_code == 0);
        CHECK_CONTAINS(run.out, "Examples:\n  ");
        CHECK_FALSE(command.examples.empty());
        CHECK_CONTAINS(manual, "| `" + command.name);
    }
}

TEST_CASE("colour is for a terminal, and NO_COLOR turns it off") {
    const auto on_terminal = [](const char* no_color) {
        const std::string command = "'" + test::program().string() + "' cards";
        return test::run({"env", "TERM=xterm", no_color, "script", "-qc", command, "/dev/null"})
            .out;
    };
    CHECK_CONTAINS(on_terminal("NO_COLOR="), "\x1b[1;31merror[usage]");
    const std::string plain = on_terminal("NO_COLOR=1");
    CHECK_CONTAINS(plain, "error[usage]");
    CHECK_FALSE(test::contains(plain, "\x1b"));
}

TEST_CASE("an include against the arrows fails the lint") {
    const test::Folder folder;
    const auto check = [&] {
        return test::run({test::repository() / "scripts/check-includes", folder.path()});
    };
    folder.write("rules/a.cpp", "#include \"game/game.hpp\"\n#include <lua.hpp>\n");
    CHECK(check().exit_code == 0);
    folder.write("rules/b.cpp", "#include <cairo.h>\n");
    folder.write("layout/c.hpp", "\n#include \"rules/match.hpp\"\n");
    const auto run = check();
    CHECK(run.exit_code != 0);
    CHECK_CONTAINS(run.out, "src/rules/b.cpp:1: rules may not include <cairo>");
    CHECK_CONTAINS(run.out, "src/layout/c.hpp:2: layout may not include rules");
}
