#include "bots/series.hpp"

using namespace playproof;

// The figures are those of a separate simulator. Each bound is about four standard errors.

namespace {

constexpr int deck_builder_games = 2'000;

Game deck_builder(const Selection& selection = {}) {
    return test::load_or_fail(test::repository() / "examples/deck-builder", selection);
}

std::size_t cards_left(const rules::Match& match, std::string_view pile) {
    const std::vector<table::ZoneSpec>& zones = match.catalogue().zones;
    const auto found = std::ranges::find(zones, pile, &table::ZoneSpec::name);
    REQUIRE(found != zones.end());
    return match.table().zones[static_cast<std::size_t>(found - zones.begin())].cards.size();
}

/// Against a rival who does nothing. With twelve Citadels, the end is too far off to plan for.
double turns_to_four_citadels(const std::string& strategy) {
    const Game game = deck_builder({.settings = {{"lands", 12}}});
    const test::Folder folder;
    const std::string idle = folder.write("idle.lua", "function choose() return 'pass' end");
    rules::Match match(game, 2);
    bots::Lineup lineup(test::bots_or_fail(strategy + "," + idle, game), match);
    double turns = 0;
    for (int number = 0; number < deck_builder_games; ++number) {
        const std::uint64_t seed = Random::derive(1, number);
        lineup.begin(seed);
        match.start(seed);
        while (match.decision().seat == table::Seat{} ||
               cards_left(match, "supply (Citadel)") > 8) {
            match.choose(lineup.choose());
        }
        turns += static_cast<double>(match.result().rounds);
    }
    return turns / deck_builder_games;
}

} // namespace

TEST_CASE("big money owns four Citadels after 16.8 turns, and after 14.9 with a Scribe") {
    const double plain = turns_to_four_citadels("buy.lua");
    const double with_scribe = turns_to_four_citadels("buy.lua:Scribe");
    INFO(plain, " and ", with_scribe);
    CHECK(std::abs(plain - 16.8) < 0.15);
    CHECK(std::abs(with_scribe - 14.9) < 0.15);
}

TEST_CASE("big money with a Scribe wins about 73% against big money") {
    const Game game = deck_builder();
    const double first = test::series(game, "buy.lua:Scribe,buy.lua", deck_builder_games, 1).win;
    const double second = test::series(game, "buy.lua,buy.lua:Scribe", deck_builder_games, 2).win;
    INFO(first, " and ", second);
    CHECK(std::abs((first + second) / 2 - 0.73) < 0.03);
}

TEST_CASE("the planted cards help and hinder, and big money can play every action") {
    const Game game = deck_builder({.variants = {"planted"}});
    const auto win_with = [&](const std::string& card, int games) {
        return test::series(game, "buy.lua:" + card + ",buy.lua", games).win;
    };
    CHECK(win_with("Golden Goose", 200) > 0.8);
    CHECK(win_with("Scarecrow", 200) < 0.4);
    for (const Card& card : game.deck("cards")->cards) {
        if (card.value("kind") == Value("action")) CHECK(win_with(card.title(), 40) > 0);
    }
}

TEST_CASE("bots that imagine the deck-builder always find a game that fits") {
    for (const char* bots : {"greedy,random", "search:8,random"}) {
        const test::Series series = test::series(deck_builder(), bots, 3);
        CHECK(series.effort.worlds > 100);
        CHECK(series.effort.fallbacks == 0);
    }
}
