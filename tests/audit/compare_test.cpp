#include "audit/audited.hpp"
#include "audit/compare/frontier.hpp"
#include "audit/compare/line_fit.hpp"
#include "audit/report/report.hpp"

#include <algorithm>
#include <cmath>
#include <random>

using namespace playproof;
using namespace playproof::test;

namespace {

/// Twelve units whose cost is half their attack and health, and then `last`.
std::string curve_with(const std::string& last) {
    return table_of(
        "cost,attack,health,text",
        "1,1,1,|2,1,3,|2,3,1,|3,2,4,|3,4,2,|4,3,5,|4,5,3,|5,4,6,|5,6,4,|6,5,7,|6,7,5,|7,7,7,|" +
            last);
}

Lines off_curve_in(const std::string& table) {
    const TableGame made(table);
    const audit::Audit audit = audit::audit_game(made.game, {});
    Lines cards;
    for (const Diagnostic& finding : audit.findings.all()) {
        if (finding.code == Code::off_curve) cards.push_back(finding.details["card"].text());
    }
    return cards;
}

} // namespace

TEST_CASE("a card is outclassed only by one of its kind that does the same") {
    const auto found = [](const char* rows) {
        return found_in(table_of("type,faction,cost,attack,text", rows));
    };
    CHECK(found("Unit,Sun,2,2,|Unit,Sun,2,3,") == "outclassed E2");
    CHECK(found("Unit,Sun,3,2,It flies.|Unit,Sun,2,2,It flies.") == "outclassed D2");
    CHECK(found("Unit,Sun,2,2,|Unit,Sun,2,2,") == "");
    CHECK(found("Unit,Sun,2,2,|Unit,Sun,3,3,") == "");
    CHECK(found("Unit,Sun,2,2,It flies.|Unit,Sun,2,3,") == "");
    CHECK(found("Unit,Sun,2,2,|Unit,Sun,2,3,It cannot block.") == "");
    CHECK(found("Unit,Sun,2,2,|Trap,Sun,2,3,") == "");
    CHECK(found("Unit,Sun,2,2,|Unit,Moon,2,3,") == "");
    CHECK(found_in(table_of("cost,attack,flavour", "2,2,It is small.|2,3,It is big.")) ==
          "outclassed C2");
    CHECK(found_in(table_of("cost,attack,GameIcon", "2,2,axe|2,3,sword")) == "outclassed C2");
}

TEST_CASE("without a cost nothing is compared, and the audit says how to name one") {
    const std::string table = table_of("gold,attack", "2,2|2,3");
    const TableGame made(table);
    const audit::Audit audit = audit::audit_game(made.game, {});
    CHECK(summary_of(audit.findings) == "");
    CHECK_CONTAINS(audit::audit_text(audit, false), "FIELD=cheaper");
    CHECK(found_in(table, "must.fields.gold.better = 'cheaper'") == "outclassed C2");
}

TEST_CASE("a direction is taken from the name, then the game file, then the flag") {
    const std::string table = table_of("cost,initiative", "2,2|2,3");
    const std::string lower_first = "must.fields.initiative.better = 'lower'";
    CHECK(found_in(table) == "outclassed C2");
    CHECK(found_in(table_of("cost,cooldown", "2,2|2,3")) == "outclassed C3");
    CHECK(found_in(table, lower_first) == "outclassed C3");
    CHECK(found_in(table, lower_first, {.directions = {{"Initiative", audit::Better::higher}}}) ==
          "outclassed C2");
    CHECK(found_in(table, "", {.directions = {{"initiative", audit::Better::same}}}) == "");
    CHECK_THROWS_WITH(found_in(table, "", {.directions = {{"inititive", audit::Better::lower}}}),
                      "no card has a field \"inititive\"");
}

TEST_CASE("the search for a better card agrees with comparing every pair") {
    std::mt19937 random(2);
    for (std::size_t numbers = 1; numbers <= 6; ++numbers) {
        std::vector<audit::Point> points(150, audit::Point(numbers));
        for (audit::Point& point : points) {
            for (double& number : point) number = static_cast<double>(random() % 6);
        }
        const audit::Beaten beaten = audit::find_beaten(points);
        CHECK(beaten.unsettled == 0);
        for (std::size_t at = 0; at < points.size(); ++at) {
            const auto beats_it = [&](const audit::Point& other) {
                return other != points[at] &&
                       std::ranges::equal(other, points[at], std::greater_equal());
            };
            REQUIRE(beaten.by[at].has_value() == std::ranges::any_of(points, beats_it));
            if (beaten.by[at]) REQUIRE(beats_it(points[*beaten.by[at]]));
        }
    }
}

TEST_CASE("the line is the deck's own, and a card far from it does not bend it") {
    const TableGame made(curve_with("2,9,9,"));
    const audit::Audit audit = audit::audit_game(made.game, {});
    const audit::Comparison& comparison = audit.decks[0].comparison;
    REQUIRE(comparison.lines.size() == 1);
    CHECK(comparison.lines[0].formula() == "cost = 0 + 0.5 × attack + 0.5 × health");
    CHECK(comparison.lines[0].marks.back().expected == doctest::Approx(9).epsilon(1e-4));
    CHECK(join(off_curve_in(curve_with("2,9,9,")), " ") == "card-13");
    CHECK(join(off_curve_in(curve_with("2,8,8,|7,1,2,")), " ") == "card-13 card-14");
}

