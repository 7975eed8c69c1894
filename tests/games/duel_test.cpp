#include "base/text.hpp"
#include "games/shipped_game.hpp"
#include "support/pdf.hpp"

namespace playproof::test {
namespace {

/// As `playproof new` writes it, so that nothing outside its folder can be in use.
struct Duel {
    Folder folder;

    Duel() {
        REQUIRE(run_playproof({"new", ".", "--template", "duel"}, folder.path()).exit_code == 0);
    }

    Run run(const std::string& command, std::vector<std::string> flags) const {
        flags.insert(flags.begin(), {command, ".", "--confine", "-o", "out"});
        return run_playproof(flags, folder.path());
    }

    Value played(const std::string& bots, const std::string& games) const {
        const Run checked = run("check", {"--json", "--bots", bots, "--games", games});
        REQUIRE_MESSAGE(checked.exit_code == 0, checked.err);
        return checked.json()["runs"][0];
    }
};

struct DuelSlip {
    const char *file, *right, *wrong;
    const char *code, *told; ///< of the finding that leads to it, in its message, notes or hint
    const char* line;        ///< a part of the line that the finding shows
};

// clang-format off
const DuelSlip duel_slips[] = {
    {"cards.csv", "bloom 1, draw 1", "bloom 1, darw 1", "unknown-effect", R"(mean "draw"?)", "darw"},
    {"cards.csv", "swift, flying", "swift flying", "unknown-effect", "put a comma", "Dragonfly"},
    {"cards.csv", "Sunflower,summer", "Sunflower,sumer", "missing-image", R"(mean "summer.svg"?)", "Sunflower"},
    {"cards.csv", "Fox,summer,3,2,2,", "Fox,summer,3,2,,", "script-error",
     "the power of Stubble Fox is empty (cards.csv:9, cell E9)", "card.power"},
    {"cards.csv", "Robin,winter,3,1,", "Robin,winter,3,l,", "script-error",
     R"(the cost of Robin is "l" (cards.csv:20, cell D20))", "at_most"},
    {"cards.csv", ",heal 1,", ",heal,", "script-error",
     R"(the dawn of Robin is "heal" (cards.csv:20, cell I20))", "no value for n"},
    {"cards.csv", "played,dawn", "played,morning", "unknown-field", R"(a field "dawn")", "morning"},
    {"rules.lua", R"("autumn")", R"("autunm")", "unknown-value", R"(mean "autumn"?)", ":where("},
    {"rules.lua", "p.deck:shuffle()", "", "never-shuffled", "call p.deck:shuffle()", R"(("deck")"},
    {"rules.lua", "p.deck:shuffle()", "p.deck.shuffle()", "script-error", "needs a colon", "deck.shuffle"},
    {"rules.lua", "if not card then return nil end", "", "script-error",
     "may gives nil when the player passes", "card.cost"},
    {"rules.lua", R"(announce("spell")", R"(announce("spel")", "unknown-event",
     R"(mean "spel", which)", R"(game:on("spell")"},
    {"rules.lua", R"("flying")", R"("flies")", "script-error", R"(no effect named "flies")", "has(card"},
    {"rules.lua", "#p.deck == 0", "p.deck == 0", "unknown-value", "write # before", "if p.deck == 0"},
    {"rules.lua", "p.light = p.light -", "p.light -=", "script-error", "Lua has no -=", "p.light -="},
    {"creatures.lua", "wounds:take_all(card)", "", "token-shortage", R"(on cards in "discards")",
     "wound:take_all(card)"},
    {"creatures.lua", "p.life == 0", "p.life < 0", "unreached-rule", "creatures.lua:17", "winning"},
    {"effects.lua", "return effects", "", "script-error", "the module returned none", "game:effects"},
};
// clang-format on

TEST_CASE("the duel builds strictly, and its cards say what their cells do") {
    const Duel game;
    const Run built = game.run("build", {"--strict", "--json", "--games", "200"});
    CHECK_MESSAGE(built.exit_code == 0, built.err);
    CHECK(faults_in(built.json()) == "");
    const std::string cards = Pdf(game.folder / "out/cards.pdf").text();
    for (const char* part : {"Long-Night Owl", "At your dawn:", "Armour 1.", "Ignores guards"}) {
        CHECK_CONTAINS(cards, part);
    }
    CHECK_CONTAINS(Pdf(game.folder / "out/boards.pdf").text(), "Life");
}

TEST_CASE("the duel's scenarios pass with every card renamed") {
    const Duel game;
    std::string cards = game.folder.read("cards.csv");
    cards.pop_back();
    game.folder.write("cards.csv", replace_all(cards, "\n", "\nA "));
    CHECK_CONTAINS(game.run("check", {"--games", "5"}).out, "7 of 7 passed");
}

TEST_CASE("the duel's strategy beats random play from either seat") {
    const Duel game;
    CHECK(game.played("tempo.lua,random", "100")["seats"][0]["win"].number() > 0.85);
    CHECK(game.played("random,tempo.lua", "100")["seats"][1]["win"].number() > 0.85);
}

TEST_CASE("no season or seat of the duel is far ahead when both play well") {
    const Value run = Duel().played("tempo.lua", "3000");
    CHECK(run["seats"][0]["win"].number() > 0.43);
    CHECK(run["seats"][0]["win"].number() < 0.57);
    REQUIRE(run["matchups"]["season"].list().size() == 12);
    for (const Value& matchup : run["matchups"]["season"].list()) {
        CHECK_MESSAGE(matchup["value"].number() < 0.65, matchup["tag"].text(), " against ",
                      matchup["against"].text());
    }
}

TEST_CASE("each of 18 slips in the duel leads to its line or its cause") {
    const Duel game;
    for (const DuelSlip& slip : duel_slips) {
        const std::string right = game.folder.read(slip.file);
        REQUIRE(contains(right, slip.right));
        game.folder.write(slip.file, replace_all(right, slip.right, slip.wrong));
        const std::string told = game.run("check", {"--games", "60"}).err;
        game.folder.write(slip.file, right);

        INFO(std::string(slip.right), " as ", std::string(slip.wrong), "\n", told);
        const std::string heading = "[" + std::string(slip.code) + "]";
        const std::size_t start = std::min(told.find(heading), told.size());
        const std::string finding = told.substr(start, told.find("\n\n", start) - start);
        CHECK_CONTAINS(finding, slip.told);
        CHECK_CONTAINS(finding, slip.line);
        // The tracks cannot be drawn while the rules fail, which is no fault of theirs.
        CHECK_FALSE(contains(told, "unknown-counter"));
    }
}

} // namespace
} // namespace playproof::test
