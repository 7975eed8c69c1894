#include "audit/audited.hpp"

using namespace playproof;
using namespace playproof::test;

namespace {

std::string counts_of(const std::vector<audit::Bucket>& buckets) {
    Lines counts;
    for (const audit::Bucket& bucket : buckets)
        counts.push_back(bucket.label + ':' + std::to_string(bucket.cards));
    return join(counts, " ");
}

} // namespace

TEST_CASE("a spread counts copies, and shows slips and blanks as they are") {
    const TableGame made(slipshod_table);
    const audit::Survey survey = audit::survey_of(made.game.decks[0]);
    CHECK(counts_of(audit::spread_of(survey, *survey.column("type")).buckets) ==
          "Creature:17 Land:11 Creture:4 Spell:4 creature:4");
    const audit::Spread cost = audit::spread_of(survey, *survey.column("cost"));
    CHECK(counts_of(cost.buckets) == "1:4 2:11 3:6 4:4 55:1 l:3 (blank):11");
    CHECK(cost.filled == 29);
    CHECK(cost.numbers->median == 2);
    CHECK(cost.numbers->mean == doctest::Approx((4 + 22 + 18 + 16 + 55) / 26.0));
}

TEST_CASE("a curve has its gaps, and many numbers or values are gathered without losing a card") {
    const TableGame few(table_of("cost", "1|2|4|5"));
    const audit::Audit small = audit::audit_game(few.game, {});
    CHECK(counts_of(small.decks[0].spreads[1].buckets) == "1:1 2:1 3:0 4:1 5:1");
    CHECK(small.decks[0].spreads[1].numbers->median == 3);

    Lines rows;
    for (int n = 0; n < 100; ++n)
        rows.push_back(
            join({std::to_string(n - 20), Value(n / 100.0).to_text(), "k" + std::to_string(n % 50)},
                 ","));
    const TableGame many(table_of("power,share,type", join(rows, "|")));
    const audit::Audit large = audit::audit_game(many.game, {});
    const std::vector<audit::Spread>& spreads = large.decks[0].spreads;
    CHECK(counts_of(spreads[1].buckets).starts_with("-20 to -11:10 -10 to -1:10 0 to 9:10 "));
    for (const audit::Bucket& bucket : spreads[2].buckets)
        CHECK_MESSAGE(bucket.cards == 10, bucket.label);
    CHECK(counts_of(spreads[3].buckets).ends_with("(others):52"));
}

TEST_CASE("the usual pairs are cost by type and type by faction, and any other can be asked for") {
    const TableGame made("name,qty,faction,type,cost,attack\nA,3,Sun,Unit,1,1\nB,1,Moon,Unit,2,"
                         "4\nC,2,Sun,Spell,2,\nD,1,Sun,Unit,2,2\n");
    const audit::Audit usual = audit::audit_game(made.game, {});
    const std::vector<audit::Cross>& crosses = usual.decks[0].crosses;
    REQUIRE(crosses.size() == 2);
    CHECK(counts_of(crosses[0].row_buckets) == "Unit:5 Spell:2");
    CHECK((crosses[0].cards == std::vector<std::vector<int>>{{3, 2}, {0, 2}}));
    CHECK(counts_of(crosses[1].row_buckets) == "Sun:6 Moon:1");
    CHECK((crosses[1].cards == std::vector<std::vector<int>>{{4, 2}, {1, 0}}));

    const audit::Audit asked = audit::audit_game(made.game, {.crosses = {{"Attack", "cost"}}});
    CHECK((asked.decks[0].crosses.at(0).means == std::vector<std::optional<double>>{1, 3}));
    CHECK_THROWS_AS(audit::audit_game(made.game, {.crosses = {{"atack", "cost"}}}), Failure);
}

TEST_CASE("a card counts once under each item of its list") {
    const Folder folder;
    const Game game = load_or_fail(folder.write("game.toml", R"([[deck]]
id = "d"
cards = [{ count = 2, tags = ["big", "red", "red"] }, { tags = ["red"] }, { tags = [] }])"));
    CHECK(counts_of(audit::audit_game(game, {}).decks[0].spreads[0].buckets) ==
          "red:3 big:2 (blank):1");
}

TEST_CASE("fields are in the order of the sheet, even where the first card leaves one blank") {
    const TableGame made("name,wood,stone,vp\nWell,,1,2\nHut,1,,1\n");
    const audit::Audit audit = audit::audit_game(made.game, {});
    Lines names;
    for (const audit::Spread& spread : audit.decks[0].spreads) names.push_back(spread.column->name);
    CHECK(join(names, " ") == "name wood stone vp");
}
