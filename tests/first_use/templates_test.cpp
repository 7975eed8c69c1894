#include "base/text.hpp"
#include "support/support.hpp"

using namespace playproof;

TEST_CASE("the starter's scenarios pass with every card renamed") {
    const test::Folder folder;
    REQUIRE(test::run_playproof({"new", folder.path()}).exit_code == 0);
    std::string cards = folder.read("cards.csv");
    cards.pop_back();
    folder.write("cards.csv", replace_all(cards, "\n", "\nSpare "));
    const test::Run checked =
        test::run_playproof({"check", ".", "--strict", "--games", "200"}, folder.path());
    CHECK_MESSAGE(checked.exit_code == 0, checked.err);
    CHECK_CONTAINS(checked.out, "3 of 3 passed");
}

TEST_CASE("each template is a whole game wherever it is written") {
    for (const char* name : {"deck-builder", "area-majority", "duel"}) {
        CAPTURE(name);
        const test::Folder folder;
        const test::Run made =
            test::run_playproof({"new", "game", "--template", name}, folder.path());
        CHECK_CONTAINS(made.out, "a strategy, for --bots");
        CHECK(folder.read("game/game.toml").starts_with("#:schema .playproof/game.schema.json\n"));
        const test::Run checked =
            test::run_playproof({"check", "game", "--confine", "--games", "10"}, folder.path());
        CHECK_MESSAGE(checked.exit_code == 0, checked.err);
    }
    const test::Folder folder;
    const test::Run misspelt =
        test::run_playproof({"new", "game", "--template", "dual"}, folder.path());
    CHECK(misspelt.exit_code == 2);
    CHECK_CONTAINS(misspelt.err, "\"duel\"");
    CHECK(folder.files().empty());
}
