#include "audit/audited.hpp"
#include "audit/declarations.hpp"

using namespace playproof;
using namespace playproof::test;

namespace {

std::string failures_of(const std::string& must, const Selection& selection = {}) {
    const TableGame made(slipshod_table, "[deck.must]\n" + must, selection);
    Diagnostics found;
    audit::check_musts(made.game, found);
    CHECK_MESSAGE(!found.refused(), to_text(found));
    return replace_all(summary_of(found), "must-fails ", "");
}

} // namespace

TEST_CASE("each kind of declaration fails at the cells that break it") {
    CHECK(failures_of("") == "");
    CHECK(failures_of("fields.type.choices = ['Creature', 'Spell', 'Land']") == "C4, C5");
    CHECK(failures_of("fields.Cost = { min = 2, max = 10 }") == "D7, D8, D9");
    CHECK(failures_of("fields.cost.present = true") == "D11");
    CHECK(failures_of("fields.health.present = \"type == 'Creature'\"") == "F10");
    CHECK(failures_of("fields.name.unique = true") == "A6");
    CHECK(failures_of("fields.count.max = 4") == "A11");
    CHECK(failures_of("every = 'not health or health >= attack'") == "F6");
    CHECK(failures_of("every = [\"text ~= 'TODO'\", 'name']") == "");
}

TEST_CASE("odds must lie within their bounds, which they may touch") {
    // One dragon among 40 cards is in 10 of them a quarter of the time.
    const std::string dragon = "[[deck.must.odds]]\nof = \"name == 'Dragon'\"\n";
    CHECK(failures_of(dragon + "draw = 10\nmin = '25%'\nmax = 0.25") == "");
    CHECK(failures_of(dragon + "draw = 10\nmin = '25.1%'") == "6");
    CHECK(failures_of(dragon + "draw = 10\nmax = 0.249") == "6");
    CHECK(failures_of(dragon + "draw = 4\nturn = 4\nper_turn = 2\nmin = 0.25\nmax = 0.25") == "");
    CHECK(failures_of(dragon + "draw = 10\nexactly = 0\nmin = 0.75\nmax = 0.75") == "");
    CHECK(failures_of(dragon + "draw = 10\nand = { of = 'cost > 50', at_most = 0 }\nmax = 0") ==
          "");
    CHECK(failures_of(dragon + "draw = 41\nmin = 0.1") == "6");
}

TEST_CASE("a declaration is held against the variant that is chosen") {
    const std::string must = R"(fields.attack.max = 6
odds = [{ of = "type == 'Land'", draw = 7, min = "90%" }]
[variants.big]
cards."main/boar" = { attack = 7 }
[variants.dry]
cards."main/forest" = { count = 0 }
)";
    CHECK(failures_of(must) == "");
    CHECK(failures_of(must, {{"big"}}) == "8");
    CHECK(failures_of(must, {{"dry"}}) == "6");
}

TEST_CASE("the sets that `each` makes do not break a unique name, and a list is checked by item") {
    const Folder folder;
    const Game game = load_or_fail(folder.write("game.toml", R"([[deck]]
id = "d"
each = { suit = ["sun", "moon"] }
must.fields = { name.unique = true, tags.choices = ["big", "red"] }
cards = [{ name = "Ace", tags = ["big", "red"] },
         { name = "Two", tags = ["red", "bgi"] }])"));
    Diagnostics found;
    audit::check_musts(game, found);
    found.drop_repeats();
    CHECK(summary_of(found) == "must-fails 6");
    CHECK_CONTAINS(to_text(found), "did you mean \"big\"?");
}

TEST_CASE("a wrong declaration is refused at its line") {
    const auto odds = [](const std::string& keys) {
        return "must.odds = [{ of = 'cost', " + keys + " }]";
    };
    for (const auto& [must, code] : std::vector<std::pair<std::string, std::string>>{
             {"must = 'be good'", "wrong-type"},
             {"must.cost = { min = 1 }", "unknown-key"},
             {"must.fields.cots = { min = 1 }", "unknown-field"},
             {"must.fields.cost = { least = 1 }", "unknown-key"},
             {"must.fields.cost = 3", "wrong-type"},
             {"must.fields.cost = { min = '1' }", "wrong-type"},
             {"must.fields.cost = { min = 3, max = 1 }", "bad-value"},
             {"must.fields.cost.better = 'up'", "bad-value"},
             {"must.fields.type.choices = []", "bad-value"},
             {"must.fields.cost.present = \"type == 'Lnad'\"", "bad-value"},
             {"must.every = 'cost >'", "bad-expression"},
             {"must.every = ['helth > 0']", "unknown-field"},
             {"must.every = [1]", "wrong-type"},
             {odds("min = 0.5"), "missing-key"},
             {odds("draw = 7"), "missing-key"},
             {odds("draw = 7, min = 80"), "bad-value"},
             {odds("draw = 7, min = 0.5, at_least = 8"), "bad-value"},
             {odds("draw = 250, turn = 2, min = 0.5"), "too-large"},
             {odds("draw = 7, min = 0.5, exactly = 1, at_most = 2"), "bad-value"},
             {odds("draw = 7, min = 0.5, and = { at_least = 1 }"), "missing-key"}}) {
        const TableGame made(slipshod_table, must);
        Diagnostics found;
        audit::refuse_wrong_musts(made.game, found);
        CHECK_MESSAGE(summary_of(found) == code + " 4", must);
        CHECK(found.refused());
    }
    // No bound can be one that compares with nothing, since the game file cannot hold it.
    CHECK_THROWS_WITH(TableGame(slipshod_table, "must.fields.cost = { min = nan }"),
                      doctest::Contains("not an ordinary number"));
}
