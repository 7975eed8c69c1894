#include "base/diagnostic_output.hpp"
#include "load/load.hpp"
#include "support/support.hpp"

using namespace playproof;

namespace {

/// "code:line" for each mistake in a game file, all of which must be placed and have a hint.
std::string mistakes_in(const std::string& toml, std::string* text = nullptr) {
    const test::Folder folder;
    folder.write("game.toml", toml);
    folder.write("rules.lua", "");
    Diagnostics diagnostics;
    load::load_game(folder.path(), {}, diagnostics);
    std::string list;
    for (const Diagnostic& each : diagnostics.all()) {
        CHECK_FALSE(each.hint.empty());
        CHECK(each.not_understood == (each.severity == Severity::error));
        list +=
            (list.empty() ? "" : " ") + name_of(each.code) + ':' + std::to_string(each.place.line);
    }
    if (text) *text = to_text(diagnostics);
    return list;
}

std::string deck_with(const std::string& lines) { return "[[deck]]\nid = \"d\"\n" + lines + '\n'; }

} // namespace

TEST_CASE("every kind of mistake is found in one run, from the top down") {
    std::string text;
    CHECK(mistakes_in(R"(format = 1
[game]
name = Auction
players = "two"
rules = "rule.lua"
[[deck]]
id = "prizes"
layuot = "basic"
size = "pokr"
cards = [
  { id = "a", count = -1 },
  { id = "a", count = "2" },
  { name = “Hex” },
]
[[token]]
id = "prizes"
)",
                      &text) == "syntax:3 bad-value:4 missing-file:5 unknown-key:8 bad-value:9 "
                                "bad-value:11 wrong-type:12 duplicate-id:12 syntax:13 "
                                "duplicate-id:16");
    for (const char* part :
         {"8 | layuot = \"basic\"", "did you mean \"layout\"?", "did you mean \"rules.lua\"?",
          "did you mean \"poker\"?", "\"count\" is -1, which is negative",
          "remove the quotes: count = 2", "curly quotes"}) {
        CHECK_CONTAINS(text, part);
    }
}

TEST_CASE("one mistake gives one message") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "empty-game:0"},
        {"format = 2\nnew_key = 1", "newer-format:1"},
        {"[deck]\nid = \"d\"", "wrong-type:1"},
        {"[[deck]]\ncards = [{}]", "missing-key:1"},
        {"[[deck]]\nid = \"a/b\"\ncards = [{}]", "bad-value:2"},
        {"[game]\nrules = \"rules.lua\"", "missing-key:1"},
        {"[game]\nplayers = { min = 4, max = 2 }", "bad-value:2"},
        {"[game]\nlanguages = [\"en\", \"ja\"]", "missing-file:2"},
        {"[game]\nlanguages = [\"../x\"]", "bad-value:2"},
        {"[options]\na = { default = 1, choices = [2, 3] }", "bad-value:2"},
        {"[options]\na = { defualt = 1 }", "unknown-key:2"},
        {"[options]\na = { default = 1, by_players = { \"2-4\" = 2, \"4\" = 3 } }", "bad-value:2"},
        {"[variants.v]\noptions = { a = 1 }", "unknown-option:2"},
        {"[[accept]]\ncode = \"tie\"", "missing-key:1"},
        {"[icons]\ncoin = \"coin.svg\"", "missing-file:2"},
        {deck_with(""), "missing-key:1"},
        {deck_with("card = [{}]"), "unknown-key:3"},
        {deck_with("cards = []"), "empty-deck:3"},
        {deck_with("cards = [\n{ a = 1 }\n{ a = 2 },\n{ a = 3 },\n]"), "syntax:5"},
        {deck_with("cards = [{ a = nan }]"), "bad-value:3"},
        {deck_with("cards = [{ count = 1.5 }]"), "wrong-type:3"},
        {deck_with("cards = [{ cuont = 3 }]"), "count-lookalike:3"},
        {deck_with("cards = [{ lang = \"fr\" }]"), "bad-value:3"},
        {deck_with("cards = [{ name = \"a\", Name = \"b\" }]"), "duplicate-field:3"},
        {deck_with("cards = [{ count = 60000 }, { count = 60000 }]"), "too-large:3"},
        {deck_with("cards = [{}]\ncount = 3"), "bad-value:4"},
        {deck_with("cards = [{ a = 1 }]\neach = { a = [1, 2] }"), "duplicate-field:3"},
        {deck_with("each = { a = [] }"), "wrong-type:3"},
        {deck_with("source = \"none.csv\""), "missing-file:3"},
        {deck_with("cards = [{}]\nsheet = \"Deck\""), "missing-key:4"},
        {deck_with("cards = [{ value = 1 }]\nprovisional = [\"vaule\"]"), "unknown-field:4"},
        {deck_with("cards = [{ kind = 1 }]\nexpect.by.knid = { a = 1 }"), "unknown-field:4"},
        {deck_with("cards = [{ id = \"a\" }]\n[variants.v]\ncards.\"d/b\" = {}"), "unknown-card:5"},
        {deck_with("cards = [{}]\n[variants.v]\ncards.d = { cuont = 0 }"), "unknown-field:5"}};
    for (const auto& each : cases) {
        INFO(each.first);
        CHECK(mistakes_in(each.first) == each.second);
    }
}
