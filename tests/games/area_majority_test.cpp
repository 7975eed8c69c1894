#include "base/text.hpp"
#include "support/pdf.hpp"

namespace playproof::test {
namespace {

/// A copy, as `playproof new` makes one, so that nothing outside its folder can be in use.
struct Skerries {
    Folder folder;

    Skerries() {
        fs::copy(repository() / "examples/area-majority", folder.path(),
                 fs::copy_options::recursive);
    }

    Value run(std::vector<std::string> words, int exit_code = 0) const {
        words.insert(words.end(), {"--json", "--confine", "-o", "out"});
        const Run result = run_playproof(words, folder.path());
        REQUIRE_MESSAGE(result.exit_code == exit_code, result.out, result.err);
        return result.json();
    }
};

TEST_CASE("Skerry Lights passes a strict check, and prints its map, tracks and dice") {
    const Skerries game;
    CHECK(game.run({"check", ".", "--strict", "--games", "60"})["findings"].list().empty());
    CHECK(game.run({"print", ".", "--strict"})["findings"].list().empty());
    const std::string board = Pdf(game.folder / "out/boards.pdf").text();
    for (const char* part : {"Gannet Rock", "Farthing", "79"}) CHECK_CONTAINS(board, part);
    CHECK(Pdf(game.folder / "out/nets.pdf").page_count() == 1);
}

TEST_CASE("the Skerry Lights strategy beats random play from either seat") {
    const Skerries game;
    for (const std::size_t seat : {0U, 1U}) {
        const Value run =
            game.run({"check", ".", "--players", "2", "--games", "60", "--bots",
                      seat == 0 ? "strategy.lua,random" : "random,strategy.lua"})["runs"][0];
        CHECK(run["seats"][seat]["score"]["mean"].number() >
              run["seats"][1 - seat]["score"]["mean"].number() + 10);
    }
}

TEST_CASE("a score track that is too short is found in play") {
    const Skerries game;
    game.folder.write("rules.lua",
                      replace_all(game.folder.read("rules.lua"), "max = 79", "max = 23"));
    const Value result = game.run({"check", ".", "--strict", "--players", "2", "--games", "20"}, 1);
    REQUIRE(findings(result, "off-the-track").size() == 1);
    CHECK_CONTAINS(findings(result, "off-the-track")[0]["message"].text(), "ends at 23");
}

} // namespace
} // namespace playproof::test
