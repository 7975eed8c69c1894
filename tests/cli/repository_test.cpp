#include "base/text.hpp"
#include "support/support.hpp"

namespace playproof::test {
namespace {

/// A warning in a cell, whose words hold all that the two formats must escape.
void write_warned_game(const Folder& repository) {
    repository.write("games/a,b/game.toml", R"([game]
name = "Foxes"
[[deck]]
id = "foxes"
size = "poker"
cards = [{ id = "<a>&%0A", qty = 2 }]
)");
}

std::vector<std::string> annotations_in(const std::string& output) {
    std::vector<std::string> lines = split(output, '\n');
    std::erase_if(lines, [](const std::string& line) { return !line.starts_with("::"); });
    return lines;
}

/// As a reader of XML sees it: the suite's counts, then each case.
std::string junit_as_read(const std::string& report) {
    const Run read = run({"/usr/bin/python3", "-c", R"(
import sys, xml.etree.ElementTree as tree
suite = tree.parse(sys.stdin).find("testsuite")
print(suite.get("tests"), suite.get("failures"))
for case in suite.iter("testcase"):
    print(case.get("classname"), case.get("file"), case.get("line"), [part.tag for part in case])
    print(case.get("name"))
)"},
                         {}, report);
    REQUIRE_MESSAGE(read.exit_code == 0, read.err);
    return read.out;
}

} // namespace

TEST_CASE("an annotation has its file from the top of the repository, and is one line") {
    const Folder repository;
    write_warned_game(repository);
    const Run ran = run({"env", "GITHUB_WORKSPACE=" + repository.path().string(), program(),
                         "cards", ".", "--annotations", "--json"},
                        repository / "games/a,b");
    CHECK(ran.exit_code == 0);
    CHECK(findings(ran.json(), "count-lookalike").size() == 1);
    const auto marks = annotations_in(ran.err);
    REQUIRE(marks.size() == 1);
    CHECK_MESSAGE(marks[0].starts_with("::warning file=games/a%2Cb/game.toml,line=6,"), marks[0]);
    CHECK_CONTAINS(marks[0], "title=count-lookalike::");
    CHECK_CONTAINS(marks[0], "%0Ahint: ");
    CHECK(annotations_in(run_playproof({"cards", "games/a,b"}, repository.path()).err).empty());
}

TEST_CASE("a game's own words cannot end an annotation, or start another") {
    const Folder game;
    game.write("game.toml", "[game]\nname = 'A'\n\"50%0A\\n::error::x\" = 1\n");
    const auto marks =
        annotations_in(run_playproof({"cards", ".", "--annotations"}, game.path()).err);
    REQUIRE(!marks.empty());
    for (const std::string& mark : marks)
        CHECK_MESSAGE(mark.starts_with("::error file=game.toml"), mark);
    CHECK_CONTAINS(marks[0], "50%250A%0A::error::x");

    game.write("game.toml",
               "[game]\nname = 'A ##[error]x'\n[[deck]]\nid = 'a'\ncards = [{ name = 'A' }]\n");
    CHECK_CONTAINS(run_playproof({"cards", ".", "--annotations"}, game.path()).out,
                   "A ## [error]x");
}

TEST_CASE("a JUnit report fails exactly when the command does") {
    const Folder repository;
    write_warned_game(repository);
    const Run lenient = run_playproof({"cards", "games/a,b", "--junit"}, repository.path());
    CHECK(lenient.exit_code == 0);
    CHECK(junit_as_read(lenient.out)
              .starts_with("2 0\ncount-lookalike games/a,b/game.toml 6 ['system-out']\n"));

    const Run strict =
        run_playproof({"cards", "games/a,b", "--junit", "--strict"}, repository.path());
    CHECK(strict.exit_code == 1);
    CHECK(junit_as_read(strict.out)
              .starts_with("1 1\ncount-lookalike games/a,b/game.toml 6 ['failure']\n"));

    const Run lost = run_playproof({"cards", "<no>&\"\x01\uFFFF", "--junit"}, repository.path());
    CHECK(lost.exit_code == 2);
    CHECK(junit_as_read(lost.out).starts_with("1 1\nmissing-file"));
    CHECK_CONTAINS(junit_as_read(lost.out), "<no>&\"");
    CHECK(run_playproof({"cards", "games/a,b", "--junit", "--json"}, repository.path()).exit_code ==
          2);
}

TEST_CASE("doctor finds what the build installed, and says what each missing thing costs") {
    const auto found = [](const Run& ran, const std::string& name) {
        const Value needs = ran.json()["needs"];
        const auto need = std::ranges::find_if(
            needs.list(), [&](const Value& each) { return each["name"] == Value(name); });
        REQUIRE_MESSAGE(need != needs.list().end(), name);
        return (*need)["found"].is_text();
    };
    const Run whole = run_playproof({"doctor", "--json"});
    CHECK(whole.exit_code == 0);
    for (const char* name :
         {"Noto Sans", "Noto Serif", "Noto Sans Symbols2", "Noto Sans CJK JP", "Noto Color Emoji",
          "fr", "pictures inside SVG", "TIFF", "PDF", "downloads", "CMYK"})
        CHECK_MESSAGE(found(whole, name), std::string(name));

    const Folder bare;
    bare.write("libtiff.so.6", "no library");
    std::vector<std::string> command{
        "env", "FONTCONFIG_FILE=" + bare.write("fonts.conf", "<fontconfig/>").string(),
        "LD_LIBRARY_PATH=" + bare.path().string(), program(), "doctor"};
    const Run told = run(command);
    CHECK(told.exit_code == 1);
    CHECK_CONTAINS(told.out, "TIFF pictures are refused.\n  hint: install libtiff6");
    CHECK_CONTAINS(told.err, "error[missing-font]: the font \"Noto Serif\"");
    command.emplace_back("--json");
    CHECK_FALSE(found(run(command), "Noto Sans CJK JP"));
}

} // namespace playproof::test
