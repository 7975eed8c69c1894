#include "base/files/read_file.hpp"
#include "support/support.hpp"

using namespace playproof;

TEST_CASE("each recipe of the manual is a game with nothing to report") {
    const test::Folder folder;
    const std::string page = read_bytes(test::repository() / "docs/recipes.md");
    const std::string_view title = " title=\"";
    int recipes = 0;
    for (auto at = page.find(title); at != std::string::npos; at = page.find(title, at)) {
        at += title.size();
        const std::string name = page.substr(at, page.find('"', at) - at);
        const std::size_t start = page.find('\n', at) + 1;
        const std::string text = page.substr(start, page.find("```", start) - start);
        folder.write(name, text);
        if (name != "rules.lua") continue;
        ++recipes;
        CAPTURE(text);
        for (const char* bots : {"random", "greedy"}) {
            const test::Run checked = test::run_playproof(
                {"check", ".", "--strict", "--bots", bots, "--games", bots[0] == 'r' ? "100" : "3"},
                folder.path());
            CHECK_MESSAGE(checked.exit_code == 0, checked.err);
        }
    }
    CHECK(recipes == 6);
}
