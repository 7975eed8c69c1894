#include "support/support.hpp"

using namespace playproof;

namespace {

/// Other designers' tables, which are not ours to keep in the repository.
fs::path published() { return test::repository() / "../shared/real-files"; }

test::Run cards_of(const fs::path& file, std::vector<std::string> flags = {}) {
    flags.insert(flags.begin(), {"cards", file.string(), "--json"});
    return test::run_playproof(flags);
}

} // namespace

TEST_CASE("published tables give their right totals" * doctest::skip(!fs::exists(published()))) {
    CHECK(cards_of(published() / "spider-monkey_deck.xlsx").json()["total"] == 111);
    CHECK(cards_of(published() / "datopolis_events.csv").json()["total"] == 39);
    CHECK(cards_of(published() / "all-your-base.csv").json()["total"] == 43);

    const fs::path timeline = published() / "timeline_cartes.csv";
    CHECK(test::findings(cards_of(timeline).json(), "no-header").size() == 1);
    CHECK(test::findings(cards_of(timeline).json(), "encoding").size() == 1);
    CHECK(cards_of(timeline, {"--encoding", "cp850", "--header", "name,year"}).json()["total"] ==
          151);
}

TEST_CASE("columns meant for another tool do not stop the import") {
    const test::Folder folder;
    const auto file =
        folder.write("cards.csv", "ID,Name,Qty,Back,Layout,Lang\n1,Hex,2,Yes,wide,Elvish\n"
                                  "1,Hex,1,No,tall,Elvish\n2.5,,3,No,tall,\n,Orc,0,,,\n");
    const test::Run run = cards_of(file);
    CHECK_MESSAGE(run.exit_code == 0, run.err);
    CHECK(run.json()["total"] == 6);
    CHECK(run.json()["decks"][0]["cards"].list().size() == 3);
}
