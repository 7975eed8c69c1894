#include "audit/audited.hpp"
#include "audit/wording.hpp"

#include <bit>
#include <cmath>
#include <random>

using namespace playproof;
using namespace playproof::test;

namespace {

long double ways_to_choose(int from, int taken) {
    long double ways = taken >= 0 && taken <= from ? 1 : 0;
    for (int step = 1; step <= taken; ++step) ways = ways * (from - taken + step) / step;
    return ways;
}

/// Deals every hand. The first `both` cards meet both conditions, and so on.
double by_enumeration(const audit::Mix& mix, int drawn, audit::CountRange first,
                      audit::CountRange second) {
    const auto run_of = [](int from, int length) { return ((1U << length) - 1) << from; };
    const unsigned firsts = run_of(0, mix.both + mix.only_first);
    const unsigned seconds =
        run_of(0, mix.both) | run_of(mix.both + mix.only_first, mix.only_second);
    double hands = 0;
    double good = 0;
    for (unsigned hand = 0; hand < 1U << mix.total(); ++hand) {
        if (std::popcount(hand) != drawn) continue;
        ++hands;
        good += first.holds(std::popcount(hand & firsts)) &&
                second.holds(std::popcount(hand & seconds));
    }
    return good / hands;
}

/// The cards that meet the condition, or what it is refused with.
std::string matching(const Game& game, const std::string& condition) {
    const std::vector<const Deck*> decks{game.decks.data()};
    try {
        audit::Conditions conditions(game);
        const audit::Wish wish{conditions.read(condition, {}, {game, decks})};
        return std::to_string(audit::work_out_odds({{wish}}, decks, conditions).matching(0));
    } catch (const Failure& failure) {
        return to_text(failure.diagnostic());
    }
}

} // namespace

