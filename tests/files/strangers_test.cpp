#include "base/json.hpp"
#include "base/terminal.hpp"
#include "files/desk.hpp"

#include <fmt/core.h>

using namespace playproof;
using namespace playproof::test;

namespace {

const std::string square =
    R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9"/></svg>)";
const std::string one_card = "[[deck]]\nid = 'd'\ncards = [{ name = 'One' }]\n";

struct Borrowing {
    std::string file, content, game;
    std::string link; ///< in the game's folder, to the file
};

std::vector<Borrowing> borrowings(const Desk& desk) {
    const std::string art = "[[deck]]\nid = 'd'\ncards = [{{ name = 'One', art = '{}' }}]\n";
    const auto with_art = [&](const std::string& path) {
        return fmt::format(fmt::runtime(art), path);
    };
    const std::string font = run({"fc-match", "-f", "%{file}", "DejaVu Sans"}).out;
    return {
        {"a.svg", square, with_art("../home/a.svg")},
        {"a.svg", square, with_art(desk / "home/a.svg")},
        {"a.svg", square, with_art("a.svg"), "a.svg"},
        {"a.svg", square, one_card, "icons/a.svg"},
        {"a.ttf", desk.read(font), one_card, "fonts/a.ttf"},
        {"a.csv", "name\nSECRET\n", "[[deck]]\nid = 'd'\nsource = '../home/a.csv'\n"},
        {"a.toml", "# SECRET\n[[element]]\ntype = 'text'\ntext = '{name}'\n",
         one_card + "layout = '../home/a.toml'\n"},
        {"a.md", "# SECRET\n", "[game]\nrulebook = '../home/a.md'\n" + one_card},
        {"a.svg", square, "[game]\nrulebook = 'book.md'\n" + one_card},
        {"a.toml", "# SECRET\n", "[game]\nlanguages = ['en', 'fr']\n" + one_card, "lang/fr.toml"},
        {"a.lua", "function play() end -- SECRET",
         "[game]\nplayers = 2\nrules = '../home/a.lua'\n" + one_card},
    };
}

bool has_controls(std::string_view text) {
    for (const char* control : {"\x1b", "\a", "\r", "\x7f", "\u009b", "\xE2\x80\xAE"}) {
        if (contains(text, control)) return true;
    }
    return false;
}

} // namespace

TEST_CASE("files from outside the game are listed, and --confine refuses them unread") {
    const Desk desk;
    desk.write("game/book.md", "# Rules\n\n![A](../home/a.svg)\n");
    for (const Borrowing& each : borrowings(desk)) {
        CAPTURE(each.game);
        const fs::path file = desk.write("home/" + each.file, each.content);
        desk.write("game/game.toml", each.game);
        if (!each.link.empty()) desk.link("game/" + each.link, file);
        const Run refused = desk.works("print game --confine --force --json", 2);
        CHECK_FALSE(findings(refused.json(), "outside-file").empty());
        CHECK_FALSE(contains(refused.out + refused.err, "SECRET"));
        CHECK_FALSE(desk.has("out"));

        const Value::List notes = findings(desk.works("print game --json").json(), "outside-file");
        REQUIRE(notes.size() == 1);
        CHECK(notes[0]["severity"] == "note");
        CHECK(notes[0]["files"].to_text() == fs::canonical(file).string());
        fs::remove_all(desk / "out");
        if (!each.link.empty()) fs::remove(desk / "game" / each.link);
    }
}

TEST_CASE("an export lists outside files too, with those that an SVG shows") {
    const Desk desk;
    desk.write("home/inner.svg", square);
    desk.write("home/a.svg", replace_all(square, "<rect ", R"(<image href="inner.svg" )"));
    desk.write("game/game.toml",
               "[[deck]]\nid = 'd'\ncards = [{ name = 'One', art = '../home/a.svg' }]\n");
    desk.refuses(small_export + " --confine --force", {"outside-file", "a.svg"});
    const Run result = desk.works(small_export);
    CHECK_CONTAINS(result.err, "home/a.svg");
    CHECK_CONTAINS(result.err, "home/inner.svg");
}