TEST_CASE("a step from the line is no finding, nor a price that an ability may explain") {
    CHECK(off_curve_in(curve_with("3,4,4,|5,4,4,")).empty());
    CHECK(off_curve_in(curve_with("7,1,1,Destroy all other units.")).empty());
    CHECK(off_curve_in(table_of("cost,attack", "1,5|7,5|2,1|6,1|3,9|5,9|4,3|1,2|7,7|2,8")).empty());
}

TEST_CASE("a collector's number neither ranks cards nor hides that one is worse") {
    CHECK(found_in(table_of("Card #,cost,attack", "1,2,3|2,2,2")) == "outclassed D3");
    CHECK(found_in(table_of("Card #,cost,attack", "1,2,2|2,2,2")) == "");
    std::string rows = "1,1,1";
    for (int row = 2; row <= 8; ++row) rows += '|' + std::to_string(row) + ",1,1";
    CHECK(found_in(table_of("ref,cost,attack", rows)) == "");
    CHECK_CONTAINS(found_in(table_of("points,cost,attack", rows)), "outclassed B2");
}

TEST_CASE("of two cards with one text and no numbers, the dearer is outclassed") {
    CHECK(found_in(table_of("cost,text", "1,Deal 2 damage.|2,Deal 2 damage.")) == "outclassed B3");
    CHECK(found_in(table_of("cost,text", "1,Deal 2 damage.|2,Deal 3 damage.")) == "");
    CHECK(found_in(table_of("cost,text", "1,|2,")) == "");
}

TEST_CASE("a blank among several costs is none, but a card with no cost is not free") {
    const auto found = [](const char* rows) {
        return found_in(table_of("Wood cost,Gold cost,VP", rows));
    };
    CHECK(found("2,,3|2,1,3") == "outclassed C3");
    CHECK(found("2,,3|,1,3") == "");
    CHECK(found("2,1,3|,,3") == "");
}

TEST_CASE("the line finds what one cost is worth in another") {
    // A gold is worth three wood, and a point costs one wood.
    const std::string rows =
        "1,,1|2,,2|3,,3|4,,4|5,,5|6,,6|1,1,4|2,1,5|4,1,7|1,2,7|3,2,9|,3,9|,4,12";
    const TableGame made(table_of("Wood cost,Gold cost,VP", rows));
    const audit::Audit audit = audit::audit_game(made.game, {});
    CHECK(summary_of(audit.findings) == "");
    CHECK(audit.decks[0].comparison.lines.at(0).formula() ==
          "wood_cost + 3.0 × gold_cost = 0 + 1.0 × vp");
    CHECK(join(off_curve_in(table_of("Wood cost,Gold cost,VP", rows + "|2,1,9")), " ") ==
          "card-14");
}

TEST_CASE("a French table has its names, its cost and its directions understood") {
    const TableGame made("Nom;Coût;Attaque;Délai;Ambiance\nGarde;2;1;1;Vif.\nLent;2;1;3;Las.\n");
    CHECK_CONTAINS(to_text(audit::audit_game(made.game, {}).findings),
                   "Lent is worse than Garde: délai 3 against 1");
}

TEST_CASE("fair decks seldom have a card off the line, and a planted one is nearly always found") {
    std::mt19937 random(3);
    const auto below = [&](unsigned end) { return static_cast<double>(random() % end); };
    int accused = 0;
    int found = 0;
    constexpr int decks = 200;
    for (int deck = 0; deck < decks; ++deck) {
        std::vector<audit::Point> numbers;
        std::vector<double> costs;
        for (int card = 0; card < 12 + deck % 30; ++card) {
            numbers.push_back({below(8), 1 + below(8)});
            // Half of its numbers, give or take one.
            costs.push_back(std::floor((numbers.back()[0] + numbers.back()[1] + below(4)) / 2));
        }
        numbers.push_back({7, 7});
        costs.push_back(2);
        const auto fit = audit::fit_line(numbers, costs);
        const auto is_off = [&](std::size_t at) {
            return fit && std::abs(costs[at] - fit->expected[at]) > fit->tolerance;
        };
        found += is_off(costs.size() - 1);
        for (std::size_t at = 0; at + 1 < costs.size(); ++at) accused += is_off(at);
    }
    CHECK(found >= decks * 95 / 100);
    CHECK(accused <= decks * 5 / 100);
}

TEST_CASE("the audit does not claim to have compared cards that it left out") {
    const auto told = [](const char* rows) {
        const TableGame made(table_of("cost,attack", rows), "must.fields.cost.better = 'cheaper'");
        return replace_all(audit::audit_text(audit::audit_game(made.game, {}), false), "\n ", "");
    };
    CHECK_CONTAINS(told("{2}{R},2|{R},1|{G},3"), "Cards were not compared");
    CHECK_CONTAINS(told("1,1|2,2|3,3|X,4"), "1 design was left out");
}