TEST_CASE("the odds follow the hypergeometric law, from the smallest deck to the largest") {
    for (const auto& [total, hits, drawn] : {std::array{1, 1, 1},
                                             {40, 11, 7},
                                             {60, 24, 7},
                                             {52, 13, 52},
                                             {10, 9, 5},
                                             {60, 0, 7},
                                             {100'000, 31'000, 100},
                                             {100'000, 3, 250}}) {
        const std::vector<double> chances = audit::hypergeometric(total, hits, drawn);
        for (int k = 0; k <= drawn; ++k) {
            const auto law = static_cast<double>(ways_to_choose(hits, k) *
                                                 ways_to_choose(total - hits, drawn - k) /
                                                 ways_to_choose(total, drawn));
            REQUIRE(std::abs(chances[k] - law) <= law * 1e-12);
        }
    }
    // Four aces in five cards: 48 of the 2,598,960 hands.
    CHECK(audit::chance_of({0, 4, 0, 48}, 5, {4, 4}) * 2'598'960 ==
          doctest::Approx(48).epsilon(1e-12));
}

TEST_CASE("the odds of two conditions, overlapping or not, are those of dealing every hand") {
    std::mt19937 random(3);
    const auto below = [&](int end) {
        return static_cast<int>(random() % static_cast<unsigned>(end));
    };
    const auto some_range = [&] {
        const int least = below(3);
        return audit::CountRange{least,
                                 below(2) == 0 ? audit::CountRange::unlimited : least + below(3)};
    };
    for (int trial = 0; trial < 400; ++trial) {
        const audit::Mix mix{below(4), below(4), below(4), 1 + below(4)};
        const int drawn = 1 + below(mix.total());
        const audit::CountRange first = some_range();
        const audit::CountRange second = some_range();
        const double dealt = by_enumeration(mix, drawn, first, second);
        const double chance = audit::chance_of(mix, drawn, first, second);
        REQUIRE(std::abs(chance - dealt) <= (dealt == 0 || dealt == 1 ? 0 : 1e-14));
    }
}

TEST_CASE("a chance is written as certain or impossible only if it is") {
    CHECK(audit::chance_text(audit::chance_of({0, 200, 0, 200}, 100, {1})) == "over 99.99%");
    CHECK(audit::chance_text(audit::chance_of({0, 200, 0, 200}, 100, {100})) == "under 0.0001%");
    CHECK(audit::chance_text(audit::chance_of({0, 9, 0, 1}, 2, {1})) == "100%");
    CHECK(audit::chance_text(audit::chance_of({0, 1, 0, 9}, 5, {2})) == "0%");
}

TEST_CASE("a blank makes only its own comparison false") {
    const TableGame made(slipshod_table, "[options]\ncheap = 2");
    for (const auto& [condition, cards] : std::vector<std::pair<std::string, std::string>>{
             {"type == 'Land'", "11"},
             {"cost <= 2", "15"},
             {"cost <= 2 or type == 'Land'", "26"},
             {"card.cost <= cheap or card['type'] == \"Land\"", "26"},
             {"not (cost > options.cheap)", "29"},
             {"cost == nil or cost > 50", "12"},
             {"attack + health > 8", "5"},
             {"health", "22"},
             {"text:find('Flying') or id == 'forest'", "15"},
             {"type:lower() == 'creature'", "21"},
             {"type(cost) == 'string' and type ~= 'Land'", "3"},
             {"count > 4 -- the lands", "11"},
             {"string.find(text, 'Deal')", "4"},
             {"cost > 99", "0"},
             {"text ~= 'TODO'", "40"}}) {
        CHECK_MESSAGE(matching(made.game, condition) == cards, condition);
    }
}

TEST_CASE("a mistake in a condition is pointed out instead of being counted") {
    const TableGame made(slipshod_table);
    for (const auto& [condition, said] : std::vector<std::pair<std::string, std::string>>{
             {"tpye == 'Land'", "did you mean \"type\"?"},
             {"card.cots > 1", "did you mean \"cost\"?"},
             {"type == 'Lnad'", "did you mean \"Land\"?"},
             {"'land' ~= type", "did you mean \"Land\"?"},
             {"type == 'Planeswalker'", "use one of"},
             {"type == Land", "needs quotes"},
             {"text:find('Flyign')", "no card's text holds"},
             {"type = 'Land'", "compare with =="},
             {"type != 'Land'", "~="},
             {"cost == '2'", "without quotes"},
             {"type == 'Land' or 'Spell'", "or type == 'Spell'"},
             {"not type == 'Land'", "brackets"},
             {"text == ''", "text == nil"},
             {"cost > 1, health > 1", "cannot read"},
             {" ", "empty"},
             {"options.size > 1", "no option"},
             {"math.max(health, 1) > 2 or true", "(health or 0)"},
             {"(function() while true do end end)()", "fails for Boar"},
             {std::string(2001, '1'), "limit"}}) {
        CHECK_CONTAINS(matching(made.game, condition), said);
    }
    const TableGame kinds(table_of("kind", repeated("Land", 7) + "Spell"));
    CHECK_CONTAINS(matching(kinds.game, "type == 'Land'"), "no card has a field \"type\"");
}

TEST_CASE("a search takes signs as they stand, and a heading or a lone text is refused") {
    const TableGame made("name,Rules Text\nA,Gets +3/+3.\nB,A Half-Elf (rare).\nC,Draw 2.\n");
    const std::vector<const Deck*> decks{made.game.deck("main")};
    const auto matching = [&](const std::string& text) {
        audit::Conditions conditions(made.game);
        const audit::Condition condition =
            conditions.read(text, {}, audit::KnownFields(made.game, decks));
        std::string names;
        for (const Card& card : decks[0]->cards) {
            if (conditions.holds(condition, card)) names += card.title();
        }
        return names;
    };
    CHECK(matching("rules_text:find('+3/+3')") == "A");
    CHECK(matching("rules_text:find('Half-Elf (rare)')") == "B");
    CHECK(matching("rules_text:find('%d')") == "AC");
    CHECK(matching("rules_text:match('D.+2')") == "C");
    CHECK_THROWS_WITH(matching("rules_text:find('+4/+4')"), "no card's rules_text holds \"+4/+4\"");
    CHECK_THROWS_WITH(matching("Rules Text == 'Draw 2.'"), "no card has a field \"Rules Text\"");
    CHECK_THROWS_WITH(matching("'A'"), "'A' alone holds for every card");
}

TEST_CASE("a blank inside a map of fields compares with no number") {
    const TableGame made("name,hit.near,hit.far\nA,4,\nB,,2\nC,,\n");
    const std::vector<const Deck*> decks{made.game.deck("main")};
    for (const char* text : {"hit.near >= 4", "1 < hit.near", "hit.near + 1 == 5"}) {
        audit::Conditions conditions(made.game);
        const audit::Condition condition =
            conditions.read(text, {}, audit::KnownFields(made.game, decks));
        for (const Card& card : decks[0]->cards)
            CHECK(conditions.holds(condition, card) == (card.title() == "A"));
    }
}