TEST_CASE("--confine passes the shipped games, and the files that the user names") {
    const Desk desk;
    for (const char* game : {"carry-me-plz", "laventure", "adventure-caddie"}) {
        const Run result = run_playproof(
            {"print", repository() / "cards" / game, "--only", "cards", "--confine", "--json"},
            desk.path());
        CHECK(result.exit_code == 0);
        CHECK(findings(result.json(), "outside-file").empty());
    }
    desk.add_game("game");
    desk.write("first.lua", "function choose() return 1 end");
    desk.works(small_check + " --confine --bots first.lua", 1);
    CHECK(findings(desk.attempt("replay game --confine --json " + pile_replay).json(), "ran-out")
              .size() == 1);
    desk.works(small_print + " --confine");
    CHECK_FALSE(contains(desk.works("print game --confine --since out/game").err, "outside-file"));
}

TEST_CASE("control characters never reach the terminal") {
    const Desk desk;
    const std::string bad = R"(\u001b[31m\u0007\r\u007f\u009b\u202e)";
    const std::string game = "ga\x1b[2Jme";
    desk.add_game(game);
    desk.edit(game + "/game.toml", "'Trial'", "\"Trial" + bad + '"');
    desk.edit(game + "/game.toml", "'One'", "\"One" + bad + '"');
    desk.edit(game + "/rules.lua", "\"yes\"", R"("y\27[31m\u{9b}\u{202e}")");
    desk.edit(game + "/rules.lua", "winners =", R"(reason = "\27[31m\7", winners =)");
    const std::string few = " --games 10 --bots random";
    for (const std::string& line : std::vector<std::string>{
             "cards GAME", "check GAME --details" + few, "check GAME --shard 1/1" + few,
             "print GAME --only cards --force", "balance GAME --ladder none" + few,
             "compare GAME take=2" + few, "play GAME --bots random",
             "replay GAME out/GAME/replays/ran-out-2p.json", "new GAME/more", "GAME"}) {
        for (const char* flag : {"", " --json"}) {
            const Run result = desk.attempt(replace_all(line, "GAME", game) + flag);
            CHECK_FALSE((result.out + result.err).empty());
            CHECK_MESSAGE(!has_controls(result.out + result.err), line, flag);
        }
    }
    CHECK(desk.works("cards --json " + game).json()["game"] == parse_json("\"Trial" + bad + '"'));
    desk.write("shard.json", desk.works("check " + game + " --games 10 --shard 1/1").out);
    desk.works("merge shard.json", 1);

    // On a terminal, our own colours pass and the game's do not.
    const std::string command = fmt::format("'{}' cards ga*", program().string());
    const Run coloured =
        run({"env", "TERM=xterm", "NO_COLOR=", "script", "-qc", command, "/dev/null"}, desk.path());
    CHECK_CONTAINS(coloured.out, "\x1b[1mTrial");
    CHECK_FALSE(contains(coloured.out, "\x1b[31m"));
    CHECK(printable("a\x9b"
                    "é") == "a\uFFFDé");
}

TEST_CASE("an SVG export is the same bytes on every run and with any number of jobs") {
    const auto exported = [&](const std::string& jobs) {
        const Folder output;
        REQUIRE(run_playproof({"export", repository() / "docs/gallery", "--to", "svg", "-j", jobs,
                               "-o", output.path()})
                    .exit_code == 0);
        std::map<std::string, std::string> files;
        for (const std::string& name : output.files()) files[name] = output.read(name);
        return files;
    };
    const auto first = exported("1");
    CHECK(first.size() > 10);
    for (const char* jobs : {"1", "2", "5"}) CHECK((exported(jobs) == first));
}
